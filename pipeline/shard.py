"""One Dask task: a run of rooms, into files."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import repeat

from roomspace.core.records import Row
from roomspace.output.dataset import read_rows
from roomspace.output.folder import Folder
from roomspace.output.manifest import Receipt
from roomspace.output.shards import parquet_bytes, write_files
from roomspace.pipeline.config import BuildConfig, PortableConfig
from roomspace.pipeline.execution.draft import leave_receipt
from roomspace.pipeline.execution.lease import refuse_if_lost
from roomspace.pipeline.execution.processes import side_by_side
from roomspace.pipeline.rooms import Source, room_rows
from roomspace.scenes.scene import Scene

_ROOMS_A_PROCESS = 8  # Fewer are made before another process would have got going.


@dataclass(frozen=True)
class StoredRooms:
    folder: Folder
    checksums: dict[str, str]
    """By path, the files of `scenes` that hold them."""

    def rows(self, ids: range, columns: tuple[str, ...] | None = None) -> Iterator[Row]:
        rows = (row for path in self.checksums for row in read_rows(self.folder, path, columns))
        return (row for row in rows if row["scene_id"] in ids)


@dataclass(frozen=True)
class Shard:
    name: str
    ids: range
    inputs: str = ""
    rooms: tuple[Scene, ...] | StoredRooms | None = None
    """None where they are to be sampled."""

    def sources(self) -> Iterator[Source]:
        if not isinstance(self.rooms, StoredRooms):
            return iter(self.rooms or repeat(None, len(self.ids)))
        for path, checksum in self.rooms.checksums.items():
            self.rooms.folder.refuse_if_changed(path, checksum)
        return self.rooms.rows(self.ids)


def make_shard(
    shard: Shard,
    portable: PortableConfig,
    folder: Folder,
    token: bytes,
    processes: int = 1,
    room_done: Callable[[], None] = lambda: None,
) -> Receipt:
    config = portable.loaded()
    tables: dict[str, list[Row]] = defaultdict(list)
    skips: Counter[str] = Counter()
    notes: Counter[str] = Counter()
    rooms = [partial(_room, config, *room) for room in zip(shard.ids, shard.sources(), strict=True)]
    for made, skipped, noted in side_by_side(rooms, min(processes, len(rooms) // _ROOMS_A_PROCESS)):
        for table, rows in made.items():
            tables[table] += rows
        skips.update(skipped)
        notes.update(noted)
        room_done()

    # `datasets` cannot load a file without rows.
    filled, schemas = {table: rows for table, rows in tables.items() if rows}, config.schemas
    files = {table: parquet_bytes(rows, schemas[table]) for table, rows in filled.items()}
    refuse_if_lost(folder, token)  # On a cluster, a task may outlive its build.
    receipt = Receipt(
        size=len(shard.ids),
        inputs=shard.inputs,
        rows={table: len(rows) for table, rows in filled.items()},
        skips=dict(sorted(skips.items())),
        notes=dict(sorted(notes.items())),
        files=write_files(folder, shard.name, files),
    )
    leave_receipt(folder, shard.name, receipt)
    return receipt


def _room(
    config: BuildConfig, index: int, source: Source
) -> tuple[dict[str, list[Row]], Counter[str], Counter[str]]:
    """Without the sample, whose frames' pixels may be hundreds of megabytes."""
    tables, sample = room_rows(config, index, source)
    return tables, sample.skips, sample.notes
