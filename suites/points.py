"""Whole-number points in two or three dimensions, and moves along the axes, written and read."""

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

_NUMBER = r"\s*-?\d{1,6}\s*"
_POINT = re.compile(rf"[(\[]({_NUMBER}(?:,{_NUMBER}){{1,2}})[)\]]")
_ON_A_PAGE = {"right": "east", "left": "west", "up": "north", "down": "south"}
_FILLER = re.compile(r"\b(?:go|move|then|and|by|steps?|cells?|units?|times)\b|x(?= ?\d)|(?<=\d)x\b")
_MOST_DIGITS = 2


def moved(point: Point, step: Point) -> Point:
    return tuple(map(add, point, step))


def written(points: Iterable[Point]) -> str:
    return ", ".join(map(str, points))


def points_in(text: str) -> list[Point]:
    found = _POINT.findall(text.replace("−", "-"))
    return [tuple(map(int, numbers.split(","))) for numbers in found]


def moves_in(text: str, dimensions: int) -> list[str]:
    """Read `east, east, north`, `EEN`, `2 east, north` or `E2 N`; empty if there is more."""
    words = {move: move for move in MOVES[dimensions]} | (_ON_A_PAGE if dimensions == 2 else {})
    initials = {word[0]: move for word, move in words.items()}
    moves: list[str] = []
    for part in re.split(r"[,;]", _FILLER.sub(" ", text.lower())):
        tokens = re.findall(r"[0-9]+|[^\W0-9_]+", part)
        counts_lead, count = bool(tokens) and tokens[0].isdecimal(), 1
        for token in tokens:
            if token in words or set(token) <= set(initials):
                run = [words[token]] if token in words else [initials[letter] for letter in token]
                moves += run[:1] * count + run[1:]
                count = 1
            elif not token.isdecimal() or len(token) > _MOST_DIGITS:
                return []
            elif counts_lead:
                count = int(token)
            else:
                moves[-1:] = moves[-1:] * int(token)
    return moves
