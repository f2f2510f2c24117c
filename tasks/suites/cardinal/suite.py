"""The suite `cardinal`."""

import pyarrow as pa

from roomspace.output.schemas.columns import column
from roomspace.tasks.suites.cardinal.check import read_back
from roomspace.tasks.suites.cardinal.generate import CardinalOptions, items
from roomspace.tasks.suites.prompts import TEXT_COLUMNS, checked_by
from roomspace.tasks.task import Suite

SUITE = Suite(
    name="cardinal",
    summary="Give the compass direction of a lake, a road or the sea from someone passing it.",
    options=CardinalOptions,
    columns=(
        *TEXT_COLUMNS,
        column("template", pa.string(), "Cohn and Blackwell's T1 to T6, or `new`"),
        column("cue", pa.string(), "Which of `side` and `hand` the story tells"),
        column("turns", pa.int16(), "How often the traveller turns round"),
        column("locomotion", pa.string(), "The verb of motion"),
        column("person", pa.string(), "The traveller's pronoun"),
        column("hand", pa.string(), "The hand that the landmark is on, before any turn"),
        column("heading", pa.string(), "The direction of travel, before any turn"),
        column("side", pa.string(), "The side of the setting that the traveller is on"),
    ),
    generate=items,
    check=checked_by(read_back),
)
