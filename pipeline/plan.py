"""Cut a build into shards, and say where each gets its rooms."""

import pickle
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import accumulate, count, islice, pairwise
from pathlib import Path

from roomspace.core.errors import BadInput
from roomspace.core.seeding import stable_hash
from roomspace.output.dataset import SCENES_TABLE, Dataset, read_rows
from roomspace.output.manifest import MAX_SIZE, shard_name, shard_path, split_of
from roomspace.pipeline.config import BuildConfig, BuildPart
from roomspace.pipeline.execution.draft import Draft
from roomspace.pipeline.execution.processes import in_batches
from roomspace.pipeline.request import Request
from roomspace.pipeline.shard import Shard, StoredRooms
from roomspace.scenes.scene import BUILTIN, Scene
from roomspace.scenes.sources import UNREADABLE, Skipped, read_scenes

SHARD_ROOMS = 100
_SHARD_FRAMES = 1200  # A worker holds all of a shard's pictures at once.
_MAX_SHARDS = 100_000  # Their names have five digits.
_IDENTITY = ("scene_id", "house_id", "source", "width")
_IN_ANOTHER_SPLIT = "room of a house that another split has"


@dataclass
class Plan:
    shards: list[Shard] = field(default_factory=list)
    skips: Counter[str] = field(default_factory=Counter)
    unreadable_houses: list[str] = field(default_factory=list)
    spooled: dict[str, Path] = field(default_factory=dict)

    @property
    def size(self) -> int:
        return sum(len(shard.ids) for shard in self.shards)

    def loaded(self, shard: Shard) -> Shard:
        """The shard with its rooms, where they wait on disk."""
        if shard.name not in self.spooled:
            return shard
        return replace(shard, rooms=pickle.loads(self.spooled[shard.name].read_bytes()))

    def skip(self, reason: str, detail: str) -> None:
        self.skips[reason] += 1
        if reason == UNREADABLE:
            self.unreadable_houses.append(detail)


def plan_build(request: Request, draft: Draft, scratch: Path) -> Plan:
    """`scratch` is a private folder that lasts as long as the plan."""
    config = request.config
    if request.stored is not None:
        return _from_dataset(config, request.stored, draft)
    if config.source != BUILTIN:
        return _from_houses(config, draft, scratch, request.run.processes)
    return Plan([Shard(name, ids) for name, ids in _runs(config, config.size or 0)])


def _shard_rooms(part: BuildPart) -> int:
    frames = sum(task.frames_per_room(options) for task, options in part.chosen)
    return max(1, min(SHARD_ROOMS, _SHARD_FRAMES // max(frames, 1)))


def _runs(config: BuildConfig, size: int) -> Iterator[tuple[str, range]]:
    """No shard holds rooms of two parts."""
    numbers = count()
    for part, (first, end) in zip(config.parts, pairwise([*config.first_rooms, size]), strict=True):
        step = _shard_rooms(part)
        if size > step * _MAX_SHARDS:
            limit = f"{step * _MAX_SHARDS:,} rooms"
            raise BadInput(f"--size: with so many frames, the limit is {limit}")
        for start in range(first, end, step):
            yield shard_name(config.split, next(numbers)), range(start, min(start + step, end))


def _from_dataset(config: BuildConfig, stored: Dataset, draft: Draft) -> Plan:
    manifest = stored.manifest
    available = manifest.splits[config.split].size
    if (config.size or 0) > available:
        raise BadInput(f"--from {stored.folder.name}: it has {available} rooms, not {config.size}")
    shards = sorted(name for name in manifest.shards if split_of(name) == config.split)
    ends = list(accumulate(manifest.shards[name].size for name in shards))
    plan, taken = Plan(), _houses_of_other_splits(draft)
    for name, ids in _runs(config, min(config.size or available, MAX_SIZE)):
        holding = shards[bisect_right(ends, ids[0]) : bisect_right(ends, ids[-1]) + 1]
        paths = [shard_path(SCENES_TABLE, shard) for shard in holding]
        if unlisted := [path for path in paths if path not in manifest.files]:
            raise BadInput(f"--from {stored.folder.name}: its manifest does not list {unlisted[0]}")
        kept = StoredRooms(stored.folder, {path: manifest.files[path] for path in paths})
        rows = list(kept.rows(ids, _IDENTITY))
        if [row["scene_id"] for row in rows] != list(ids):
            cause = f"its table {SCENES_TABLE} lacks rooms {ids[0]} to {ids[-1]}, or their order"
            raise BadInput(f"--from {stored.folder.name}: {cause}")
        rooms = [(row["house_id"], row["source"], row["width"]) for row in rows]
        if taken.intersection(house for house, _, _ in rooms):
            raise draft.refusal("another of its splits has some of the same houses")
        plan.shards.append(Shard(name, ids, _digest(rooms), kept))
    return plan


def _from_houses(config: BuildConfig, draft: Draft, scratch: Path, processes: int) -> Plan:
    """Read every house now, so that a bad one stops the build before it has begun."""
    plan = Plan()
    read = house_scenes(config, plan.skip, processes)
    scenes = islice(_unshared(read, draft, plan), config.size or MAX_SIZE)
    while rooms := tuple(islice(scenes, _shard_rooms(config.parts[0]))):
        name = shard_name(config.split, len(plan.shards))
        ids = range(rooms[0].scene_id, rooms[-1].scene_id + 1)
        plan.spooled[name] = scratch / name
        plan.spooled[name].write_bytes(pickle.dumps(rooms))
        digest = _digest([(room.house_id, room.source, room.width) for room in rooms])
        plan.shards.append(Shard(name, ids, digest))
    if not plan.shards:
        why = "".join(f"; left out: {n} × {reason}" for reason, n in plan.skips.items())
        raise BadInput(f"{config.source}: no room to build{why}")
    return plan


def house_scenes(
    config: BuildConfig, skipped: Skipped = lambda *why: None, processes: int = 1
) -> Iterator[Scene]:
    return read_scenes(
        config.source,
        split=config.split,
        single_room=config.single_room,
        whole_houses=config.whole_houses,
        min_objects=config.min_objects,
        skip_bad=config.skip_bad,
        skipped=skipped,
        run=partial(in_batches, processes=processes),
    )


def _unshared(scenes: Iterator[Scene], draft: Draft, plan: Plan) -> Iterator[Scene]:
    taken, ids = _houses_of_other_splits(draft), count()
    for scene in scenes:
        if scene.house_id in taken:
            plan.skip(_IN_ANOTHER_SPLIT, scene.source)
        else:
            yield replace(scene, scene_id=next(ids))


def _houses_of_other_splits(draft: Draft) -> set[str]:
    paths = (shard_path(SCENES_TABLE, name) for name in draft.other_splits())
    rows = (row for path in paths for row in read_rows(draft.folder, path, ["house_id"]))
    return {row["house_id"] for row in rows if row["house_id"]}


def _digest(rooms: Sequence[tuple[object, ...]]) -> str:
    """Four hex digits a room, so that a shorter run of the same rooms gives a prefix."""
    return "".join(f"{stable_hash(*room) & 0xFFFF:04x}" for room in rooms)
