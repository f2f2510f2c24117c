"""Write docs/columns.md from the schemas.

Usage: python docs/generate/columns.py
"""

from collections.abc import Iterable, Iterator
from pathlib import Path

import pyarrow as pa

from roomspace.output.dataset import FIXED_SCHEMAS
from roomspace.output.schemas.columns import markdown_table, question_schema
from roomspace.tasks.question import QUESTION_COLUMNS
from roomspace.tasks.registry import tasks_of
from roomspace.tasks.room_task import RoomTask
from roomspace.tasks.task import Published, Suite

PAGE = Path(__file__).parents[1] / "columns.md"
COMMON = question_schema([])
OPENING = """\
# Columns

<!-- Written by docs/generate/columns.py. Edit that, and run it again. -->

This page lists the columns of each table of a [dataset](datasets.md). A table of questions has \
those of the first section as well as its own. A *code* is the short name of a relation, from \
[Calculi](calculi.md). `fr` and `yn` are [find-relation and yes/no](questions.md) rows. A *bare* \
story or question is one without the rest of the prompt."""


def section(title: str, fields: Iterable[pa.Field]) -> Iterator[str]:
    if own := [field for field in fields if field.name not in COMMON.names]:
        yield f"## {title}\n\n{markdown_table(own)}"


def page() -> str:
    parts = [OPENING, f"## Every question table\n\n{markdown_table(COMMON)}"]
    for name, schema in FIXED_SCHEMAS.items():
        parts += section(f"`{name}`", schema)
    parts += section("`multiview`, `joint`, `tour` and plug-in tasks", QUESTION_COLUMNS)
    for task in tasks_of(RoomTask).values():
        parts += section(f"`{task.name}`", task.columns)
    for suite in tasks_of(Suite).values():
        parts += section(f"The suite `{suite.name}`", suite.columns)
    for source in tasks_of(Published).values():
        parts += section(f"The import `{source.name}`", source.columns)
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
