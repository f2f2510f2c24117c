"""Make trajectory items, answer first."""

from collections.abc import Iterator
from itertools import product
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import Field

from roomspace.core.ranges import Numbers, Words
from roomspace.core.records import Row
from roomspace.core.seeding import Seed, one_of
from roomspace.tasks.options import TaskOptions, among, within
from roomspace.tasks.suites.balancing import balanced_rows
from roomspace.tasks.suites.points import MOVES, moved
from roomspace.tasks.suites.trajectories.shapes import traced
from roomspace.tasks.suites.trajectories.wording import KINDS, SHAPE, SHAPES, row_for


class TrajectoriesOptions(TaskOptions):
    kinds: Annotated[Words, among("kind", KINDS)] = Field(
        KINDS, description=f"The questions: {', '.join(KINDS)}."
    )
    dimensions: Annotated[Numbers, within(2, 3)] = Field((2, 3), description="2, 3 or both.")
    points: Annotated[Numbers, within(7, 13)] = Field(
        (7, 9, 11, 13), description="How many points are listed, from 7 to 13."
    )


class _TrajectoriesSpec(NamedTuple):
    kind: str
    dimensions: int
    points: int
    answer: str
    """The shape, or the first direction."""


def items(options: TrajectoriesOptions, seed: Seed) -> Iterator[Row]:
    groups = [
        [
            _TrajectoriesSpec(kind, dimensions, points, answer)
            for answer in (SHAPES if kind == SHAPE else MOVES[dimensions])
        ]
        for kind, dimensions, points in product(options.kinds, options.dimensions, options.points)
    ]
    return balanced_rows("trajectories", seed, groups, _item)


def _item(spec: _TrajectoriesSpec, rng: np.random.Generator) -> Row:
    if spec.kind == SHAPE:
        points = traced(spec.answer, spec.points, spec.dimensions, rng)
        return row_for(SHAPE, points, [spec.answer])
    steps, moves = MOVES[spec.dimensions], [spec.answer]
    # No direction comes twice running, or it could fairly be named once.
    while len(moves) < spec.points - 1:
        moves.append(one_of([move for move in steps if move != moves[-1]], rng))
    points = [tuple(rng.integers(-20, 21, spec.dimensions).tolist())]
    for move, length in zip(moves, rng.integers(1, 16, len(moves)).tolist(), strict=True):
        points.append(moved(points[-1], tuple(length * part for part in steps[move])))
    return row_for(spec.kind, points, moves)
