"""One task: a run of rooms through every stage, into files."""

import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice

from roomspace.calculi.plugins import Plugin, load_source
from roomspace.core.errors import BadInput
from roomspace.core.records import Row
from roomspace.core.seeding import Seed
from roomspace.output.dataset import SCENES_TABLE, VISUAL_TABLE, read_rows
from roomspace.output.folder import Folder
from roomspace.output.manifest import Receipt
from roomspace.output.schemas.tables import ROOM_TABLES
from roomspace.output.schemas.views import VIEWS, decode_views, encode_views
from roomspace.output.shards import parquet_bytes, write_files
from roomspace.pipeline.config import BuildConfig
from roomspace.pipeline.execution.draft import leave_receipt
from roomspace.pipeline.execution.lease import refuse_if_lost
from roomspace.render.picture import Picture
from roomspace.render.renderers import render
from roomspace.scenes.sampling.sampler import sample_room
from roomspace.scenes.scene import Scene
from roomspace.tasks.pictures.visual.asking import ask_visual
from roomspace.tasks.stories.text import ask_text

_ONE_AT_A_TIME = threading.Lock()

Room = tuple[Scene, dict[str, Picture], Row]
"""A scene, its pictures, and their columns."""


@dataclass(frozen=True)
class StoredRooms:
    folder: Folder
    path: str
    checksum: str


@dataclass(frozen=True)
class Shard:
    name: str
    ids: range
    inputs: str = ""
    rooms: tuple[Scene, ...] | StoredRooms | None = None
    """None where they are to be sampled."""


@contextmanager
def on_this_worker(plugins: tuple[Plugin, ...]) -> Iterator[None]:
    """Load the plug-ins. The stages reuse buffers, so a worker's threads take turns."""
    with _ONE_AT_A_TIME:
        for plugin in plugins:
            load_source(plugin.name, plugin.source)
        yield


def make_shard(
    shard: Shard,
    config: BuildConfig,
    folder: Folder,
    token: bytes,
    plugins: tuple[Plugin, ...],
    room_done: Callable[[], None] | None = None,
) -> Receipt:
    tables: dict[str, list[Row]] = defaultdict(list)
    skips: Counter[str] = Counter()
    notes: Counter[str] = Counter()
    with on_this_worker(plugins):
        rooms = _rooms(shard, config)
        for scene_id in shard.ids:
            seed = Seed(config.seed, config.split, scene_id)
            with _naming_the_room(seed):
                scene, pictures, columns = next(rooms)
                asked = ask_text(scene, seed, config)
                shown = ask_visual(scene, pictures, seed) if pictures and config.visual else []
            tables[SCENES_TABLE].append(scene.to_row() | columns)
            tables[VISUAL_TABLE] += (row | {"image": columns[row["view"]]} for row in shown)
            for table, rows in asked.rows.items():
                tables[table] += rows
            skips.update(asked.skips)
            notes.update(asked.notes)
            if room_done:
                room_done()

    # `datasets` cannot load a file without rows.
    filled = {table: rows for table, rows in tables.items() if rows}
    files = {table: parquet_bytes(rows, ROOM_TABLES[table]) for table, rows in filled.items()}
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


def _rooms(shard: Shard, config: BuildConfig) -> Iterator[Room]:
    if isinstance(shard.rooms, StoredRooms):
        yield from islice(_stored(shard.rooms, config), len(shard.ids))
        return
    for place, scene_id in enumerate(shard.ids):
        seed = Seed(config.seed, config.split, scene_id)
        if shard.rooms is None:
            scene = sample_room(scene_id, seed.generator("sample"), config.arrangement)
        else:
            scene = shard.rooms[place]
        pictures = render(scene, seed.generator("render"), config, VIEWS)
        yield scene, pictures, encode_views(pictures)


def _stored(rooms: StoredRooms, config: BuildConfig) -> Iterator[Room]:
    rooms.folder.refuse_if_changed(rooms.path, rooms.checksum)
    blank = encode_views({})
    for row in read_rows(rooms.folder, rooms.path):
        columns = blank if config.renderer == "none" else {name: row[name] for name in blank}
        yield Scene.from_row(row), decode_views(columns, colour=False), columns


@contextmanager
def _naming_the_room(seed: Seed) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        cause = str(error) if isinstance(error, BadInput) else f"{type(error).__name__}: {error}"
        room = f"room {seed.index} (seed {seed.seed}, split {seed.split})"
        raise BadInput(f"{room} failed: {cause}") from error
