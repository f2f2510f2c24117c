"""Make plotting items: draw the grid, then say where its letters are."""

from collections.abc import Iterator
from itertools import product
from string import ascii_uppercase
from typing import Annotated

import numpy as np
from pydantic import Field

from roomspace.core.ranges import Numbers, Words
from roomspace.core.records import Row
from roomspace.core.seeding import Seed, shuffled
from roomspace.tasks.options import TaskOptions, among, within
from roomspace.tasks.suites.balancing import balanced_rows
from roomspace.tasks.suites.plotting.wording import EMPTY, FRAMES, MAX_SIDE, point_count, row_for


class PlottingOptions(TaskOptions):
    sides: Annotated[Numbers, within(2, MAX_SIDE)] = Field(
        tuple(range(2, MAX_SIDE + 1)), description=f"Cells along a side, from 2 to {MAX_SIDE}."
    )
    density: Annotated[Numbers, within(1, 25)] = Field(
        (5, 10, 15, 20, 25), description="The percentages of cells with a letter, from 1 to 25."
    )
    frames: Annotated[Words, among("frame", tuple(FRAMES))] = Field(
        tuple(FRAMES), description="Places as rows from the top, or on axes from the bottom."
    )


def items(options: PlottingOptions, seed: Seed) -> Iterator[Row]:
    levels = product(options.frames, options.sides, options.density)
    return balanced_rows("plotting", seed, ([level] for level in levels), _item)


def _item(spec: tuple[str, int, int], rng: np.random.Generator) -> Row:
    frame, side, percent = spec
    letters = shuffled(ascii_uppercase, rng)[: point_count(side, percent)]
    cells = shuffled(letters + [EMPTY] * (side * side - len(letters)), rng)
    grid = [cells[start : start + side] for start in range(0, len(cells), side)]
    places = {
        letter: (down + 1, across + 1) if frame == "rows" else (across, side - 1 - down)
        for down, line in enumerate(grid)
        for across, letter in enumerate(line)
        if letter != EMPTY
    }
    return row_for(frame, places, grid) | {"density": percent}
