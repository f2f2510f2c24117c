"""Mark a reply against a row."""

import math
import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from roomspace.tasks.answers.choices import read_choices, spelling_key
from roomspace.tasks.answers.final import final_answer
from roomspace.tasks.answers.maps import read_map
from roomspace.tasks.answers.quantities import read_count, read_length, read_point, read_position
from roomspace.tasks.answers.regions import read_region
from roomspace.tasks.answers.writing import PointUnits, positions_in, stored_map, stored_numbers

if TYPE_CHECKING:
    from roomspace.core.records import Row

RELATIVE_TOLERANCES = tuple(step / 20 for step in range(1, 11))
"""Those of VSI-Bench's mean relative accuracy."""
METRE_TOLERANCES = (0.05, 0.1, 0.2, 0.4, 0.8, 1.6, 3.2)
RIGHT_SHARE, RIGHT_METRES = 0.1, 0.4

_ROUNDING = 1e-9  # 2.2 is within 10% of 2, though not in binary.


@dataclass(frozen=True, slots=True)
class Mark:
    answer: tuple[str, ...] | None
    """What the reply was taken to say; None where it holds no answer."""
    credit: float
    """From 0 to 1."""
    error: float | None = None
    """In metres, for a length, a position, or a map that leaves nothing out."""
    close_enough: bool = False
    """Whether a measurement counts as right, even without full credit."""

    @property
    def right(self) -> bool:
        return self.credit == 1 or self.close_enough


UNPARSED = Mark(None, 0.0)


def mark_answer(row: "Row", reply: str, *, partial: bool = False) -> Mark:
    """Mark any type of answer, by the row's `question_type`. No reply makes this raise.

    With `partial`, a list of choices that is incomplete but has nothing wrong in it earns its
    share of the answer.
    """
    if not isinstance(reply, str):
        return UNPARSED
    choices, question_type = row.get("choices"), row.get("question_type", "")
    if choices is not None and len(choices):
        return mark_choices(read_choices(reply, choices), set(row["answer"]), partial)
    if question_type == "point":
        return _mark_point(row["region"], reply, row.get("point_units"))
    return _MARKS.get(question_type, _mark_words)(row["answer"], reply)


def jaccard(first: Iterable[str], second: Iterable[str]) -> float:
    a, b = set(first), set(second)
    return len(a & b) / len(a | b) if a | b else 1.0


def mark_choices(said: tuple[str, ...] | None, right: set[str], partial: bool) -> Mark:
    if said is None:
        return UNPARSED
    # One wrong choice forfeits all, or naming every choice would pay better than a guess.
    share = len(said) / len(right) if right.issuperset(said) else 0.0
    return Mark(said, share if partial or share == 1 else 0.0)


def _mark_words(answer: Sequence[str], reply: str) -> Mark:
    text = final_answer(reply)
    if text is None:
        return UNPARSED
    said, right = _items(text), _items(", ".join(answer))
    # Several answers may come in any order, but one such as "left, right" is a sequence.
    arranged = set if len(answer) > 1 else list
    return Mark(
        said, float(arranged(map(spelling_key, said)) == arranged(map(spelling_key, right)))
    )


def _items(text: str) -> tuple[str, ...]:
    parts = re.split(r"[,;]|\band\b", text.rstrip(". "), flags=re.IGNORECASE)
    items = (re.sub(r"(?i)^(?:the|an?) ", "", part.strip()) for part in parts)
    return tuple(item for item in items if item)


def _mark_count(answer: Sequence[str], reply: str) -> Mark:
    count = read_count(reply)
    return UNPARSED if count is None else Mark((f"{count:g}",), float(count == int(answer[0])))


def _mark_number(answer: Sequence[str], reply: str) -> Mark:
    if (length := read_length(reply)) is None:
        return UNPARSED
    truth = float(answer[0])
    error = abs(length - truth)
    credit = _share_within(error, [abs(truth) * share for share in RELATIVE_TOLERANCES])
    close_enough = error <= abs(truth) * RIGHT_SHARE + _ROUNDING
    return Mark(tuple(stored_numbers(length)), credit, error, close_enough)


def _mark_position(answer: Sequence[str], reply: str) -> Mark:
    if (position := read_position(reply)) is None:
        return UNPARSED
    error = math.dist(position, [float(number) for number in answer])
    return _mark_by_errors(stored_numbers(*position), [error])


def _mark_map(answer: Sequence[str], reply: str) -> Mark:
    truth = positions_in(answer)
    if (given := read_map(reply, list(truth))) is None:
        return UNPARSED
    errors = [math.dist(given[name], truth[name]) if name in given else math.inf for name in truth]
    return _mark_by_errors(stored_map(given), errors)


def _mark_by_errors(said: list[str], errors: list[float]) -> Mark:
    credit = sum(_share_within(error, METRE_TOLERANCES) for error in errors) / len(errors)
    mean = sum(errors) / len(errors)
    close_enough = max(errors) <= RIGHT_METRES + _ROUNDING
    return Mark(tuple(said), credit, mean if math.isfinite(mean) else None, close_enough)


def _share_within(error: float, tolerances: Sequence[float]) -> float:
    return (len(tolerances) - bisect_left(tolerances, error - _ROUNDING)) / len(tolerances)


def _mark_point(stored: str, reply: str, units: PointUnits | None) -> Mark:
    region = read_region(stored)
    size = region.width, region.height
    scales = {"shares": (1, 1), "thousandths": (1000, 1000), "pixels": size}
    if (point := read_point(reply, scales[units or "shares"], size)) is None:
        return UNPARSED
    return Mark(tuple(stored_numbers(*point)), float(region.holds(*point)))


_MARKS = {
    "count": _mark_count,
    "number": _mark_number,
    "position": _mark_position,
    "map": _mark_map,
}
