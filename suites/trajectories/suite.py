"""The suite `trajectories`."""

import re

import pyarrow as pa

from roomspace.core.records import Row
from roomspace.output.schemas.columns import column
from roomspace.replies.final import final_answer
from roomspace.replies.marking import UNPARSED, Mark, mark_choices
from roomspace.suites.points import moves_in
from roomspace.suites.prompts import TEXT_COLUMNS, checked_by
from roomspace.suites.suite import Suite
from roomspace.suites.trajectories.check import read_back
from roomspace.suites.trajectories.generate import Options, items


def mark(row: Row, reply: str) -> Mark:
    if row["choices"]:
        return mark_choices(row, reply)
    # A number here is a distance, as in "east 7", and not a count of moves.
    line = re.sub(r"\d+", " ", final_answer(reply) or "")
    moves = moves_in(line, row["dimensions"])
    return Mark(tuple(moves), float(moves == list(row["answer"]))) if moves else UNPARSED


SUITE = Suite(
    name="trajectories",
    summary="Give the directions, or name the shape, of a list of 2D or 3D coordinates.",
    options=Options,
    columns=(
        *TEXT_COLUMNS,
        column("dimensions", pa.int16(), "2 or 3"),
        column("points", pa.int16(), "How many points are listed"),
    ),
    items=items,
    faults=checked_by(read_back),
    mark=mark,
)
