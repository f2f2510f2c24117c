"""Mark a reply against a row."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from roomspace.core.records import Row
from roomspace.tasks.answers.choices import read_choices, spelling_key
from roomspace.tasks.answers.final import final_answer


@dataclass(frozen=True, slots=True)
class Mark:
    answer: tuple[str, ...] | None
    """What the reply was taken to say; None where it holds no answer."""
    score: float
    """1 is right, 0 wrong, and anything between is partial credit."""


UNPARSED = Mark(None, 0.0)


def mark_choices(row: Row, reply: str) -> Mark:
    """Right where the reply names exactly the row's answer, in any order."""
    if not row["choices"]:
        return _mark_free(row, reply)
    answer = read_choices(reply, row["choices"])
    return UNPARSED if answer is None else Mark(answer, float(set(answer) == set(row["answer"])))


def jaccard(first: Iterable[str], second: Iterable[str]) -> float:
    a, b = set(first), set(second)
    return len(a & b) / len(a | b) if a | b else 1.0


def _mark_free(row: Row, reply: str) -> Mark:
    text = final_answer(reply)
    if text is None:
        return UNPARSED
    said, right = _items(text), _items(", ".join(row["answer"]))
    return Mark(said, float(set(map(spelling_key, said)) == set(map(spelling_key, right))))


def _items(text: str) -> tuple[str, ...]:
    parts = re.split(r"[,;]|\band\b", text.rstrip(". "), flags=re.IGNORECASE)
    items = (re.sub(r"(?i)^(?:the|an?) ", "", part.strip()) for part in parts)
    return tuple(item for item in items if item)
