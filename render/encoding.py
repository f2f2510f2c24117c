"""A picture as the cells of a table, and back."""

import io
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from PIL.PngImagePlugin import putchunk

from roomspace.core.errors import BadInput
from roomspace.core.records import Row
from roomspace.render.picture import Picture

JPEG_QUALITY = 90


def encode(picture: Picture) -> Row:
    """The cells `image`, `mask`, `depth` (null if it has none) and `camera`."""
    return {
        "image": jpeg_cell(picture.colour),
        "mask": _png(picture.mask),
        "depth": _png(picture.depth),
        "camera": picture.camera.ravel().tolist(),
    }


def jpeg_cell(colour: NDArray[np.uint8]) -> Row:
    return _cell(colour, "JPEG", quality=JPEG_QUALITY)


def size_of(cell: Row) -> tuple[int, int]:
    """Rows and columns. The whole picture is read, so that a damaged one is refused."""
    with _opened({"image": cell}, "image") as image:
        columns, rows = image.size
        image.draft("L", (1, 1))  # A JPEG is decoded small and grey, in half the time.
        image.load()
    return rows, columns


def decode(cells: Row, colour: bool = True) -> Picture:
    """Without `colour`, the JPEG is not read and all is black."""
    mask = _pixels(cells, "mask")
    black = np.broadcast_to(np.uint8(0), (*mask.shape, 3))
    if len(cells.get("camera") or ()) != 12:
        raise BadInput("the camera is not 12 numbers")
    return Picture(
        colour=_pixels(cells, "image") if colour else black,
        mask=mask,
        camera=np.reshape(cells["camera"], (3, 4)),
        depth=_pixels(cells, "depth") if cells.get("depth") else None,
    )


def _png(pixels: NDArray[Any] | None) -> Row | None:
    if pixels is None:
        return None
    if pixels.dtype == np.uint8:
        return {"bytes": _unfiltered_png(pixels), "path": None}
    return _cell(pixels, "PNG", compress_level=1, compress_type=zlib.Z_RLE)


def _unfiltered_png(pixels: NDArray[np.uint8]) -> bytes:
    """Pillow takes three times as long, choosing row filters that a mask has no use for."""
    rows, columns = pixels.shape
    lines = np.zeros((rows, 1 + columns), np.uint8)  # Each starts with its filter's number.
    lines[:, 1:] = pixels
    packer = zlib.compressobj(strategy=zlib.Z_RLE)
    file = io.BytesIO()
    file.write(b"\x89PNG\r\n\x1a\n")
    putchunk(file, b"IHDR", struct.pack(">IIB4x", columns, rows, 8))
    putchunk(file, b"IDAT", packer.compress(lines.data) + packer.flush())
    putchunk(file, b"IEND")
    return file.getvalue()


def _cell(pixels: NDArray[Any], file_format: str, **options: int) -> Row:
    file = io.BytesIO()
    _image(pixels).save(file, file_format, **options)
    return {"bytes": file.getvalue(), "path": None}


def _image(pixels: NDArray[Any]) -> Image.Image:
    if pixels.ndim == 2:
        return Image.fromarray(pixels)
    image = Image.new("RGB", (pixels.shape[1], pixels.shape[0]), None)  # Not cleared first.
    image.frombytes(np.ascontiguousarray(pixels).data)
    return image


def _pixels(cells: Row, part: str) -> NDArray[Any]:
    with _opened(cells, part) as image:
        return np.asarray(image)


@contextmanager
def _opened(cells: Row, part: str) -> Iterator[Image.Image]:
    try:
        with Image.open(io.BytesIO(cells[part]["bytes"]), formats=("JPEG", "PNG")) as image:
            yield image
    except (OSError, SyntaxError, TypeError, ValueError, Image.DecompressionBombError) as error:
        raise BadInput(f"the {part} is not a whole picture") from error
