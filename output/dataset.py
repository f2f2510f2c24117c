"""Read a finished dataset, a batch at a time."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property

import pyarrow as pa
import pyarrow.parquet as pq

from roomspace.core.errors import BadInput, unknown
from roomspace.core.reading import PathLike
from roomspace.core.records import Row
from roomspace.output.folder import Folder
from roomspace.output.manifest import MANIFEST, SHARD_PATH, Manifest, table_of
from roomspace.output.schemas.columns import first_version, question_schema
from roomspace.output.schemas.conformance import cell_faults, column_faults
from roomspace.output.schemas.frames import FRAMES, FRAMES_TABLE
from roomspace.output.schemas.scenes import SCENES
from roomspace.output.schemas.scenes import SCENES_TABLE as SCENES_TABLE

FIXED_SCHEMAS = {SCENES_TABLE: SCENES, FRAMES_TABLE: FRAMES}
"""The tables that hold no questions."""
_ANY_QUESTIONS = question_schema(())
MAX_GROUP_BYTES = 1 << 30
_BATCH_ROWS = 512
_DAMAGE = (pa.ArrowException, OSError, ValueError)


@dataclass(frozen=True, repr=False)
class Dataset:
    """A dataset's tables. Nothing is read until it is asked for."""

    folder: Folder
    manifest: Manifest
    expected: Mapping[str, pa.Schema] = field(default_factory=dict, compare=False)
    """The columns that a question table must have, where more are known than the common ones."""
    checked: set[str] = field(default_factory=set, compare=False)
    """The files that are known to match their checksums."""
    _schemas: dict[str, pa.Schema] = field(default_factory=dict, init=False, compare=False)

    @classmethod
    def open(cls, location: PathLike) -> "Dataset":
        folder = Folder(location)
        manifest = Manifest.read(folder)
        if not manifest.complete:
            raise BadInput(
                f"{folder.name}: the dataset is unfinished; "
                "to finish it, run the command that began it again"
            )
        dataset = cls(folder, manifest)
        if not (dataset.question_tables or SCENES_TABLE in dataset.tables):
            raise BadInput(f"{folder.describe(MANIFEST)}: it lists no files of rooms or questions")
        return dataset

    def __repr__(self) -> str:
        return f"Dataset({self.folder.name!r}, rows={self.manifest.rows})"

    @property
    def location(self) -> str:
        """The absolute path or URL."""
        return self.folder.location

    @cached_property
    def tables(self) -> tuple[str, ...]:
        return self._parts("table")

    @property
    def question_tables(self) -> tuple[str, ...]:
        """Those with rows, the default one first."""
        return tuple(table for table in self.manifest.tables if table in self.tables)

    @cached_property
    def splits(self) -> tuple[str, ...]:
        return self._parts("split")

    @property
    def main_split(self) -> str:
        """The one to use where a single split is needed and none is named."""
        return "test" if "test" in self.splits else self.splits[0]

    def paths(self, table: str, split: str | None = None) -> list[str]:
        """A table's files in order, relative to the dataset."""
        for what, name, known in ("table", table, self.tables), ("split", split, self.splits):
            if name is not None and name not in known:
                raise BadInput(f"{self.folder.name}: {unknown(what, name, known)}")
        return [p[0] for p in self._paths if p["table"] == table and split in (None, p["split"])]

    def schema(self, table: str) -> pa.Schema:
        if table not in self._schemas:
            with parquet_file(self.folder, self.paths(table)[0], self.expected.get(table)) as file:
                self._schemas[table] = file.schema_arrow
        return self._schemas[table]

    def batches(
        self, table: str, columns: Sequence[str] | None = None, split: str | None = None
    ) -> Iterator[pa.RecordBatch]:
        """Arrow record batches, of every column and split unless some are named."""
        paths = map(self._unchanged, self.paths(table, split))
        expected = self.expected.get(table)
        return (b for path in paths for b in read_batches(self.folder, path, columns, expected))

    def rows(
        self, table: str, columns: Sequence[str] | None = None, split: str | None = None
    ) -> Iterator[Row]:
        """A dict for each row. A picture is `{"bytes": ..., "path": None}`."""
        return (row for batch in self.batches(table, columns, split) for row in batch.to_pylist())

    def _unchanged(self, path: str) -> str:
        """A remote file would have to be fetched twice, so there the pages' checksums must do."""
        if self.folder.is_local and path not in self.checked:
            self.folder.refuse_if_changed(path, self.manifest.files[path])
            self.checked.add(path)
        return path

    @cached_property
    def _paths(self) -> list[re.Match[str]]:
        return list(filter(None, map(SHARD_PATH.fullmatch, sorted(self.manifest.files))))

    def _parts(self, part: str) -> tuple[str, ...]:
        return tuple(sorted({path[part] for path in self._paths}))


@contextmanager
def parquet_file(
    folder: Folder, path: str, expected: pa.Schema | None = None
) -> Iterator[pq.ParquetFile]:
    with folder.open(path) as stream:
        try:
            file = pq.ParquetFile(stream, page_checksum_verification=True)
            groups = map(file.metadata.row_group, range(file.num_row_groups))
            if any(group.total_byte_size > MAX_GROUP_BYTES for group in groups):
                limit = f"the limit of {MAX_GROUP_BYTES >> 20} MB"
                raise BadInput(f"{folder.describe(path)}: a row group is larger than {limit}")
            for fault in column_faults(expected or _known_schema(path), file.schema_arrow):
                raise BadInput(f"{folder.describe(path)}: {fault}")
            yield file
        except _DAMAGE as error:
            raise BadInput(
                f"{folder.describe(path)}: the file is damaged; "
                "to make it again, run the command that built it"
            ) from error


def read_batches(
    folder: Folder,
    path: str,
    columns: Sequence[str] | None = None,
    expected: pa.Schema | None = None,
    *,
    exactly: bool = False,
) -> Iterator[pa.RecordBatch]:
    """A column that is newer than the file is left out, unless `exactly` is set."""
    expected = expected or _known_schema(path)
    later = [field.name for field in expected if first_version(field) > 1 and not exactly]
    with parquet_file(folder, path, expected) as file:
        names = file.schema_arrow.names
        for name in columns or ():
            if name not in (*names, *later):
                cause = f"lacks the column {name}" if exactly else unknown("column", name, names)
                raise BadInput(f"{folder.describe(path)}: {cause}")
        wanted = None if columns is None else [c for c in dict.fromkeys(columns) if c in names]
        for group in range(file.num_row_groups):
            for batch in file.iter_batches(_BATCH_ROWS, [group], wanted, use_threads=False):
                batch.validate(full=True)
                for fault in cell_faults(expected, batch):
                    raise BadInput(f"{folder.describe(path)}: {fault}")
                yield batch


def read_rows(
    folder: Folder,
    path: str,
    columns: Sequence[str] | None = None,
    expected: pa.Schema | None = None,
    *,
    exactly: bool = False,
) -> Iterator[Row]:
    batches = read_batches(folder, path, columns, expected, exactly=exactly)
    return (row for batch in batches for row in batch.to_pylist())


def _known_schema(path: str) -> pa.Schema:
    return FIXED_SCHEMAS.get(table_of(path), _ANY_QUESTIONS)
