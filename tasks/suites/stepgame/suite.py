"""The suite `stepgame`."""

import pyarrow as pa

from roomspace.output.schemas.columns import column
from roomspace.tasks.suites.links import DISTRACTORS, LINK_COLUMNS
from roomspace.tasks.suites.prompts import checked_by
from roomspace.tasks.suites.stepgame.check import read_back
from roomspace.tasks.suites.stepgame.generate import StepGameOptions, items
from roomspace.tasks.suites.stepgame.marking import mark
from roomspace.tasks.task import Suite

SUITE = Suite(
    name="stepgame",
    summary="Follow a chain of unit steps between agents, clean or with noise.",
    options=StepGameOptions,
    columns=(
        *LINK_COLUMNS,
        column("noise", pa.string(), "The kind of the sentences that are off the chain"),
        DISTRACTORS,
    ),
    generate=items,
    check=checked_by(read_back),
    mark=mark,
)
