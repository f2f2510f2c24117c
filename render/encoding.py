"""Pictures as the cells of the `scenes` table, and back."""

import io
import struct
import zlib
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from PIL.PngImagePlugin import putchunk

from roomspace.core.errors import BadInput
from roomspace.core.records import Row
from roomspace.render.picture import VIEWS, Picture, View

JPEG_QUALITY = 90


def encode(pictures: dict[View, Picture]) -> Row:
    """Every picture column, null where there is no picture."""
    row: Row = {}
    for view in VIEWS:
        picture = pictures.get(view)
        row[view] = picture and _cell(picture.colour, "JPEG", quality=JPEG_QUALITY)
        row[f"{view}_mask"] = picture and _png(picture.mask)
        row[f"{view}_depth"] = picture and _png(picture.depth)
        row[f"{view}_camera"] = picture and picture.camera.ravel().tolist()
    return row


def decode(row: Row, *, colour: bool = True) -> dict[View, Picture]:
    """The views that a row holds. Without `colour`, the JPEG is not read and all is black."""
    pictures = {}
    for view in VIEWS:
        if row.get(f"{view}_mask") is None:
            continue
        mask = _pixels(row, f"{view}_mask")
        black = np.broadcast_to(np.uint8(0), (*mask.shape, 3))
        pictures[view] = Picture(
            colour=_pixels(row, view) if colour else black,
            mask=mask,
            camera=np.reshape(row[f"{view}_camera"], (3, 4)),
            depth=_pixels(row, f"{view}_depth") if row.get(f"{view}_depth") else None,
        )
    return pictures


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
    Image.fromarray(pixels).save(file, file_format, **options)
    return {"bytes": file.getvalue(), "path": None}


def _pixels(row: Row, column: str) -> NDArray[Any]:
    try:
        with Image.open(io.BytesIO(row[column]["bytes"]), formats=("JPEG", "PNG")) as image:
            return np.asarray(image)
    except (OSError, SyntaxError, TypeError, ValueError, Image.DecompressionBombError) as error:
        raise BadInput(f"room {row.get('scene_id')}: {column} is not a whole picture") from error
