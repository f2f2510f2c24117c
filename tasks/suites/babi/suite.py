"""The suites `babi17` and `babi19`."""

import pyarrow as pa

from roomspace.output.schemas.columns import column
from roomspace.tasks.suites.babi.check import read_back_path, read_back_position
from roomspace.tasks.suites.babi.generate import BabiOptions, paths, positions
from roomspace.tasks.suites.babi.marking import mark_route
from roomspace.tasks.suites.links import DISTRACTORS, LINK_COLUMNS
from roomspace.tasks.suites.prompts import checked_by
from roomspace.tasks.task import Suite

DIRECTIONS = column("directions", pa.int32(), "4, or 8 where diagonals may occur")

POSITIONS = Suite(
    name="babi17",
    summary="Say whether one shape lies in a given direction from another.",
    options=BabiOptions,
    columns=(
        *LINK_COLUMNS,
        DIRECTIONS,
        DISTRACTORS,
        column("asked", pa.string(), "The direction that the question names"),
    ),
    generate=positions,
    check=checked_by(read_back_position),
)
PATHS = Suite(
    name="babi19",
    summary="Give the moves of the one shortest route between two places.",
    options=BabiOptions,
    columns=(*LINK_COLUMNS, DIRECTIONS, DISTRACTORS),
    generate=paths,
    check=checked_by(read_back_path),
    mark=mark_route,
)
