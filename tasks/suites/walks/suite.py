"""The suite `walks`."""

import pyarrow as pa

from roomspace.output.schemas.columns import column
from roomspace.tasks.suites.prompts import TEXT_COLUMNS, checked_by
from roomspace.tasks.suites.walks.check import read_back
from roomspace.tasks.suites.walks.generate import WalksOptions, items
from roomspace.tasks.task import Suite

SUITE = Suite(
    name="walks",
    summary="Say where a walk on a map closes its loop, or name relatives in a tree.",
    options=WalksOptions,
    columns=(
        *TEXT_COLUMNS,
        column("things", pa.int16(), "How many places are seen, or how many nodes the tree has"),
        column("moves", pa.int16(), "The length of the whole walk; null for a tree"),
        column("hops", pa.int16(), "Moves round the loop, or links from the subject to a relative"),
        column("kinship", pa.string(), "The relation asked for; null for a walk"),
    ),
    generate=items,
    check=checked_by(read_back),
)
