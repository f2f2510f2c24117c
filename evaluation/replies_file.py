"""Add to a file of replies."""

import json
import os
from pathlib import Path

from roomspace.core.errors import BadInput
from roomspace.core.reading import MAX_LINE_CHARS
from roomspace.core.records import Row

_SPREADSHEETS = {".csv", ".tsv"}
_LINE_START = b'{"id"'


def prepare_to_append(path: Path, overwrite: bool = False) -> None:
    """Create the file, or drop the half line that an interrupted run left at its end."""
    if path.suffix.lower() in {*_SPREADSHEETS, ".gz"}:
        raise BadInput(f"{path}: replies are written as JSON Lines; name the file .jsonl")
    path.parent.mkdir(parents=True, exist_ok=True)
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


def append_line(path: Path, record: Row) -> None:
    # Half of a character, which a cut-off reply can end in, would make the file unreadable.
    line = f"{json.dumps(record, ensure_ascii=False)}\n".encode(errors="replace")
    with path.open("ab") as file:
        file.write(line)
