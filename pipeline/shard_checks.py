"""One Dask task of `verify`: every file and row of one shard."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

import pyarrow as pa

from roomspace.core.errors import BadInput
from roomspace.core.records import Row
from roomspace.core.seeding import Seed
from roomspace.output.dataset import FIXED_SCHEMAS, SCENES_TABLE, read_rows
from roomspace.output.folder import Folder
from roomspace.output.manifest import Receipt, TableRecord, shard_path, split_of, table_of
from roomspace.output.schemas.columns import TASK, first_version, pictures_of
from roomspace.output.schemas.frames import FRAMES_TABLE
from roomspace.pipeline.config import BuildConfig, PortableConfig
from roomspace.pipeline.rooms import sample_of
from roomspace.pipeline.scene_checks import add_frames, sample_faults, shown_faults
from roomspace.tasks.registry import find_task


class Fault(NamedTuple):
    id: str
    """A row's id, or a file's path."""
    cause: str


@dataclass
class Findings:
    rows: dict[str, int] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)

    def collect(self, where: str, check: Callable[[], Iterable[tuple[str, str]]]) -> None:
        """Rows come from outside, so whatever they make a check raise is their fault."""
        try:
            for place, cause in check():
                self.faults.append(Fault(str(place), cause))
        except Exception as error:
            self.faults.append(Fault(where, f"cannot be checked ({type(error).__name__}: {error})"))


@dataclass(frozen=True)
class StoredShard:
    folder: Folder
    name: str
    receipt: Receipt
    """With the checksums of the manifest's `files`."""
    first: int
    """The index of its first room."""
    format_version: int
    tables: dict[str, TableRecord]


def check_items(shard: StoredShard) -> Findings:
    """For a suite or an import."""
    findings = Findings()

    def faults(row: Row, record: TableRecord) -> Iterator[tuple[str, str]]:
        task = _task(record)
        causes = task.check(task.in_current_words(row, record.version))
        return ((row["id"], cause) for cause in (*_row_faults(row, record), *causes))

    for table, rows in _read(shard, findings).items():
        for row in rows:
            findings.collect(str(row["id"]), partial(faults, row, shard.tables[table]))
    return findings


def check_rooms(shard: StoredShard, portable: PortableConfig) -> Findings:
    findings, config = Findings(), portable.loaded()
    tables = _read(shard, findings)
    whole = len(tables) == len(shard.receipt.files)  # Or the file is the fault, and not each room.
    scenes = tables.pop(SCENES_TABLE, None)
    if scenes is None or [row["scene_id"] for row in scenes] != [
        *range(shard.first, shard.first + min(shard.receipt.size, len(scenes) + 1))
    ]:
        cause = "lacks its rooms, or has them out of order, so the shard's questions went unchecked"
        findings.faults.append(Fault(shard_path(SCENES_TABLE, shard.name), cause))
        return findings

    by_room: dict[int, dict[str, list[Row]]] = {
        row["scene_id"]: defaultdict(list) for row in scenes
    }
    for table, rows in tables.items():
        for row in rows:
            if row["scene_id"] in by_room:
                by_room[row["scene_id"]][table].append(row)
            else:
                name = str(row.get("id") or row.get("frame_id"))
                findings.faults.append(Fault(name, "its room is not in its shard"))
    for room in scenes:
        seed = Seed(config.seed, split_of(shard.name), room["scene_id"])
        check = partial(_room_faults, room, by_room[seed.index], seed, config, shard, whole)
        findings.collect(seed.row_id(), check)
    return findings


def _room_faults(
    room: Row,
    tables: dict[str, list[Row]],
    seed: Seed,
    config: BuildConfig,
    shard: StoredShard,
    whole: bool,
) -> Iterator[tuple[str, str]]:
    sample = sample_of(config, seed, room)
    yield from ((seed.row_id(), cause) for cause in sample_faults(sample))
    yield from add_frames(sample, frames := tables.pop(FRAMES_TABLE, []))
    questions = [(row, shard.tables[table]) for table, rows in tables.items() for row in rows]
    for row_id, count in Counter(row["id"] for row, _ in questions).items():
        if count > 1:
            yield row_id, "its id repeats"
        if not str(row_id).startswith(f"{seed.row_id()}/"):
            yield row_id, "its id does not name its seed, split and room"
    for row, record in questions:
        causes = *_row_faults(row, record), *shown_faults(row, sample)
        yield from ((row["id"], cause) for cause in causes)
    if whole:
        listed = {name for row, _ in questions for name in row.get("frame_ids", ())}
        for name in {frame["frame_id"] for frame in frames} - listed:
            yield name, "no question shows this frame"
    for task, options in config.part_of(seed.index).chosen:
        if whole or task.name in tables:
            yield from task.faults(
                tables[task.name], sample, options, shard.tables[task.name].version
            )


def _row_faults(row: Row, record: TableRecord) -> Iterator[str]:
    if row["choices"] and not set(row["answer"]) <= set(row["choices"]):
        yield "its answer is not among its choices"
    if row.get(TASK.name, record.task) != record.task:
        yield "its task is not its table's"


def _task(record: TableRecord) -> Any:
    return find_task(record.task)


def _read(shard: StoredShard, findings: Findings) -> dict[str, list[Row]]:
    """The rows of each of the shard's files that can be read as its table."""
    tables, pictures = {}, dict[bytes, bytes]()
    for path, checksum in shard.receipt.files.items():
        table = table_of(path)
        try:
            with shard.folder.fetched(path) as folder:
                if (found := folder.checksum(path)) is None:
                    raise BadInput("is missing")
                if found != checksum:
                    findings.faults.append(Fault(path, "does not match its checksum"))
                rows = _table_rows(shard, folder, path)
                tables[table] = [_sharing_pictures(row, pictures) for row in rows]
        except BadInput as error:
            cause = str(error).removeprefix(f"{shard.folder.describe(path)}: ")
            findings.faults.append(Fault(path, cause))
        else:
            findings.rows[table] = count = len(tables[table])
            if count != (stated := shard.receipt.rows.get(table)):
                findings.faults.append(Fault(path, f"has {count} rows; the manifest says {stated}"))
    return tables


def _table_rows(shard: StoredShard, folder: Folder, path: str) -> Iterator[Row]:
    table = table_of(path)
    if path != shard_path(table, shard.name) or table not in shard.tables | FIXED_SCHEMAS:
        raise BadInput("belongs to no table of this dataset")
    schema = _written_schema(shard, table)
    # A suite's own check says what is wrong with each of its cells.
    held_to = schema if "scene_id" in schema.names else None
    return read_rows(folder, path, schema.names, held_to, exactly=True)


def _sharing_pictures(row: Row, known: dict[bytes, bytes]) -> Row:
    """A dozen rows may show the same hundreds of pictures, which are then held once."""
    for cell in pictures_of(row):
        cell["bytes"] = known.setdefault(cell["bytes"], cell["bytes"])
    return row


def _written_schema(shard: StoredShard, table: str) -> pa.Schema:
    """The columns that the table had in the version that wrote it."""
    record = shard.tables.get(table)
    schema = _task(record).schema if record else FIXED_SCHEMAS[table]
    return pa.schema(
        column
        for column in schema
        if first_version(column)
        <= (record.version if record and column != TASK else shard.format_version)
    )
