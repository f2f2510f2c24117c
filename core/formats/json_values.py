"""JSON values that follow one another, each on one line or on many."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from roomspace.core.errors import BadInput, quoted
from roomspace.core.reading import MAX_DOCUMENT_CHARS, Line

MAX_NESTING = 64

_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
_BETWEEN_VALUES = re.compile(r"\s*,?\s*")


def parse_json(text: str, name: str, line: int = 1) -> Any:
    """The one value in `text`, which stands in the file `name` from `line` on."""
    value, end = _value_at(text, len(text) - len(text.lstrip()), name, line)
    if text[end:].strip():
        place = _place(json.JSONDecodeError("", text, end), name, line)
        raise BadInput(f"{place}: broken JSON (extra data)")
    return value


def json_values(text: str, name: str, line: int) -> Iterator[tuple[int, Any]]:
    """Each value in `text`, with the line that it begins on."""
    start, current = len(text) - len(text.lstrip()), line
    while start < len(text):
        value, end = _value_at(text, start, name, line)
        yield current, value
        if between := _BETWEEN_VALUES.match(text, end):
            end = between.end()
        start, current = end, current + text.count("\n", start, end)


def json_blocks(lines: Iterator[Line], name: str) -> Iterator[Line]:
    """Runs of lines that close the brackets they open, each given as soon as it is whole.

    A record that was cut off is a block of its own, so that those after it can still be read.
    """
    block: list[Line] = []
    depth, length, bare = 0, 0, ""
    for number, text in lines:
        if block and block[0][1].startswith("{") and text.startswith("{") and bare[-1] not in "[,:":
            yield from _after_a_cut(block)
            block, depth, length = [], 0, 0
        block.append((number, text))
        bare = _without_strings(text)
        depth, length = depth + _depth(bare), length + len(text)
        if length > MAX_DOCUMENT_CHARS:
            raise BadInput(f"{name}: larger than the limit of {MAX_DOCUMENT_CHARS >> 20} MB")
        if depth <= 0:
            yield _joined(block)
            block, depth, length = [], 0, 0
    if block:
        yield from _after_a_cut(block)


def _after_a_cut(block: list[Line]) -> list[Line]:
    """A line that was cut just after a comma or a colon takes in the next, which is given back."""
    first, last = block[0][1], block[-1][1]
    if len(block) == 2 and first[0] == last[0] == "{" and not _depth(_without_strings(last)):
        return block
    return [_joined(block)]


def _without_strings(text: str) -> str:
    return _STRING.sub("s", text).strip()


def _depth(bare: str) -> int:
    return bare.count("{") + bare.count("[") - bare.count("}") - bare.count("]")


def _joined(block: list[Line]) -> Line:
    """Blank lines are put back, so that a fault is placed on its true line."""
    first = previous = block[0][0]
    parts = []
    for number, text in block:
        parts.append("\n" * (number - previous) + text)
        previous = number
    return first, "".join(parts)


class _RepeatedKey(Exception):
    """Its message is the key."""


def _as_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """`json` alone would keep the last value of a key, and drop the others unseen."""
    members = dict(pairs)
    if len(members) < len(pairs):
        for key, value in pairs:
            if value is not members[key] and value != members[key]:
                raise _RepeatedKey(quoted(key))
    return members


_DECODER = json.JSONDecoder(object_pairs_hook=_as_object)


def _value_at(text: str, start: int, name: str, line: int) -> tuple[Any, int]:
    too_deep = f"nested deeper than the limit of {MAX_NESTING}"
    try:
        value, end = _DECODER.raw_decode(text, start)
        if _ESCAPED_SURROGATE.search(text, start, end):
            # A token limit can cut an emoji in half, and half of one cannot be stored or printed.
            value = json.loads(_SURROGATE.sub("\ufffd", json.dumps(value, ensure_ascii=False)))
    except json.JSONDecodeError as error:
        cut = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        cause = "the JSON is cut off" if cut else f"broken JSON ({error.msg.lower()})"
        raise BadInput(f"{_place(error, name, line)}: {cause}") from error
    except _RepeatedKey as error:
        cause = f"the key {error} comes twice, with different values"
    except ValueError:
        cause = "a number has too many digits"
    except RecursionError:
        cause = too_deep
    else:
        if not _too_deep(value):
            return value, end
        cause = too_deep
    line += text.count("\n", 0, start)
    raise BadInput(f"{name}, line {line}: {cause}")


def _place(error: json.JSONDecodeError, name: str, line: int) -> str:
    return f"{name}, line {line + error.lineno - 1}, column {error.colno}"


def _too_deep(value: Any) -> bool:
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(MAX_NESTING):
        if not level:
            return False
        members = (v.values() if isinstance(v, dict) else v for v in level)
        level = [v for v in chain.from_iterable(members) if type(v) in (dict, list)]
    return bool(level)
