"""JSON, JSON Lines, TOML and CSV, each value with its place for error messages."""

import csv
import io
import json
import re
import tomllib
from collections.abc import Iterator
from itertools import chain
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from roomspace.core.errors import BadInput, quoted, unknown
from roomspace.core.reading import (
    MAX_DOCUMENT_CHARS,
    MAX_LINE_CHARS,
    PathLike,
    display_name,
    read_lines,
    read_text,
)

Row = dict[str, Any]
Model = TypeVar("Model", bound=BaseModel)

MAX_NESTING = 64
_SEPARATORS = ",\t;|"
_TITLE_LINES = 20
_LONE_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


def parse_json(text: str, name: str, line: int = 1) -> Any:
    """`text` stands in the file `name`, from `line` on."""
    try:
        value = json.loads(text, object_pairs_hook=_as_object)
        if _LONE_SURROGATE.search(text):
            json.dumps(value, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        cut = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        cause = "the JSON is cut off" if cut else f"broken JSON ({error.msg.lower()})"
        place = f"{name}, line {line + error.lineno - 1}, column {error.colno}"
        raise BadInput(f"{place}: {cause}") from error
    except _RepeatedKey as error:
        place = name if "\n" in text.strip() else f"{name}, line {line}"
        raise BadInput(f"{place}: the key {error} comes twice, with different values") from error
    except UnicodeError as error:
        raise BadInput(f"{name}, line {line}: a \\u escape is half of a character") from error
    except ValueError as error:
        raise BadInput(f"{name}, line {line}: a number has too many digits") from error
    except RecursionError:
        value = None
    else:
        if not _too_deep(value):
            return value
    raise BadInput(f"{name}, line {line}: nested deeper than the limit of {MAX_NESTING}")


class _RepeatedKey(Exception):
    """Its message is the key."""


def _as_object(pairs: list[tuple[str, Any]]) -> Row:
    """`json` alone would keep the last value of a key, and drop the others unseen."""
    members = dict(pairs)
    if len(members) < len(pairs):
        for key, value in pairs:
            if value is not members[key] and value != members[key]:
                raise _RepeatedKey(quoted(key))
    return members


def _too_deep(value: Any) -> bool:
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(MAX_NESTING):
        if not level:
            return False
        members = (v.values() if isinstance(v, dict) else v for v in level)
        level = [v for v in chain.from_iterable(members) if type(v) in (dict, list)]
    return bool(level)


def read_json(path: PathLike) -> Any:
    text = read_text(path)
    if not text.strip():
        raise BadInput(f"{display_name(path)}: the file is empty")
    return parse_json(text, display_name(path))


def read_json_records(path: PathLike) -> Iterator[tuple[str, Any]]:
    """(place, value) from JSON Lines, a JSON list, or one JSON value over several lines."""
    name, lines = display_name(path), read_lines(path)
    first = next(lines, None)
    if first is None:
        return
    number, text = first
    if text.strip() == "{" or text.lstrip().startswith("["):
        document = parse_json(_joined(name, first, lines), name, number)
        if isinstance(document, list):
            yield from ((f"{name}, item {n}", value) for n, value in enumerate(document, 1))
        else:
            yield name, document
        return
    for number, text in chain([first], lines):
        yield f"{name}, line {number}", parse_json(text, name, number)


def _joined(name: str, first: tuple[int, str], lines: Iterator[tuple[int, str]]) -> str:
    previous, text = first
    parts, length = [text], len(text)
    for number, text in lines:
        parts.append("\n" * (number - previous) + text)
        previous, length = number, length + len(parts[-1])
        if length > MAX_DOCUMENT_CHARS:
            raise BadInput(f"{name}: larger than the limit of {MAX_DOCUMENT_CHARS >> 20} MB")
    return "".join(parts)


def read_toml(path: PathLike) -> Row:
    try:
        return tomllib.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        cause = "nested too deeply" if isinstance(error, RecursionError) else error
        raise BadInput(f"{display_name(path)}: broken TOML: {cause}") from error


def read_csv(path: PathLike) -> Iterator[tuple[str, dict[str, str]]]:
    """(place, row) under lower-case headers. Title lines above the header are passed over."""
    name, text = display_name(path), read_text(path)
    skipped = 0
    if hint := re.match(r"sep=(.)\n", text):  # Excel's way to name the separator.
        separator, text, skipped = hint[1], text[hint.end() :], 1
    else:
        separator = _separator(text)
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_CHARS))  # A reply may be long.
    reader = csv.reader(io.StringIO(text), delimiter=separator, strict=True, skipinitialspace=True)
    header: list[str] = []
    try:
        for cells in reader:
            place = f"{name}, line {reader.line_num + skipped}"
            if not any(cell.strip() for cell in cells):
                continue
            if not header and _is_title(cells):
                continue
            if not header:
                header = [cell.strip().lower() for cell in cells]
                while not header[-1]:
                    header.pop()
                if repeated := [key for key in header if key and header.count(key) > 1]:
                    raise BadInput(f"{place}: the column {quoted(repeated[0])} comes twice")
            elif any(cell.strip() for cell in cells[len(header) :]):
                raise BadInput(f"{place}: {len(cells)} cells under {len(header)} headers")
            else:
                cells += [""] * (len(header) - len(cells))
                yield place, {k: cell.strip() for k, cell in zip(header, cells, strict=False) if k}
    except (csv.Error, ValueError) as error:
        raise BadInput(f"{name}, line {reader.line_num + skipped}: broken CSV: {error}") from error
    if not header and text.strip():
        raise BadInput(f"{name}: no header line that names two columns or more")


def _is_title(cells: list[str]) -> bool:
    filled = [cell.strip() for cell in cells if cell.strip()]
    return len(filled) < 2 or filled[0].startswith("# ")


def _separator(text: str) -> str:
    """The one that parts the header."""
    for line in text.lstrip().split("\n", _TITLE_LINES)[:_TITLE_LINES]:
        separator = max(_SEPARATORS, key=line.count)
        if not _is_title(line.split(separator)):
            return separator
    return _SEPARATORS[0]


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
        raise BadInput(f"{place}: {cause}" if place else cause) from error
