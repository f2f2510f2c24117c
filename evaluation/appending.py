"""Add lines to a file of replies or grades, each of which has been paid for."""

import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from filelock import FileLock, Timeout

from roomspace.core.errors import BadInput
from roomspace.core.reading import MAX_LINE_CHARS
from roomspace.core.records import Row

_OTHER_FORMATS = {".csv", ".tsv", ".gz", ".parquet"}
_LINE_START = b'{"id"'


class WriteFailed(BadInput):
    """Nothing more should be asked, since it could not be kept."""


@dataclass
class Appender:
    path: Path
    failure: WriteFailed | None = None
    """Of the first line that could not be written."""
    unwritten: list[bytes] = field(default_factory=list)

    def add(self, record: Row) -> None:
        """The whole line is written, or none of it."""
        # Half of a character, which a cut-off reply can end in, would make the file unreadable.
        line = f"{json.dumps(record, ensure_ascii=False)}\n".encode(errors="replace")
        size = None
        try:
            # Closed after each line, since a network disk tells of a full quota only then.
            with self.path.open("ab") as file:
                size = file.tell()
                file.write(line)
        except OSError as error:
            if size is not None:
                with suppress(OSError):
                    os.truncate(self.path, size)
            self.unwritten.append(line)
            self.failure = self.failure or WriteFailed(f"{self.path}: {error.strerror or error}")
            raise self.failure from error

    def rescue(self) -> Path | None:
        """Put the unwritten lines in the temporary folder, which may be on another disk."""
        with suppress(OSError):
            handle, name = tempfile.mkstemp(".jsonl", f"{self.path.stem}-")
            try:
                with os.fdopen(handle, "wb") as file:
                    file.writelines(self.unwritten)
            except OSError:
                Path(name).unlink()
                raise
            return Path(name)
        return None


@contextmanager
def appending(path: Path, overwrite: bool = False) -> Iterator[Appender]:
    """Keeps other runs out. The lock is the system's, so it ends with the process."""
    if path.suffix.lower() in _OTHER_FORMATS:
        raise BadInput(f"{path}: replies are written as JSON Lines; name the file .jsonl")
    real = path.resolve()
    real.parent.mkdir(parents=True, exist_ok=True)
    try:
        held = FileLock(real.with_name(f".{real.name}.lock")).acquire(blocking=False)
    except Timeout as error:
        raise BadInput(
            f"{path}: another run is writing to it; wait for that one, or choose another --out"
        ) from error
    with held:
        _prepare(path, overwrite)
        yield Appender(path)


def _prepare(path: Path, overwrite: bool) -> None:
    """Create the file, or drop the half line that an interrupted run left at its end."""
    with path.open("a+b") as file:
        file.seek(0)
        if not _LINE_START.startswith(file.read(len(_LINE_START))):
            raise BadInput(f"{path}: not a file that roomspace began; choose another --out")
        size = file.seek(0, os.SEEK_END)
        file.seek(max(0, size - MAX_LINE_CHARS))
        last = file.read().rpartition(b"\n")[2]
        if overwrite:
            file.truncate(0)
        elif _is_json(last):
            file.write(b"\n")
        else:
            file.truncate(size - len(last))


def _is_json(line: bytes) -> bool:
    try:
        json.loads(line)
    except (ValueError, RecursionError):
        return False
    return True
