"""The suite `trajectories`."""

import pyarrow as pa

from roomspace.core.records import Row
from roomspace.output.schemas.columns import column
from roomspace.tasks.answers.final import final_answer
from roomspace.tasks.answers.marking import Mark, mark_answer
from roomspace.tasks.suites.moves import mark_moves, moves_in
from roomspace.tasks.suites.points import MOVES
from roomspace.tasks.suites.prompts import TEXT_COLUMNS, checked_by
from roomspace.tasks.suites.trajectories.check import read_back
from roomspace.tasks.suites.trajectories.generate import TrajectoriesOptions, items
from roomspace.tasks.task import Suite


def mark(row: Row, reply: str) -> Mark:
    if row["choices"]:
        return mark_answer(row, reply)
    moves = MOVES[row["dimensions"]]
    said = moves_in(final_answer(reply) or "", moves, counts=False)
    return mark_moves(said, moves, row["answer"])


SUITE = Suite(
    name="trajectories",
    summary="Give the directions, or name the shape, of a list of 2D or 3D coordinates.",
    options=TrajectoriesOptions,
    columns=(
        *TEXT_COLUMNS,
        column("dimensions", pa.int16(), "2 or 3"),
        column("points", pa.int16(), "How many points are listed"),
    ),
    generate=items,
    check=checked_by(read_back),
    mark=mark,
)
