"""Write a prompt's instruction on how to answer, a row's `answer`, and a right reply."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Literal, get_args

from roomspace.tasks.answers.regions import pixel_at, read_region

if TYPE_CHECKING:
    from roomspace.core.records import Row

PointUnits = Literal["shares", "thousandths", "pixels"]
Pair = tuple[float, float]

POINT_UNITS: tuple[PointUnits, ...] = get_args(PointUnits)
YES, NO = "Yes", "No"
LABEL = "Answer: "
THEN = " then "  # Joins the steps of a choice that is a sequence.

_END = "End your reply with"
ASK_FOR_YES_OR_NO = f'{_END} the line "{LABEL}{YES}" or "{LABEL}{NO}".'

_RIGHT_AND_AHEAD = (
    "two numbers in metres, separated by a comma: how far to the right (negative for the left), "
    "then how far ahead (negative for behind)"
)
_QUANTITIES = {
    "count": "the count, as a whole number",
    "number": "the length in metres, as a single number",
    "position": _RIGHT_AND_AHEAD,
    "map": (
        'every object in the form "name: right, ahead", separated by semicolons. '
        f"Each position is {_RIGHT_AND_AHEAD}"
    ),
}
QUANTITY_TYPES = tuple(_QUANTITIES)
MEASUREMENT_TYPES = ("number", "position", "map")
"""Those whose credit goes by the size of the error."""
SET_TYPES = ("fr", "set")
"""Those in which several choices can be right at once."""
_POINT_SCALES: dict[PointUnits, str] = {
    "shares": "as shares of its width and height, from 0 to 1",
    "thousandths": "in thousandths of its width and height, from 0 to 1000",
    "pixels": "in pixels. The picture is {0} pixels wide and {1} high",
}


def ask_for(answer: str) -> str:
    """A prompt's last sentence. `answer` completes "followed by"."""
    return f'{_END} a line that reads "{LABEL}" followed by {answer}.'


def ask_for_form(example: str) -> str:
    return f'{_END} a line of the form "{LABEL}{example}".'


def ask_for_one(choices: Iterable[str]) -> str:
    return ask_for(f"exactly one of: {', '.join(choices)}")


def ask_for_quantity(question_type: str) -> str:
    """For `count`, `number`, `position` or `map`. No example is given, since models copy it."""
    return ask_for(_QUANTITIES[question_type])


def ask_for_point(units: PointUnits, width: int, height: int) -> str:
    return ask_for(
        'a single point in the form "x, y". Measure x from the left edge of the picture and y '
        f"from its top edge, {_POINT_SCALES[units].format(width, height)}"
    )


def stored_count(count: int) -> list[str]:
    return [str(int(count))]


def stored_numbers(*numbers: float) -> list[str]:
    """The `answer` of a `number`, a `position` or a `point`."""
    return [f"{number:z.2f}" for number in numbers]


def stored_map(positions: Mapping[str, Pair]) -> list[str]:
    return [f"{name}: {', '.join(stored_numbers(*pair))}" for name, pair in positions.items()]


def positions_in(answer: Iterable[str]) -> dict[str, Pair]:
    """The inverse of `stored_map`."""
    entries = (entry.rpartition(": ") for entry in answer)
    pairs = {name: numbers.split(",") for name, _, numbers in entries}
    return {name: (float(right), float(ahead)) for name, (right, ahead) in pairs.items()}


def answer_line(words: Iterable[str]) -> str:
    return LABEL + ", ".join(words)


def right_reply(row: "Row") -> str:
    """The last line of a reply that earns full credit, in the form that the prompt asks for."""
    answer, units = row["answer"], row.get("point_units")
    if row.get("question_type") == "map":
        return LABEL + "; ".join(answer)
    if units == "thousandths":
        return answer_line(str(round(float(share) * 1000)) for share in answer)
    if units == "pixels":
        sides = zip(answer, read_region(row["region"])[:2], strict=True)
        return answer_line(str(pixel_at(float(share), side)) for share, side in sides)
    return answer_line(answer)
