"""Cut a build into shards, and say where each gets its rooms."""

import pickle
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path

from roomspace.core.errors import BadInput
from roomspace.core.seeding import stable_hash
from roomspace.output.dataset import SCENES_TABLE, Dataset, read_rows
from roomspace.output.manifest import MAX_SIZE, shard_name, shard_path
from roomspace.pipeline.config import BuildConfig, Request
from roomspace.pipeline.execution.draft import Draft
from roomspace.pipeline.shard import Shard, StoredRooms
from roomspace.scenes.scene import BUILTIN, Scene
from roomspace.scenes.sources import UNREADABLE, read_scenes

SHARD_ROOMS = 100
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
        return _from_houses(config, draft, scratch)
    return Plan([Shard(name, ids) for name, ids in _runs(config.split, config.size or 0)])


def _runs(split: str, size: int) -> Iterator[tuple[str, range]]:
    for number, start in enumerate(range(0, size, SHARD_ROOMS)):
        yield shard_name(split, number), range(start, min(start + SHARD_ROOMS, size))


def _from_dataset(config: BuildConfig, stored: Dataset, draft: Draft) -> Plan:
    available = stored.manifest.splits[config.split].size
    if (config.size or 0) > available:
        raise BadInput(f"--from {stored.folder.name}: it has {available} rooms, not {config.size}")
    plan, taken = Plan(), _houses_of_other_splits(draft)
    for name, ids in _runs(config.split, min(config.size or available, MAX_SIZE)):
        path = shard_path(SCENES_TABLE, name)
        if path not in stored.manifest.files:
            raise BadInput(f"--from {stored.folder.name}: its manifest does not list {path}")
        rows = islice(read_rows(stored.folder, path, _IDENTITY), len(ids))
        found = {row["scene_id"]: (row["house_id"], row["source"], row["width"]) for row in rows}
        if list(found) != list(ids):
            raise BadInput(f"{stored.folder.describe(path)}: lacks its rooms, or their order")
        rooms = list(found.values())
        if taken.intersection(house for house, _, _ in rooms):
            raise draft.refusal("another of its splits has some of the same houses")
        kept = StoredRooms(stored.folder, path, stored.manifest.files[path])
        plan.shards.append(Shard(name, ids, _digest(rooms), kept))
    return plan


def _from_houses(config: BuildConfig, draft: Draft, scratch: Path) -> Plan:
    """Read every house now, so that a bad one stops the build before it has begun."""
    plan = Plan()
    scenes = islice(_unshared(config, draft, plan), config.size or MAX_SIZE)
    while rooms := tuple(islice(scenes, SHARD_ROOMS)):
        name = shard_name(config.split, len(plan.shards))
        ids = range(rooms[0].scene_id, rooms[-1].scene_id + 1)
        plan.spooled[name] = scratch / name
        plan.spooled[name].write_bytes(pickle.dumps(rooms))
        digest = _digest([(room.house_id, room.source, room.width) for room in rooms])
        plan.shards.append(Shard(name, ids, digest))
    if not plan.shards:
        why = "".join(f"; left out: {count} × {reason}" for reason, count in plan.skips.items())
        raise BadInput(f"{config.source}: no room to build{why}")
    return plan


def _unshared(config: BuildConfig, draft: Draft, plan: Plan) -> Iterator[Scene]:
    taken, count = _houses_of_other_splits(draft), 0
    for scene in read_scenes(
        config.source,
        split=config.split,
        single_room=config.single_room,
        min_objects=config.min_objects,
        skip_bad=config.skip_bad,
        skipped=plan.skip,
    ):
        if scene.house_id in taken:
            plan.skip(_IN_ANOTHER_SPLIT, scene.source)
        else:
            yield replace(scene, scene_id=count)
            count += 1


def _houses_of_other_splits(draft: Draft) -> set[str]:
    paths = (shard_path(SCENES_TABLE, name) for name in draft.other_splits())
    rows = (row for path in paths for row in read_rows(draft.folder, path, ["house_id"]))
    return {row["house_id"] for row in rows if row["house_id"]}


def _digest(rooms: Sequence[tuple[object, ...]]) -> str:
    """Four hex digits a room, so that a shorter run of the same rooms gives a prefix."""
    return "".join(f"{stable_hash(*room) & 0xFFFF:04x}" for room in rooms)
