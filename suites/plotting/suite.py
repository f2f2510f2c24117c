"""The suite `plotting`."""

import pyarrow as pa

from roomspace.output.schemas.columns import column
from roomspace.suites.plotting.check import faults
from roomspace.suites.plotting.generate import Options, items
from roomspace.suites.plotting.marking import mark
from roomspace.suites.prompts import TEXT_COLUMNS
from roomspace.suites.suite import Suite

SUITE = Suite(
    name="plotting",
    summary="Put lettered points on a text grid.",
    options=Options,
    columns=(
        *TEXT_COLUMNS,
        column("side", pa.int16(), "Cells along a side"),
        column("density", pa.int16(), "The percentage of the cells that was to have a letter"),
        column("points", pa.int16(), "How many letters there are"),
    ),
    items=items,
    faults=faults,
    mark=mark,
)
