"""The suite `blocks`."""

import pyarrow as pa

from roomspace.output.schemas.columns import IMAGE, column
from roomspace.tasks.suites.blocks.check import faults
from roomspace.tasks.suites.blocks.generate import BlocksOptions, items
from roomspace.tasks.suites.blocks.marking import mark
from roomspace.tasks.suites.blocks.picture import PixelBox
from roomspace.tasks.suites.prompts import FACTS, TEXT_COLUMNS
from roomspace.tasks.task import Suite

_BOX = pa.struct([("name", pa.string()), *((side, pa.int32()) for side in PixelBox._fields)])

SUITE = Suite(
    name="blocks",
    summary="Reason about shapes in nested blocks, and say where the story leaves it open.",
    options=BlocksOptions,
    columns=(
        *TEXT_COLUMNS,
        column("facts", FACTS, "What the story says"),
        column("asked", pa.string(), "The direction that the question names, if any"),
        column("quantifier", pa.string(), "In a yes/no question: the, every or at least one"),
        column("blocks", pa.int32(), "How many blocks lie directly on the page"),
        column("depth", pa.int32(), "How deeply blocks are nested; 1 is not at all"),
        column("shapes", pa.int32(), "How many shapes lie directly in each block"),
        column("image", IMAGE, "One arrangement that fits the story"),
        column("boxes", pa.list_(_BOX), "Each thing's extent in pixels, from the lower left"),
    ),
    generate=items,
    check=faults,
    mark=mark,
)
