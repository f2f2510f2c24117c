"""Distance in two, three or five bands."""

import math
from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from roomspace.calculi.calculus import PointCalculus, StoryView
from roomspace.calculi.grid import Integers, offsets


def _bands(
    name: str, alias: str, adjectives: dict[str, str], limits: Sequence[Fraction], unit: str
) -> PointCalculus:
    """`limits` are the upper ends of all bands but the last: squared, in sides of the grid."""

    def squared_limits(side: int) -> list[int]:
        return [math.floor(limit * side * side) for limit in limits]

    def relate(a: Integers, b: Integers, side: int) -> Integers:
        east, north = offsets(a, b)
        return np.searchsorted(squared_limits(side), east**2 + north**2)

    def convention(side: int, view: StoryView) -> str:
        *nearer, furthest = adjectives.values()
        bands, start = [], ""
        for adjective, limit in zip(nearer, squared_limits(side), strict=True):
            bands.append(f"{adjective} if {start}at most {_length(limit)}")
            start = "more than that and "
        return (
            "Distances are in tiles, along the straight line between two tiles' centres, and are "
            f"graded by {unit}. A distance is {', '.join(bands)}, and {furthest} if more than that."
        )

    return PointCalculus(
        name=name,
        alias=alias,
        prefixed=len(adjectives) > 3,
        relate=relate,
        relations={code: f"at a {word} distance from" for code, word in adjectives.items()},
        choices=adjectives,
        convention=convention,
    )


def _length(squared: int) -> str:
    root = math.isqrt(squared)
    return str(root) if root * root == squared else f"√{squared} (about {math.sqrt(squared):.2f})"


def _parts_of_diagonal(parts: int) -> list[Fraction]:
    return [2 * Fraction(part, parts) ** 2 for part in range(1, parts)]


DISTANCE2 = _bands(
    "distance2",
    "d2",
    {"CL2": "short", "FR2": "far"},
    [Fraction(1, 4)],
    "half the grid's side",
)
DISTANCE3 = _bands(
    "distance3",
    "d3",
    {"CL3": "short", "MD3": "moderate", "FR3": "far"},
    _parts_of_diagonal(3),
    "thirds of the grid's diagonal",
)
DISTANCE5 = _bands(
    "distance5",
    "d5",
    {"VC": "very short", "CL": "short", "MD": "moderate", "FR": "far", "VF": "very far"},
    _parts_of_diagonal(5),
    "fifths of the grid's diagonal",
)
