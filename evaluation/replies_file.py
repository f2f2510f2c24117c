"""Read replies as we, Golem or a spreadsheet wrote them, and add to our own."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from roomspace.core.errors import BadInput
from roomspace.core.reading import MAX_LINE_CHARS, PathLike, display_name
from roomspace.core.records import Row, read_csv, read_json_records, validated
from roomspace.evaluation.reply import Reply

_SPREADSHEETS = {".csv", ".tsv"}
_LINE_START = b'{"id"'


def read_replies(path: PathLike) -> Iterator[Reply]:
    """A reply that names no model takes the file's name."""
    name = Path(display_name(path).removesuffix(".gz"))
    is_spreadsheet = name.suffix.lower() in _SPREADSHEETS
    for place, value in read_csv(path) if is_spreadsheet else read_json_records(path):
        fields = _fields(value, name.stem) if isinstance(value, dict) else value
        yield validated(Reply, fields, place)


def _fields(value: Row, unnamed: str) -> Row:
    line = {key.strip().lower(): item for key, item in value.items()}
    if "reply" not in line and ("response" in line or "provider" in line):
        line = _from_golem(line)
    if "reply" in line and line["reply"] is None:
        line["reply"] = ""
    given = {key: item for key, item in line.items() if item not in (None, "") or key == "reply"}
    return {"model": unnamed} | given


def _from_golem(line: Row) -> Row:
    """Its older files have only `request` and `response`."""
    found = {
        "id": line.get("id", _at(line, "request", "id")),
        "model": line.get("model") or _at(line, "response", "model"),
        "repeat": line.get("repeat"),
        "settings": {key: line[key] for key in ("temperature", "top_p") if key in line},
    }
    if "answer" in line:
        return found | {"reply": line["answer"]}
    message = _at(line, "response", "choices", 0, "message")
    return found | {"reply": _at(message, "content")} if message else found


def _at(value: Any, *path: str | int) -> Any:
    try:
        for step in path:
            value = value[step]
    except (LookupError, TypeError):
        return None
    return value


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
