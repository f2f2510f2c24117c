"""Whole-number points in two or three dimensions, written and read, and the moves between them."""

import re
from collections.abc import Iterable
from operator import add

Point = tuple[int, ...]

MOVES: dict[int, dict[str, Point]] = {
    2: {"east": (1, 0), "west": (-1, 0), "north": (0, 1), "south": (0, -1)},
    3: {
        "east": (1, 0, 0), "west": (-1, 0, 0), "north": (0, 1, 0), "south": (0, -1, 0),
        "up": (0, 0, 1), "down": (0, 0, -1),
    },
}  # fmt: skip
AXES = {
    2: "Coordinates are written (x, y). East is the way that x grows and west the opposite; "
    "north is the way that y grows and south the opposite.",
    3: "Coordinates are written (x, y, z). East is the way that x grows and west the opposite; "
    "north is the way that y grows and south the opposite; up is the way that z grows and down "
    "the opposite.",
}

_NUMBER = r"\s*(?:[xyz] ?= ?)?([-−]?\d{1,6})\s*"
POINT = re.compile(rf"[(\[]{_NUMBER},{_NUMBER}(?:,{_NUMBER})?[)\]]")


def moved(point: Point, step: Point) -> Point:
    return tuple(map(add, point, step))


def written(points: Iterable[Point]) -> str:
    return ", ".join(map(str, points))


def points_in(text: str) -> list[Point]:
    found = POINT.findall(text.replace("−", "-"))
    return [tuple(int(number) for number in numbers if number) for numbers in found]
