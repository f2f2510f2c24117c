"""Build a named shape from a given number of whole-number points, at some angle."""

from itertools import accumulate, pairwise, product

import numpy as np

from roomspace.core.compass import STILL, STRAIGHT_STEPS, Step, plus
from roomspace.core.seeding import one_of, shuffled
from roomspace.tasks.suites.points import Point

_PARTS = 4  # Of each side. Points between corners make every shape's list equally long.
_CIRCLES = [
    [(x, y) for x, y in product(range(-12, 13), repeat=2) if x * x + y * y == squared]
    for squared in (65, 85, 125, 145)  # Each passes through sixteen whole-number points.
]
# Pairs of equally long axes at right angles, which keep lengths in proportion and angles exact.
_PLANES: dict[int, list[tuple[Point, Point]]] = {
    2: [((1, 0), (0, 1)), ((1, 1), (-1, 1)), ((2, 1), (-1, 2))],
    3: [((1, 0, 0), (0, 1, 0)), ((1, 2, 2), (2, 1, -2)), ((2, -2, 1), (1, 2, 2))],
}


def traced(shape: str, count: int, dimensions: int, rng: np.random.Generator) -> list[Point]:
    flat = _circle(count, rng) if shape == "circle" else _along(_corners(shape, rng), count, rng)
    if flat[0] == flat[-1]:
        first = one_of(range(count - 1), rng)
        flat = flat[first:-1] + flat[: first + 1]
    plane = np.array(one_of(_PLANES[dimensions], rng))[:, rng.permutation(dimensions)]
    placed = np.array(flat[:: one_of((1, -1), rng)]) @ (plane * rng.choice((1, -1), dimensions))
    # Where a list starts must say nothing of its shape.
    placed += rng.integers(-20, 21, dimensions) - placed[0]
    return list(map(tuple, placed.tolist()))


def _corners(shape: str, rng: np.random.Generator) -> list[Step]:
    a, b, c = shuffled(range(1, 5), rng)[:3]
    stretches = one_of((5, 6), rng)
    spiral = (STRAIGHT_STEPS * 2)[:stretches]
    sides = {
        "line": [(a, c)] * 4,
        "zigzag": ([(a, b), (a, -b)] * 3)[:stretches],
        "spiral": [(x * length, y * length) for length, (x, y) in enumerate(spiral, 1)],
        "triangle": [(a, 0), (c - a, b), (-c, -b)],
        "square": one_of([_four((a, 0), (0, a)), _four((a, b), (-b, a))], rng),
        "rectangle": one_of([_four((a, 0), (0, b)), _four((a, a), (-b, b))], rng),
        "rhombus": one_of([_four((a, b), (b, a)), _four((a, b), (-a, b))], rng),
    }[shape]
    return list(accumulate(sides, plus, initial=STILL))


def _four(first: Step, second: Step) -> list[Step]:
    """The sides of a parallelogram."""
    return [first, second, (-first[0], -first[1]), (-second[0], -second[1])]


def _along(corners: list[Step], count: int, rng: np.random.Generator) -> list[Step]:
    """Every corner, and enough points between them."""
    track = [
        (_PARTS * x + part * (to_x - x), _PARTS * y + part * (to_y - y))
        for (x, y), (to_x, to_y) in pairwise(corners)
        for part in range(_PARTS)
    ]
    track.append((_PARTS * corners[-1][0], _PARTS * corners[-1][1]))
    corners_first = sorted(shuffled(range(len(track)), rng), key=lambda index: index % _PARTS > 0)
    return [track[index] for index in sorted(corners_first[:count])]


def _circle(count: int, rng: np.random.Generator) -> list[Step]:
    """Spread evenly, so that it looks like one too."""
    rim = sorted(one_of(_CIRCLES, rng), key=lambda point: np.arctan2(*point))
    return [rim[index * len(rim) // (count - 1) % len(rim)] for index in range(count)]
