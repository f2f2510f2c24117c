"""Whether a file holds what its table should, so that no reader meets a surprise."""

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc

from roomspace.output.schemas.columns import question_schema
from roomspace.output.schemas.scenes import ADDED_LATER
from roomspace.output.schemas.tables import ROOM_TABLES
from roomspace.output.schemas.views import VIEWS

_ANY_QUESTIONS = question_schema(())
_PICTURES = [view + part for view in VIEWS for part in ("", "_mask", "_camera", "_depth")]
_MAY_BE_NULL = {
    "house", "house_id", "objects.parent", "openings.asset_id",
    *_PICTURES, *(f"{name}.path" for name in ("image", *_PICTURES)),
    "d", "p", "hops", "asked", "changed", "witness.relation", "refutation.relation",
}  # fmt: skip


def column_faults(table: str, found: pa.Schema) -> Iterator[str]:
    for field in ROOM_TABLES.get(table, _ANY_QUESTIONS):
        if field.name in ADDED_LATER and field.name not in found.names:
            continue
        if found.names.count(field.name) != 1:
            yield f"lacks the column {field.name}, or has it twice"
        elif found.field(field.name).type != field.type:
            yield f"the column {field.name} is of the wrong type"


def cell_faults(table: str, batch: pa.RecordBatch) -> Iterator[str]:
    for name in ROOM_TABLES.get(table, _ANY_QUESTIONS).names:
        if name in batch.schema.names:
            yield from _faults_in(name, batch[name])


def _faults_in(name: str, values: pa.Array) -> Iterator[str]:
    if values.null_count and name not in _MAY_BE_NULL:
        yield f"the column {name} has an empty cell"
    if pa.types.is_list(values.type):
        members = values.flatten()
        if members.null_count:
            yield f"the column {name} has an empty cell"
        yield from _faults_in(name, members)
    elif pa.types.is_struct(values.type):
        present = values.drop_null() if values.null_count else values
        for field, members in zip(values.type, present.flatten(), strict=True):
            yield from _faults_in(f"{name}.{field.name}", members)
    elif pa.types.is_floating(values.type) and pc.all(pc.is_finite(values)).as_py() is False:
        yield f"the column {name} has a number that is not finite"
