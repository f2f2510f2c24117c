"""Read a reply that gives a position for each of several named objects."""

import re
from collections.abc import Sequence
from functools import lru_cache

from roomspace.tasks.answers.final import read_answer
from roomspace.tasks.answers.markers import MAX_ANSWER_CHARS, Stated
from roomspace.tasks.answers.markup import plain, unbulleted
from roomspace.tasks.answers.numbers import (
    BESIDE_NUMBERS,
    WORD,
    normalised,
    plain_pair,
    position_in,
)
from roomspace.tasks.answers.writing import Pair

_BESIDE_NAMES = BESIDE_NUMBERS | {"name", "object", "objects", "label", "map", "a", "an", "or"}
_TWO_NUMBERS = re.compile(r"\d[^\d.]++\.?\d")
_PREVIOUS_WORD = re.compile(r"([^\W\d_]+) $")


def read_map(reply: str, names: Sequence[str]) -> dict[str, Pair] | None:
    """The position of each of the names that is given exactly one. Other names are passed over."""
    asked = tuple(names)

    def unmarked(text: str) -> dict[str, Pair] | None:
        """Only a closing list counts, since the working also places objects."""
        last = text[-MAX_ANSWER_CHARS:].rpartition("\n\n")[2]
        words = set(WORD.findall(_name_pattern(asked).sub("", last.lower().replace("_", " "))))
        return _map(last, asked) if words <= _BESIDE_NAMES else None

    def stated(answer: Stated) -> dict[str, Pair] | None:
        return _as_asked(answer.rest, asked) or _map(answer.rest, asked)

    return read_answer(reply, stated, unmarked)


def _as_asked(text: str, names: tuple[str, ...]) -> dict[str, Pair] | None:
    """Each name in turn with two plain numbers, as most replies have it. This is much faster."""
    entries = [entry.partition(":") for entry in text.strip().split(";")]
    if tuple(name.strip() for name, _, _ in entries) != names:
        return None
    pairs = [pair for _, _, numbers in entries if (pair := plain_pair(numbers))]
    return dict(zip(names, pairs, strict=True)) if len(pairs) == len(names) else None


@lru_cache(maxsize=1024)
def _name_pattern(names: tuple[str, ...]) -> re.Pattern[str]:
    longest_first = sorted(map(_spoken, names), key=len, reverse=True)
    return re.compile(rf"(?<!\w)({'|'.join(map(re.escape, longest_first))})(?!\w)")


@lru_cache(maxsize=1024)
def _spoken(name: str) -> str:
    return plain(name.lower().replace("_", " "))


def _map(text: str, names: tuple[str, ...]) -> dict[str, Pair] | None:
    line = normalised(plain(" | ".join(map(unbulleted, text.replace("_", " ").split("\n")))))
    parts = _name_pattern(names).split(line)
    if _TWO_NUMBERS.search(parts[0]) and not _TWO_NUMBERS.search(parts[-1]):
        return None  # Each name may follow its position.
    spoken = {_spoken(name): name for name in names}
    given: dict[str, set[Pair | None]] = {}
    for before, name, after in zip(parts[::2], parts[1::2], parts[2::2], strict=False):
        previous = before[-2:-1].isalpha() and _PREVIOUS_WORD.search(before[-30:])
        if previous and previous[1] not in _BESIDE_NAMES:  # A "desk lamp" is not the "lamp".
            continue
        if (pair := plain_pair(after)) or _TWO_NUMBERS.search(entry := _entry(after)):
            given.setdefault(spoken[name], set()).add(pair or position_in(entry))
    placed = {name: pairs.pop() for name, pairs in given.items() if len(pairs) == 1}
    return {name: pair for name, pair in placed.items() if pair} or None


def _entry(text: str) -> str:
    """What follows a name, up to the first word that is no part of a position."""
    others = (w for w in WORD.finditer(text) if w[0] not in BESIDE_NUMBERS and w[0] != "or")
    return text[: other.start()] if (other := next(others, None)) else text
