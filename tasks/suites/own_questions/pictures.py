"""A record's pictures: files beside the questions, the Hub's `Image` cells, or base64."""

import base64
import io
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import Any

from PIL import ExifTags, Image, ImageOps

from roomspace.core.errors import BadInput, quoted
from roomspace.core.formats.csv_rows import listed_strings
from roomspace.core.records import Record, Row, is_blank
from roomspace.tasks.suites.own_questions.cells import Cells

MAX_PICTURES = 32
MAX_PICTURE_BYTES = 20 << 20
MAX_PIXELS = 50_000_000
MAX_QUESTION_BYTES = 100 << 20
MAX_IMPORT_BYTES = 20 << 30

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")
_HEADER = re.compile(
    r"(?:input|question|decoded|local)?(?:image|img|picture|photo|figure|screenshot)s?"
    r"([0-9]{1,4})?(?:path|file|filename|name|url|link|base64|bytes)?s?([0-9]{1,4}|[a-h])?"
)
_GIVES_IT_AWAY = re.compile(r"answer|solution|explanation|rationale|mask")
_FILE_NAME = re.compile(r"\.(?:png|jpe?g|webp|gif|bmp|tiff?|svg|heic|avif)$", re.IGNORECASE)
_BASE64 = re.compile(r"data:image/[\w.+-]+;base64,|(?=iVBORw0|/9j/|UklGR|R0lGOD)(?=[\w+/]{30})")
_URL = re.compile(r"[a-z][a-z0-9]+://", re.IGNORECASE)

_Source = bytes | str
"""A picture itself, or its path or URL."""


def take_pictures(cells: Cells, file: Path) -> list[Row]:
    """Cells for the column `images`. Paths start from the folder of `file`, and stay within it."""
    sources = _take_sources(cells)
    if len(sources) > MAX_PICTURES:
        raise BadInput(f"more than the limit of {MAX_PICTURES} pictures")
    pictures = []
    for number, source in enumerate(sources, 1):
        try:
            pictures.append(_as_png_or_jpeg(_read(source, file)))
        except BadInput as error:
            name = f"the picture {quoted(source)}" if type(source) is str else f"picture {number}"
            raise BadInput(f"{name} {error}") from error
        if sum(map(len, pictures)) > MAX_QUESTION_BYTES:
            raise BadInput(
                f"the pictures take more than the limit of {MAX_QUESTION_BYTES >> 20} MB"
            )
    return [{"bytes": picture, "path": None} for picture in pictures]


def within_total(records: Iterable[Record], file: Path) -> Iterator[Record]:
    """Refuses pictures that take too much together, by their sizes and without opening any."""
    total = 0
    for place, record in records:
        with suppress(BadInput):  # Reading the question will tell of it.
            sources = _take_sources(Cells(record)) if isinstance(record, dict) else []
            total += sum(_size(source, file) for source in sources[:MAX_PICTURES])
        if total > MAX_IMPORT_BYTES:
            raise BadInput(
                f"{place}: the pictures so far take more than the limit of "
                f"{MAX_IMPORT_BYTES >> 30} GB for an import; split the file"
            )
        yield place, record


def _size(source: _Source, file: Path) -> int:
    if isinstance(source, bytes):
        return len(source)
    return min(_located(source, file).stat().st_size, MAX_PICTURE_BYTES)


def _take_sources(cells: Cells) -> list[_Source]:
    """From the columns that are named for pictures, or else from any that holds one."""
    named = {k: m[1] or m[2] or "" for k in cells.left if (m := _HEADER.fullmatch(k))}
    numbers = named or {
        key: key
        for key, value in cells.left.items()
        if looks_like_a_picture(value) and not _GIVES_IT_AWAY.search(key)
    }
    in_order = sorted(numbers, key=lambda key: (len(numbers[key]), numbers[key]))
    found: list[_Source] = []
    for _, keys in groupby(in_order if named else numbers, numbers.get):
        # Files often give one picture in several ways, such as its bytes, its path and its URL.
        ways = {key: held for key in keys if (held := _sources_in(cells.left[key]))}
        nearest = min((_distance(held[0]) for held in ways.values()), default=0)
        taken = [key for key, held in ways.items() if _distance(held[0]) == nearest]
        found += (source for held in dict.fromkeys(ways[key] for key in taken) for source in held)
        for key in taken:
            cells.take([key])
    return found


def _distance(source: _Source) -> int:
    return 0 if isinstance(source, bytes) else 2 if _URL.match(source) else 1


def looks_like_a_picture(value: Any) -> bool:
    if isinstance(value, list):
        return any(map(looks_like_a_picture, value))
    if isinstance(value, dict):
        return bool(value) and value.keys() <= {"bytes", "path"}
    if isinstance(value, str):
        return bool(_FILE_NAME.search(value.rstrip("'\"] ")) or _BASE64.match(value))
    return isinstance(value, bytes)


def _sources_in(value: Any) -> tuple[_Source, ...]:
    if is_blank(value) or isinstance(value, bool):  # A flag only says that there is one.
        return ()
    if isinstance(value, bytes):
        return (value,)
    if isinstance(value, list):
        return tuple(source for member in value for source in _sources_in(member))
    if isinstance(value, dict):
        if value and value.keys().isdisjoint(("bytes", "path", "url", "src")):
            raise BadInput(f"expected a picture or its path, not {quoted(value)}")
        return _sources_in(next(filter(None, map(value.get, ("bytes", "path", "url", "src"))), ""))
    text = str(value).strip()
    if prefix := _BASE64.match(text):
        try:
            return (base64.b64decode(text[prefix.end() :]),)
        except ValueError as error:
            raise BadInput("a picture's base64 is cut off or damaged") from error
    if (listed := listed_strings(text)) is not None:
        return _sources_in(listed)
    parts = [part.strip() for part in re.split(r"[\n|;,]", text) if part.strip()]
    return tuple(parts) if parts and all(map(_FILE_NAME.search, parts)) else (text,)


def _read(source: _Source, file: Path) -> bytes:
    if isinstance(source, bytes):
        return source
    try:
        with _located(source, file).open("rb") as opened:
            return opened.read(MAX_PICTURE_BYTES + 1)
    except OSError as error:
        raise BadInput("cannot be opened") from error


def _located(source: str, file: Path) -> Path:
    if _URL.match(source):
        raise BadInput("is not fetched; save it beside the questions, and give its path")
    try:
        path = (file.parent / source.replace("\\", "/")).resolve()
        # In the Hub's cache, the file and its pictures are all links into one other folder.
        if not path.is_relative_to(file.parent.resolve()) and path.parent != file.resolve().parent:
            raise BadInput("is outside the folder of the questions; copy it there")
        if not path.is_file():
            raise BadInput(f"is missing: there is no file {path}")
        return path
    except (OSError, ValueError, RuntimeError) as error:
        raise BadInput("cannot be opened") from error


def _as_png_or_jpeg(data: bytes) -> bytes:
    """Every provider takes those two. Not all of them turn a photograph as its EXIF tag says."""
    too_large = BadInput(f"is larger than the limit of {MAX_PICTURE_BYTES >> 20} MB")
    too_many = BadInput(f"has more than the limit of {MAX_PIXELS:,} pixels")
    if len(data) > MAX_PICTURE_BYTES:
        raise too_large
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
            if image.width * image.height > MAX_PIXELS:
                raise too_many
            is_jpeg = image.format in ("JPEG", "MPO")
            if getattr(image, "is_animated", False) and not is_jpeg:
                raise BadInput("has several frames; give each as a picture")
            image.load()
            is_upright = image.getexif().get(ExifTags.Base.Orientation) not in range(2, 9)
            if is_upright and (is_jpeg or image.format == "PNG"):
                return data
            mode = "RGBA" if image.has_transparency_data else "RGB"
            upright, saved = ImageOps.exif_transpose(image).convert(mode), io.BytesIO()
            upright.save(saved, "JPEG" if is_jpeg else "PNG", quality=95)
    except Image.DecompressionBombError as error:
        raise too_many from error
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise BadInput(f"is damaged, or is none of {', '.join(_FORMATS)}") from error
    if saved.tell() > MAX_PICTURE_BYTES:
        raise too_large
    return saved.getvalue()
