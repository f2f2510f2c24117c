"""Pictures as URLs, for models and for pages."""

import base64
from functools import lru_cache

_MEDIA_TYPES = {b"\x89PNG": "image/png", b"GIF8": "image/gif", b"<?xm": "image/svg+xml"}


@lru_cache(maxsize=64)  # A room's questions then share one copy.
def data_url(image: bytes) -> str:
    media_type = _MEDIA_TYPES.get(image[:4], "image/jpeg")
    return f"data:{media_type};base64,{base64.b64encode(image).decode()}"
