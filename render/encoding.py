"""A picture as the cells of a table, and back."""

import io
import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from PIL.PngImagePlugin import putchunk
from zlib_ng import zlib_ng

from roomspace.core.errors import BadInput
from roomspace.core.records import Row
from roomspace.render.picture import Picture

# JPEG's steps for brightness and for colour, by frequency. Its standard tables are for photographs:
# on rooms, these are as faithful as its quality 90, in files a seventh smaller.
_JPEG_STEPS = [
    [round(4 + rise * (across + down)) for down in range(8) for across in range(8)]
    for rise in (0.8, 1.5)
]


def encode(picture: Picture) -> Row:
    """The cells `image`, `mask`, `depth` (null if it has none) and `camera`."""
    return {
        "image": jpeg_cell(picture.colour),
        "mask": _png(picture.mask),
        "depth": _png(picture.depth),
        "camera": picture.camera.ravel().tolist(),
    }


def jpeg_cell(colour: NDArray[np.uint8]) -> Row:
    return _cell(colour, "JPEG", qtables=_JPEG_STEPS)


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
    return _cell(pixels, "PNG", compress_level=1, compress_type=zlib_ng.Z_RLE)


def _unfiltered_png(pixels: NDArray[np.uint8]) -> bytes:
    """Pillow takes ten times as long, choosing row filters that a mask has no use for."""
    rows, columns = pixels.shape
    lines = np.zeros((rows, 1 + columns), np.uint8)  # Each starts with its filter's number.
    lines[:, 1:] = pixels
    packer = zlib_ng.compressobj(strategy=zlib_ng.Z_RLE)
    return _png_file(columns, rows, packer.compress(lines.data) + packer.flush())


def _png_file(columns: int, rows: int, packed: bytes) -> bytes:
    file = io.BytesIO()
    file.write(b"\x89PNG\r\n\x1a\n")
    putchunk(file, b"IHDR", struct.pack(">IIB4x", columns, rows, 8))
    putchunk(file, b"IDAT", packed)
    putchunk(file, b"IEND")
    return file.getvalue()


def _unfiltered_pixels(png: bytes, columns: int, rows: int) -> NDArray[np.uint8] | None:
    """Twenty times sooner than Pillow, for just such a file as `_unfiltered_png` writes."""
    packed, size = png[41:-16], rows * (1 + columns)
    if png == _png_file(columns, rows, packed):
        with suppress(zlib_ng.error, ValueError):  # type: ignore[arg-type]
            data = zlib_ng.decompressobj().decompress(packed, size + 1)
            lines = np.frombuffer(data, np.uint8).reshape(rows, 1 + columns)
            return None if lines[:, 0].any() else lines[:, 1:].copy()
    return None


def _cell(pixels: NDArray[Any], file_format: str, **options: Any) -> Row:
    file = io.BytesIO()
    _image(pixels).save(file, file_format, **options)
    return {"bytes": file.getvalue(), "path": None}


def image_of(colour: NDArray[np.uint8]) -> Image.Image:
    """A picture's colours, several times sooner than `Image.fromarray` gives them."""
    return _image(colour).convert("RGB")


def _image(pixels: NDArray[Any]) -> Image.Image:
    """The rasteriser leaves a spare byte after each pixel, as Pillow does, to save a copy."""
    (rows, columns), whole = pixels.shape[:2], pixels.base
    if (
        pixels.strides == (4 * columns, 4, 1)
        and isinstance(whole, np.ndarray)
        and (whole.nbytes, whole.ctypes.data) == (4 * rows * columns, pixels.ctypes.data)
    ):
        return Image.frombuffer("RGBX", (columns, rows), whole, "raw", "RGBX", 0, 1)
    return Image.fromarray(pixels)


def contiguous(colour: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Without spare bytes, as arithmetic and video encoders want it."""
    if colour.strides[1] != 4:
        return colour
    copy = np.empty(colour.shape, np.uint8)
    for channel in range(3):  # numpy is slow to copy three bytes at a time.
        copy[..., channel] = colour[..., channel]
    return copy


def _pixels(cells: Row, part: str) -> NDArray[Any]:
    with _opened(cells, part) as image:
        plain = _unfiltered_pixels(cells[part]["bytes"], *image.size) if image.mode == "L" else None
        return np.asarray(image) if plain is None else plain


@contextmanager
def _opened(cells: Row, part: str) -> Iterator[Image.Image]:
    try:
        with Image.open(io.BytesIO(cells[part]["bytes"]), formats=("JPEG", "PNG")) as image:
            yield image
    except (OSError, SyntaxError, TypeError, ValueError, Image.DecompressionBombError) as error:
        raise BadInput(f"the {part} is not a whole picture") from error
