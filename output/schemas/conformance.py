"""Whether a file holds what its table should, so that no reader meets a surprise."""

from collections.abc import Collection, Iterator

import pyarrow as pa
import pyarrow.compute as pc

from roomspace.output.schemas.columns import first_version, is_added, optional_parts


def column_faults(expected: pa.Schema, found: pa.Schema) -> Iterator[str]:
    """A column that a later version added may be absent."""
    for field in expected:
        if field.name not in found.names and first_version(field) > 1:
            continue
        if found.names.count(field.name) != 1:
            yield f"lacks the column {field.name}, or has it twice"
        elif not _conforms(field.type, found.field(field.name).type):
            yield f"the column {field.name} is of the wrong type"


def _conforms(expected: pa.DataType, found: pa.DataType) -> bool:
    if pa.types.is_list(expected) and pa.types.is_list(found):
        return _conforms(expected.value_type, found.value_type)
    if pa.types.is_struct(expected) and found != expected:
        expected = pa.struct([field for field in expected if not is_added(field)])
    return bool(found == expected)


def cell_faults(expected: pa.Schema, batch: pa.RecordBatch) -> Iterator[str]:
    for field in expected:
        if field.name in batch.schema.names:
            yield from _faults_in(field.name, batch[field.name], optional_parts(field))


def _faults_in(name: str, values: pa.Array, optional: Collection[str]) -> Iterator[str]:
    if values.null_count and name not in optional:
        yield f"the column {name} has an empty cell"
    if pa.types.is_list(values.type):
        members = values.flatten()
        if members.null_count:
            yield f"the column {name} has an empty cell"
        yield from _faults_in(name, members, optional)
    elif pa.types.is_struct(values.type):
        present = values.drop_null() if values.null_count else values
        for field, members in zip(values.type, present.flatten(), strict=True):
            yield from _faults_in(f"{name}.{field.name}", members, optional)
    elif pa.types.is_floating(values.type) and pc.all(pc.is_finite(values)).as_py() is False:
        yield f"the column {name} has a number that is not finite"
