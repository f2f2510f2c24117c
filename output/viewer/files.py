"""The files that a page loads: chunks of rows, and pictures.

A page opened from a file may not fetch, but may load scripts. So each chunk is a script that hands
over deflated JSON in base64, which also keeps the dataset's text from ever being read as code.
"""

import base64
import hashlib
import io
import zlib
from pathlib import Path

import numpy as np
from PIL import Image
from pydantic_core import to_json

from roomspace.core.records import Row

_BIT_DEPTH = 24  # Its place in a PNG file.


class SiteFiles:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        (folder / "chunks").mkdir(parents=True)

    def append(self, chunk: str, value: object) -> None:
        text = to_json(value, inf_nan_mode="null", bytes_mode="base64", fallback=str)
        with (self._folder / "chunks" / f"{chunk}.js").open("ab") as file:
            file.write(b'receive("%b");\n' % base64.b64encode(zlib.compress(text, 1)))

    def picture(self, data: bytes) -> str:
        """Named by its content, so that nothing in a dataset chooses a path."""
        digest = hashlib.sha256(data).hexdigest()
        suffix = "png" if data.startswith(b"\x89PNG") else "jpg"
        name = f"{digest[:2]}/{digest[2:16]}.{suffix}"
        if not (path := self._folder / "pictures" / name).exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        return name


def png_of(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def mask_url(cell: Row) -> str:
    """A canvas may read a data URL, but not a file. An id is red + 256·(green − red), in bytes."""
    png = cell["bytes"]
    if png[_BIT_DEPTH : _BIT_DEPTH + 1] == b"\x10":  # Browsers keep only the top 8 bits of 16.
        high, low = np.divmod(np.asarray(Image.open(io.BytesIO(png))), 256)
        png = png_of(Image.fromarray(np.dstack([low, low + high, low]).astype(np.uint8)))
    return f"data:image/png;base64,{base64.b64encode(png).decode()}"
