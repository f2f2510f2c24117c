"""The suite `rcc8`."""

import pyarrow as pa

from roomspace.output.schemas.columns import STRINGS, column
from roomspace.tasks.suites.prompts import TEXT_COLUMNS, checked_by
from roomspace.tasks.suites.rcc8.check import read_back
from roomspace.tasks.suites.rcc8.generate import Rcc8Options, items
from roomspace.tasks.suites.rcc8.marking import mark
from roomspace.tasks.task import Suite

SUITE = Suite(
    name="rcc8",
    summary="Compose relations between regions, and say which can follow which.",
    options=Rcc8Options,
    columns=(
        *TEXT_COLUMNS,
        column("names", pa.string(), "Whether the relations' names are real or anonymous"),
        column("hops", pa.int16(), "How many relations the story gives"),
        column("chain", STRINGS, "Those relations, by their real names"),
        column("real_names", STRINGS, "The real name of each choice"),
        column("possible", STRINGS, "Every possible relation, by its real name"),
    ),
    generate=items,
    check=checked_by(read_back),
    mark=mark,
)
