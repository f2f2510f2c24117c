"""The suite `routes`."""

import pyarrow as pa

from roomspace.output.schemas.columns import column
from roomspace.tasks.suites.prompts import TEXT_COLUMNS
from roomspace.tasks.suites.routes.check import faults
from roomspace.tasks.suites.routes.drawing import draw
from roomspace.tasks.suites.routes.generate import RoutesOptions, items
from roomspace.tasks.suites.routes.marking import mark
from roomspace.tasks.task import Suite

_CELL = pa.list_(pa.int16())

SUITE = Suite(
    name="routes",
    summary="Find a shortest path past the obstacles of a 2D or 3D grid.",
    options=RoutesOptions,
    columns=(
        *TEXT_COLUMNS,
        column("side", pa.int16(), "Cells along a side"),
        column("obstacle_percent", pa.int16(), "The share of the cells that was to be blocked"),
        column("start", _CELL, "The first cell"),
        column("goal", _CELL, "The last cell"),
        column("blocked", pa.list_(_CELL), "The obstacles"),
        column("length", pa.int16(), "Moves in a shortest path"),
        column("detour", pa.int16(), "How many of those moves the obstacles add"),
    ),
    generate=items,
    check=faults,
    mark=mark,
    draw=draw,
)
