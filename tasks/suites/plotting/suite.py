"""The suite `plotting`."""

import pyarrow as pa

from roomspace.output.schemas.columns import column
from roomspace.tasks.suites.plotting.check import faults
from roomspace.tasks.suites.plotting.generate import PlottingOptions, items
from roomspace.tasks.suites.plotting.marking import mark
from roomspace.tasks.suites.prompts import TEXT_COLUMNS
from roomspace.tasks.task import Suite

SUITE = Suite(
    name="plotting",
    summary="Put lettered points on a text grid.",
    options=PlottingOptions,
    columns=(
        *TEXT_COLUMNS,
        column("side", pa.int16(), "Cells along a side"),
        column("density", pa.int16(), "The percentage of the cells that was to have a letter"),
        column("points", pa.int16(), "How many letters there are"),
    ),
    generate=items,
    check=faults,
    mark=mark,
)
