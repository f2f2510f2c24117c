"""Counts and lists as people type them: `10k`, `3-7`, `81,144`."""

import re
from typing import Annotated

from pydantic import BeforeValidator

from roomspace.core.errors import quoted

MAX_LIST_LENGTH = 2000
_SCALES = {"": 1, "k": 1_000, "m": 1_000_000}


def parse_count(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("expected a count such as 100 or 10k")
    if not isinstance(value, str):
        return value
    found = re.fullmatch(r"(\d{1,12})(?:\.(\d))?([km]?)", re.sub(r"[_\s]", "", value.lower()))
    if not found or (found[2] and not found[3]):
        raise ValueError(f"{quoted(value)} is not a count such as 100 or 10k")
    return (int(found[1]) * 10 + int(found[2] or 0)) * _SCALES[found[3]] // 10


def parse_words(value: object) -> object:
    """`a,b` or `["a", "b,c"]` as a list of words, each once."""
    parts = value if isinstance(value, list | tuple) else [value]
    words = (word.strip() for part in parts for word in re.split(r"[,;]", str(part)))
    found = list(dict.fromkeys(word for word in words if word))
    if not found:
        raise ValueError("the list is empty")
    return found


def parse_numbers(value: object) -> list[int]:
    numbers: set[int] = set()
    for word in parse_words(value):  # type: ignore[attr-defined]
        found = re.fullmatch(r"(\d{1,9})(?:\s*[-–]\s*(\d{1,9}))?", word)
        span = range(int(found[1]), int(found[2] or found[1]) + 1) if found else range(0)
        if not span:
            raise ValueError(f"{quoted(word)} is not a number or a range such as 3-7")
        if len(numbers) + len(span) > MAX_LIST_LENGTH:
            raise ValueError(f"more than the limit of {MAX_LIST_LENGTH} numbers")
        numbers.update(span)
    return sorted(numbers)


def flag_of(option: str) -> str:
    return f"--{option.replace('_', '-')}"


def as_typed(value: object) -> str:
    """An option's value, as it would follow its flag."""
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, list | tuple):
        return ",".join(map(str, value))
    return "unset" if value is None else str(value)


Count = Annotated[int, BeforeValidator(parse_count)]
Numbers = Annotated[tuple[int, ...], BeforeValidator(parse_numbers)]
Words = Annotated[tuple[str, ...], BeforeValidator(parse_words)]
