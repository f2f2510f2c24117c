"""Make trajectory items, answer first."""

from collections.abc import Iterator
from itertools import product
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import Field

from roomspace.core.ranges import Numbers, Words
from roomspace.core.records import Row
from roomspace.core.seeding import Seed
from roomspace.tasks.options import TaskOptions, among, within
from roomspace.tasks.suites.dealing import dealt, one_of
from roomspace.tasks.suites.points import MOVES, moved
from roomspace.tasks.suites.trajectories.shapes import traced
from roomspace.tasks.suites.trajectories.wording import KINDS, SHAPE, SHAPES, row_for


class Options(TaskOptions):
    kinds: Annotated[Words, among("kind", KINDS)] = Field(
        KINDS, description=f"The questions: {', '.join(KINDS)}."
    )
    dimensions: Annotated[Numbers, within(2, 3)] = Field((2, 3), description="2, 3 or both.")
    points: Annotated[Numbers, within(7, 13)] = Field(
        (7, 9, 11, 13), description="How many points are listed, from 7 to 13."
    )


class _Order(NamedTuple):
    kind: str
    dimensions: int
    points: int
    answer: str
    """The shape, or the first direction."""


def items(options: Options, seed: Seed) -> Iterator[Row]:
    hands = [
        [
            _Order(kind, dimensions, points, answer)
            for answer in (SHAPES if kind == SHAPE else MOVES[dimensions])
        ]
        for kind, dimensions, points in product(options.kinds, options.dimensions, options.points)
    ]
    return dealt("trajectories", seed, hands, _item)


def _item(order: _Order, rng: np.random.Generator) -> Row:
    if order.kind == SHAPE:
        points = traced(order.answer, order.points, order.dimensions, rng)
        return row_for(SHAPE, points, [order.answer])
    steps, moves = MOVES[order.dimensions], [order.answer]
    # No direction comes twice running, or it could fairly be named once.
    while len(moves) < order.points - 1:
        moves.append(one_of([move for move in steps if move != moves[-1]], rng))
    points = [tuple(rng.integers(-20, 21, order.dimensions).tolist())]
    for move, length in zip(moves, rng.integers(1, 16, len(moves)).tolist(), strict=True):
        points.append(moved(points[-1], tuple(length * part for part in steps[move])))
    return row_for(order.kind, points, moves)
