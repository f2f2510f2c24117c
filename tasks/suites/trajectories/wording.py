"""The words of a trajectory item."""

from collections.abc import Sequence

from roomspace.core.records import Row
from roomspace.tasks.answers.writing import ask_for, ask_for_one
from roomspace.tasks.suites.points import AXES, MOVES, Point, written
from roomspace.tasks.suites.prompts import texts

KINDS = DIRECTIONS, SHAPE = "directions", "shape"
SHAPES = {
    "line": "never turns",
    "zigzag": "is open, and turns to one side and the other alternately",
    "spiral": "is open and always turns to the same side, and its straight stretches keep growing "
    "or keep shrinking",
    "circle": "is closed and has more than four corners, and the listed points lie on one circle",
    "triangle": "is closed and has three corners",
    "square": "is closed, with four equal sides and right angles",
    "rectangle": "is closed, with four right angles, and is not a square",
    "rhombus": "is closed, with four equal sides, and is not a square",
}
_STRAIGHT = "A trajectory runs straight from each listed point to the next."
_SHAPE_RULES = "\n".join((
    "It lies in one plane and may be at any angle. It is closed if it ends where it began, and "
    "open if not. A listed point, even the first, need not be a corner. Exactly one name fits it.",
    *(f"A {name} {meaning}." for name, meaning in SHAPES.items()),
))  # fmt: skip
QUESTIONS = {
    DIRECTIONS: "In which direction does it go from each point to the next?",
    SHAPE: "What shape does it trace?",
}


def row_for(kind: str, points: Sequence[Point], answer: Sequence[str]) -> Row:
    dimensions = len(points[0])
    if kind == SHAPE:
        conventions, ending = f"{_STRAIGHT} {_SHAPE_RULES}", ask_for_one(SHAPES)
    else:
        conventions = f"{_STRAIGHT} {AXES[dimensions]}"
        ending = ask_for(
            f"the {len(points) - 1} directions in order, separated by commas, each one of "
            f"{', '.join(MOVES[dimensions])}"
        )
    return {
        "answer": list(answer),
        "kind": kind,
        "question_type": "name" if kind == SHAPE else "sequence",
        "choices": list(SHAPES) if kind == SHAPE else [],
        **texts(conventions, f"The trajectory is {written(points)}.", QUESTIONS[kind], ending),
        "dimensions": dimensions,
        "points": len(points),
    }
