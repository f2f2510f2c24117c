"""One task of `verify`: every row of one shard."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple, get_args

import pyarrow as pa

from roomspace.calculi.plugins import Plugin
from roomspace.core.errors import BadInput
from roomspace.core.records import Row
from roomspace.core.seeding import Seed
from roomspace.output.dataset import SCENES_TABLE, VISUAL_TABLE, parquet_file, read_rows
from roomspace.output.folder import Folder
from roomspace.output.manifest import Origin, Receipt, shard_path, split_of
from roomspace.output.schemas.columns import question_schema
from roomspace.output.schemas.scenes import ADDED_LATER
from roomspace.output.schemas.tables import ROOM_TABLES
from roomspace.output.schemas.views import VIEWS, decode_views
from roomspace.pipeline.config import BuildConfig
from roomspace.pipeline.picture_checks import picture_faults
from roomspace.pipeline.shard import on_this_worker
from roomspace.scenes.scene import Placement, RoomType, Scene
from roomspace.tasks.pictures.visual.asking import ask_visual
from roomspace.tasks.pictures.visual.checking import visual_faults
from roomspace.tasks.stories.checking import text_faults
from roomspace.tasks.stories.text import ask_text
from roomspace.tasks.suites.registry import PUBLISHED, SUITES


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


def check_rooms(
    folder: Folder,
    config: BuildConfig,
    plugins: tuple[Plugin, ...],
    shard: str,
    receipt: Receipt,
    first: int,
) -> Findings:
    findings = Findings()
    tables = _read(folder, shard, receipt, ROOM_TABLES, findings)
    whole = len(tables) == len(receipt.files)  # Or the file is the fault, and not each room.
    scenes = tables.pop(SCENES_TABLE, None)
    if scenes is None or [row["scene_id"] for row in scenes] != [
        *range(first, first + min(receipt.size, len(scenes) + 1))
    ]:
        cause = "lacks its rooms, or has them out of order, so the shard's questions went unchecked"
        findings.faults.append(Fault(shard_path(SCENES_TABLE, shard), cause))
        return findings

    by_room: dict[int, dict[str, list[Row]]] = {
        row["scene_id"]: defaultdict(list) for row in scenes
    }
    for table, rows in tables.items():
        for row in rows:
            if row["scene_id"] in by_room:
                by_room[row["scene_id"]][table].append(row)
            else:
                findings.faults.append(Fault(str(row["id"]), "its room is not in its shard"))
    with on_this_worker(plugins):
        for room in scenes:
            seed = Seed(config.seed, split_of(shard), room["scene_id"])
            check = partial(_room_faults, room, by_room[seed.index], seed, config, whole)
            findings.collect(seed.row_id(), check)
    return findings


def check_questions(
    folder: Folder, origin: Origin, table: str, shard: str, receipt: Receipt, first: int
) -> Findings:
    findings, suite = Findings(), SUITES[table] if origin == "suite" else None
    schema = question_schema((suite or PUBLISHED[table]).columns)

    def faults(row: Row) -> Iterator[tuple[str, str]]:
        if row["choices"] and not set(row["answer"]) <= set(row["choices"]):
            yield row["id"], "its answer is not among its choices"
        if suite:
            yield from ((row["id"], cause) for cause in suite.faults(row))

    for row in _read(folder, shard, receipt, {table: schema}, findings).get(table, ()):
        findings.collect(str(row["id"]), partial(faults, row))
    return findings


def _room_faults(
    room: Row, tables: dict[str, list[Row]], seed: Seed, config: BuildConfig, whole: bool
) -> Iterator[tuple[str, str]]:
    scene, pictures = Scene.from_row(room), decode_views(room)
    yield from ((seed.row_id(), cause) for cause in _scene_faults(scene))
    if len(pictures) != (0 if config.renderer == "none" else len(VIEWS)):
        yield seed.row_id(), f"its pictures do not go with --renderer {config.renderer}"
    yield from ((seed.row_id(), cause) for cause in picture_faults(scene, pictures))
    # Few rooms have no questions, so asking those again costs little.
    if whole and "text" not in tables and ask_text(scene, seed, config).rows["text"]:
        yield seed.row_id(), "its rows in text are missing"
    unseen = whole and config.visual and VISUAL_TABLE not in tables
    if unseen and ask_visual(scene, pictures, seed):
        yield seed.row_id(), f"its rows in {VISUAL_TABLE} are missing"

    for row_id, count in Counter(row["id"] for rows in tables.values() for row in rows).items():
        if count > 1:
            yield row_id, "its id repeats"
        if not str(row_id).startswith(f"{seed.row_id()}/"):
            yield row_id, "its id does not name its seed, split and room"
    for table, rows in tables.items():
        if table != VISUAL_TABLE:
            yield from text_faults(table, rows, scene, config)
            continue
        yield from visual_faults(rows, scene, pictures)
        for row in rows:
            if row["view"] not in pictures or row["image"] != room[row["view"]]:
                yield row["id"], "its image is not its room's picture"


def _scene_faults(scene: Scene) -> Iterator[str]:
    ids = [thing.id for thing in scene.objects]
    if ids != list(range(1, len(ids) + 1)):
        yield "its objects' ids do not count from 1"
    if len({thing.name for thing in scene.objects}) < len(ids):
        yield "two of its objects have one name"
    if not {thing.parent for thing in scene.objects} <= {None, *ids}:
        yield "an object stands on one that is not there"
    if not {thing.placement for thing in scene.objects} <= set(get_args(Placement)):
        yield "an object has an unknown placement"
    if (
        scene.room_type not in get_args(RoomType)
        or min(scene.width, scene.depth, scene.height) <= 0
    ):
        yield "its type or size is not that of a room"


def _read(
    folder: Folder, shard: str, receipt: Receipt, schemas: dict[str, pa.Schema], findings: Findings
) -> dict[str, list[Row]]:
    """The rows of each of the shard's files that can be read as its table."""
    tables = {}
    known = {shard_path(table, shard): table for table in schemas}
    for path in receipt.files:
        try:
            table = known[path]
            tables[table] = _rows(folder, path, schemas[table])
        except KeyError:
            findings.faults.append(Fault(path, "belongs to no table of this dataset"))
        except BadInput as error:
            cause = str(error).removeprefix(f"{folder.describe(path)}: ")
            findings.faults.append(Fault(path, cause))
        else:
            findings.rows[table] = count = len(tables[table])
            if count != (stated := receipt.rows.get(table)):
                findings.faults.append(Fault(path, f"has {count} rows; the manifest says {stated}"))
    return tables


def _rows(folder: Folder, path: str, schema: pa.Schema) -> list[Row]:
    with parquet_file(folder, path) as file:
        if missing := set(schema.names) - set(file.schema_arrow.names) - ADDED_LATER:
            raise BadInput(f"lacks the column {min(missing)}")
    return list(read_rows(folder, path, schema.names))
