"""Rows into Parquet files."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from roomspace.core.records import Row
from roomspace.output.folder import Folder
from roomspace.output.manifest import shard_path
from roomspace.output.schemas.columns import picture_column_names, pictures_of

# The Hub's viewer wants small row groups where there are pictures.
_PICTURE_GROUP_ROWS = 100
_PLAIN_GROUP_ROWS = 5000
_GROUP_PICTURES = 1000  # A reader holds each picture once for every row that shows it.
# Large enough that a picture which many rows repeat is stored once.
_DICTIONARY_BYTES = 1 << 28


def parquet_bytes(rows: Sequence[Row], schema: pa.Schema) -> bytes:
    sink = pa.BufferOutputStream()
    write_parquet(rows, schema, sink)
    return bytes(sink.getvalue().to_pybytes())


def write_parquet(rows: Iterable[Row], schema: pa.Schema, sink: Path | pa.NativeFile) -> None:
    limit = _PICTURE_GROUP_ROWS if picture_column_names(schema) else _PLAIN_GROUP_ROWS
    with pq.ParquetWriter(
        sink,
        schema,
        compression="zstd",
        write_statistics=[field.name for field in schema if _is_filtered_by(field)],
        dictionary_pagesize_limit=_DICTIONARY_BYTES,
        write_page_index=True,
        write_page_checksum=True,
    ) as writer:
        for group in _row_groups(rows, limit):
            writer.write_table(pa.Table.from_pylist(group, schema))


def _is_filtered_by(field: pa.Field) -> bool:
    """Statistics let a reader skip row groups. Those of a picture or a prompt only take room."""
    return pa.types.is_primitive(field.type) or field.name in ("kind", "question_type")


def _row_groups(rows: Iterable[Row], limit: int) -> Iterator[list[Row]]:
    """Cut between rooms, so that the rows which share a picture share a dictionary.

    A room whose own rows show more pictures than a group may hold is cut too.
    """
    group: list[Row] = []
    pictures = 0
    for _, room in groupby(rows, key=lambda row: row.get("scene_id", object())):
        shown = [(row, len(pictures_of(row))) for row in room]
        full = len(group) >= limit or pictures + sum(n for _, n in shown) > _GROUP_PICTURES
        for row, count in shown:
            if group and (full or pictures >= _GROUP_PICTURES):
                yield group
                group, pictures = [], 0
            group.append(row)
            pictures, full = pictures + count, False
    yield group


def write_files(folder: Folder, shard: str, tables: Mapping[str, bytes]) -> dict[str, str]:
    """Write one shard's file of each table, and return each path's SHA-256."""
    checksums = {}
    for table, data in tables.items():
        folder.write(shard_path(table, shard), data)
        checksums[shard_path(table, shard)] = hashlib.sha256(data).hexdigest()
    return checksums
