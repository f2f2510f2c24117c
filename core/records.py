"""The records in a user's file, whatever its format, each with its place for error messages."""

import math
import re
import tomllib
from collections.abc import Callable, Collection, Iterator
from itertools import chain, tee
from pathlib import Path
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ValidationError

from roomspace.core.errors import BadInput, quoted, unknown
from roomspace.core.formats.csv_rows import csv_rows
from roomspace.core.formats.json_values import json_blocks, json_values
from roomspace.core.reading import (
    Line,
    PathLike,
    byte_chunks,
    display_name,
    filled_lines,
    read_text,
    text_chunks,
    within_limit,
)

Row = dict[str, Any]
Record = tuple[str, Any]
"""A value, after its place in the file."""
Model = TypeVar("Model", bound=BaseModel)

SPLITS = {"train": "train", "test": "test"} | dict.fromkeys(
    ("validation", "valid", "val", "dev"), "validation"
)
"""The split that each usual name stands for."""
_LIST_NAMES = {*SPLITS, "data", "records", "items", "questions", "houses", "replies", "results"}
_JSON_NAME = re.compile(r"\.(jsonl?|ndjson)(\.gz)?$", re.IGNORECASE)
_JSON_START = re.compile(r'\s*(\{|\[\s*([\[\]{"\d]|$))')


def _raise(error: BadInput) -> None:
    raise error


class DataFile:
    """A file whose format is told from its start. It is read once, so it may be a pipe."""

    format: Literal["parquet", "json", "text"]

    def __init__(self, path: PathLike) -> None:
        self.name, self._path = display_name(path), path
        chunks = byte_chunks(path)
        head = next(chunks, b"")
        self._bytes = chain([head], chunks)
        if head.startswith(b"PAR1\x15"):
            self.format = "parquet"
            return
        ahead, self._text = tee(text_chunks(self._bytes, self.name))
        _, self.first_line = next(filled_lines(ahead, self.name), (0, ""))
        is_json = _JSON_NAME.search(self.name) or _JSON_START.match(self.first_line)
        self.format = "json" if is_json else "text"

    def lines(self) -> Iterator[Line]:
        """Those that are not blank."""
        return filled_lines(self._text, self.name)

    def records(
        self, split: str | None = None, failed: Callable[[BadInput], None] = _raise
    ) -> Iterator[Record]:
        """`split` picks among records grouped by split. `failed` hears of each broken one."""
        if self.format == "parquet":
            from roomspace.core.formats.parquet_rows import parquet_rows  # Slow to import.

            yield from parquet_rows(self._seekable(), self.name)
        elif self.format == "text":
            yield from csv_rows("".join(within_limit(self._text, self.name)), self.name)
        else:
            for first, text in json_blocks(self.lines(), self.name):
                try:
                    for line, value in json_values(text, self.name, first):
                        yield from _unpacked(value, self.name, line, split)
                except BadInput as error:
                    failed(error)

    def _seekable(self) -> Path | bytes:
        path = Path(self._path).expanduser()
        if str(self._path) != "-" and path.is_file():
            with path.open("rb") as file:
                if file.read(4) == b"PAR1":
                    return path
        return b"".join(within_limit(self._bytes, self.name))


def read_records(path: PathLike) -> Iterator[Record]:
    """From JSON, JSON Lines, CSV, TSV or Parquet."""
    yield from DataFile(path).records()


def is_blank(value: object) -> bool:
    """An empty cell. pandas and Python's `json` write NaN for one."""
    if isinstance(value, float):
        return math.isnan(value)
    return value is None or value == [] or (isinstance(value, str) and not value.strip())


def _unpacked(value: Any, name: str, line: int, split: str | None) -> Iterator[Record]:
    """A JSON value is one record, unless it has a shape in which tools save many."""
    if isinstance(value, dict) and _is_grouped(value):
        group = _group(value, name, split)
        name, value = f"{name}, {group}", value[group]
    elif _is_numbered(value) and all(isinstance(member, dict) for member in value.values()):
        yield from ((f"{name}, item {key}", value[key]) for key in sorted(value, key=int))
        return
    elif isinstance(value, dict) and len(value) > 1 and all(map(_is_numbered, value.values())):
        numbers = sorted(set().union(*value.values()), key=int)  # pandas saves column by column.
        value = [{key: cells.get(n) for key, cells in value.items()} for n in numbers]
    if isinstance(value, list):
        yield from ((f"{name}, item {number}", item) for number, item in enumerate(value, 1))
    else:
        yield f"{name}, line {line}", value


def _is_numbered(value: Any) -> bool:
    keys = value if isinstance(value, dict) else ()
    return bool(keys) and all(re.fullmatch("[0-9]{1,18}", key) for key in keys)


def _is_grouped(value: Row) -> bool:
    return bool(value) and all(
        key.lower() in _LIST_NAMES and isinstance(member, list) for key, member in value.items()
    )


def _group(groups: Collection[str], name: str, split: str | None) -> str:
    first, *others = groups
    if not others and not (split and first.lower() in SPLITS):
        return first
    if split is None:
        raise BadInput(f"{name}: it holds {', '.join(groups)}; save each in a file of its own")
    return split_among(groups, split, name)


def split_among(names: Collection[str], split: str, source: str) -> str:
    """The one of `names` that stands for `split`, as `val` does for `validation`."""
    alike = [name for name in names if SPLITS.get(name.lower()) == SPLITS.get(split, split)]
    if not alike:
        raise BadInput(f"{source}: no split {quoted(split)}; give --split {' or '.join(names)}")
    return split if split in alike else alike[0]


def read_toml(path: PathLike) -> Row:
    try:
        return tomllib.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        cause = "nested too deeply" if isinstance(error, RecursionError) else error
        raise BadInput(f"{display_name(path)}: broken TOML: {cause}") from error


def validated(model: type[Model], value: Any, place: str = "") -> Model:
    """`value` as a pydantic model, or its first fault in one line."""
    try:
        return model.model_validate(value)
    except ValidationError as error:
        fault = error.errors()[0]
        key = ".".join(map(str, fault["loc"]))
        if fault["type"] == "extra_forbidden":
            cause = unknown("key", key, model.model_fields)
        elif fault["type"] == "missing":
            cause = f"{key} is missing"
        elif fault["type"] == "value_error":
            cause = f"{key}: " * bool(key) + str(fault["ctx"]["error"])
        else:
            wanted = "be an object" if fault["type"] == "model_type" else fault["msg"]
            wanted = wanted.replace("Input should ", "")
            cause = f"{key or 'this'} should {wanted}, not {quoted(fault['input'])}"
            if not fault["msg"].startswith("Input should "):
                cause = f"{key or 'this'}: {fault['msg'][0].lower()}{fault['msg'][1:]}"
        message = f"{place}: {cause}" if place else cause
        raise BadInput(message, key=next(iter(fault["loc"]), None)) from error
