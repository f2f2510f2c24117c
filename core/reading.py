"""Text from users' files, however they were saved: gzip, BOM, UTF-16 and any line ending."""

import codecs
import gzip
import io
import os
import re
import sys
import zlib
from collections.abc import Generator, Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import AnyStr

from roomspace.core.errors import BadInput

PathLike = str | os.PathLike[str]
Line = tuple[int, str]
"""A line's number and its text."""

MAX_DOCUMENT_CHARS = 256 << 20
MAX_LINE_CHARS = 64 << 20
MAX_BLANK_CHARS = 8 << 20
MAX_GZIP_RATIO = 200
_FREE_GZIP_BYTES = 8 << 20
_CHUNK_BYTES = 1 << 20
_EMOJI_START = re.compile(rb"\xf0\x9f|\xe2[\x98-\x9e]")
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def display_name(path: PathLike) -> str:
    return "standard input" if str(path) == "-" else str(path)


def read_text(path: PathLike) -> str:
    """A whole file, with `\\n` line endings. `-` is standard input."""
    name = display_name(path)
    return "".join(within_limit(text_chunks(byte_chunks(path), name), name))


def decode_text(data: bytes, name: str) -> str:
    """As `read_text`, for a file that is already in memory."""
    return "".join(text_chunks([data], name))


def within_limit(chunks: Iterable[AnyStr], name: str) -> Iterator[AnyStr]:
    """For a file that is to be held whole."""
    length = 0
    for chunk in chunks:
        length += len(chunk)
        if length > MAX_DOCUMENT_CHARS:
            raise BadInput(f"{name}: larger than the limit of {MAX_DOCUMENT_CHARS >> 20} MB")
        yield chunk


def filled_lines(chunks: Iterable[str], name: str) -> Iterator[Line]:
    """Each line that is not blank. The file is never held whole."""
    number, length = 0, 0
    unfinished: list[str] = []
    blank = 0
    for chunk in chunks:
        blank = blank + len(chunk) if chunk.isspace() else 0
        if blank > MAX_BLANK_CHARS:
            raise BadInput(
                f"{name}, line {number + 1}: "
                f"blank for longer than the limit of {MAX_BLANK_CHARS >> 20} MB"
            )
        *lines, rest = chunk.split("\n")
        if lines:
            lines[0] = "".join(unfinished) + lines[0]
            unfinished, length = [], 0
            yield from ((n, line) for n, line in enumerate(lines, number + 1) if line.strip())
            number += len(lines)
        unfinished.append(rest)
        length += len(rest)
        if length > MAX_LINE_CHARS:
            raise BadInput(
                f"{name}, line {number + 1}: longer than the limit of {MAX_LINE_CHARS >> 20} MB"
            )
    if (last := "".join(unfinished)).strip():
        yield number + 1, last


def text_chunks(chunks: Iterable[bytes], name: str) -> Iterator[str]:
    line, decoder = 1, None
    try:
        for chunk in chunks:
            if decoder is None:
                if chunk.startswith(b"PK\3\4"):
                    raise BadInput(f"{name}: a workbook or zip file; save it as CSV, or unpack it")
                if chunk.startswith(b"version https://git-lfs"):
                    raise BadInput(f"{name}: a Git LFS pointer; `git lfs pull` fetches the file")
                decoder = io.IncrementalNewlineDecoder(_decoder_for(chunk), translate=True)
            text = decoder.decode(chunk)
            if "\0" in text:
                raise BadInput(f"{name}: not a text file")
            line += text.count("\n")
            yield text
        if decoder is not None:
            yield decoder.decode(b"", final=True)
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            line += error.object[: error.start].count(b"\n")
        raise BadInput(f"{name}, line {line}: not UTF-8 text; save the file as UTF-8") from error


def _decoder_for(head: bytes) -> codecs.IncrementalDecoder:
    encoding = next((name for mark, name in _MARKS if head.startswith(mark)), "utf-8-sig")
    return codecs.getincrementaldecoder(encoding)(__name__)


def _replace_cut_emoji(error: UnicodeError) -> tuple[str, int]:
    """A token limit can cut an emoji short. Any other fault means another encoding."""
    if isinstance(error, UnicodeDecodeError) and _EMOJI_START.match(error.object, error.start):
        return "\ufffd", error.end
    raise error


codecs.register_error(__name__, _replace_cut_emoji)


def byte_chunks(path: PathLike) -> Generator[bytes, None, None]:
    name = display_name(path)
    try:
        with ExitStack() as stack:
            if str(path) == "-":
                raw = sys.stdin.buffer
            else:
                raw = stack.enter_context(Path(path).expanduser().open("rb"))
            counted = _Counted(raw)
            stream = io.BufferedReader(counted, _CHUNK_BYTES)
            packed = stream.peek(2).startswith(b"\x1f\x8b")
            read = gzip.GzipFile(fileobj=stream).read if packed else stream.read1
            given = 0
            while chunk := read(_CHUNK_BYTES):
                given += len(chunk)
                if given > _FREE_GZIP_BYTES + MAX_GZIP_RATIO * counted.taken:
                    raise BadInput(f"{name}: expands past the limit of {MAX_GZIP_RATIO} to 1")
                yield chunk
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise BadInput(f"{name}: the gzip data is cut off or damaged") from error
    except OSError as error:
        raise BadInput(f"{name}: {(error.strerror or str(error)).lower()}") from error


class _Counted(io.RawIOBase):
    """Counts the bytes taken from a stream, since a pipe cannot tell its position."""

    _STEP = 1 << 16

    def __init__(self, stream: object) -> None:
        self._read = stream.read1  # type: ignore[attr-defined]
        self.taken = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        data = self._read(min(len(buffer), self._STEP))
        buffer[: len(data)] = data
        self.taken += len(data)
        return len(data)
