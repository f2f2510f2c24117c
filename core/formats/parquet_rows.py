"""A user's Parquet file, as the values that its JSON would hold, and bytes."""

import json
import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from roomspace.core.errors import BadInput, quoted

MAX_GROUP_BYTES = 2 << 30
MAX_GROUP_VALUES = 100_000_000
_BATCH_ROWS = 64  # A row may hold pictures.


def parquet_rows(source: Path | bytes, name: str) -> Iterator[tuple[str, dict[str, Any]]]:
    try:
        with pq.ParquetFile(source if isinstance(source, Path) else pa.py_buffer(source)) as file:
            _check(file, name)
            classes = _class_names(file.schema_arrow)
            batches = file.iter_batches(_BATCH_ROWS, use_threads=False)
            for number, row in enumerate((r for batch in batches for r in batch.to_pylist()), 1):
                row.update({key: names.get(row[key]) for key, names in classes.items()})
                yield f"{name}, row {number}", {key: _plain(cell) for key, cell in row.items()}
    except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
        raise BadInput(f"{name}: the Parquet file is cut off or damaged") from error


def _check(file: pq.ParquetFile, name: str) -> None:
    columns = file.schema_arrow.names
    if len(set(columns)) < len(columns):
        raise BadInput(f"{name}: the column {quoted(max(columns, key=columns.count))} comes twice")
    for group in map(file.metadata.row_group, range(file.num_row_groups)):
        values = sum(group.column(index).num_values for index in range(group.num_columns))
        if group.total_byte_size > MAX_GROUP_BYTES or values > MAX_GROUP_VALUES:
            limits = f"{MAX_GROUP_BYTES >> 30} GB or {MAX_GROUP_VALUES:,} values"
            raise BadInput(f"{name}: a row group is larger than the limit of {limits}")


def _class_names(schema: pa.Schema) -> dict[str, dict[int, str]]:
    """The Hub stores a `ClassLabel` as a number, and its names in the file's metadata."""
    try:
        features = json.loads(schema.metadata[b"huggingface"])["info"]["features"]
        return {
            key: dict(enumerate(features[key]["names"]))
            for key, kind in zip(schema.names, schema.types, strict=True)
            if pa.types.is_integer(kind) and features.get(key, {}).get("_type") == "ClassLabel"
        }
    except (LookupError, TypeError, AttributeError, ValueError):
        return {}


def _plain(value: Any) -> Any:
    match value:
        case dict():  # A struct has every key that any row has, with null for those left out.
            return {key: _plain(member) for key, member in value.items() if member is not None}
        case list() | tuple():
            return [_plain(member) for member in value]
        case float() if math.isnan(value):
            return None
        case None | str() | int() | float() | bytes():
            return value
    return str(value)
