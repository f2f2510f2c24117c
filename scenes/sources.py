"""Scenes from users' rooms and ProcTHOR houses: a file, a folder or ProcTHOR-10K."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import count
from operator import call
from pathlib import Path
from typing import Any, NamedTuple

from roomspace.core.errors import BadInput, quoted
from roomspace.core.formats.json_values import parse_json
from roomspace.core.records import SPLITS, DataFile, split_among, validated
from roomspace.scenes.own.format import is_own_room
from roomspace.scenes.own.room import own_scene
from roomspace.scenes.procthor.hosted import PROCTHOR_10K, hosted_lines
from roomspace.scenes.procthor.house_format import House
from roomspace.scenes.procthor.importing import cut_into_scenes, type_of, whole_scene
from roomspace.scenes.scene import Scene

UNREADABLE = "unreadable house"

_HOUSE_FILE = re.compile(r"\.(json|jsonl|ndjson|parquet)(\.gz)?$", re.IGNORECASE)

Skipped = Callable[[str, str], None]
_Outcome = tuple[list[Scene], list[tuple[str, str]]]


class _HouseEntry(NamedTuple):
    """A house not yet parsed. `place` is for messages; `origin` holds no path of this machine."""

    place: str
    origin: str
    load: Callable[[], Any]


_in_turn = partial(map, call)


def read_scenes(
    source: str,
    *,
    split: str = "test",
    single_room: bool = False,
    whole_houses: bool = False,
    min_objects: int = 0,
    skip_bad: bool = False,
    skipped: Skipped = lambda reason, detail: None,
    run: Callable[[Iterator[Callable[[], _Outcome]]], Iterator[_Outcome]] = _in_turn,
) -> Iterator[Scene]:
    """A scene for each room or each whole house, one house at a time and always in the same order.

    `min_objects` counts floor and wall objects. `skipped(reason, detail)` hears of each room
    left out, and under `skip_bad` of each house that could not be read. `run` gives the results
    of its jobs, one for each house, in order. It may work ahead.
    """

    def outcome(entry: _HouseEntry) -> _Outcome:
        skips: list[tuple[str, str]] = []
        try:
            return _scenes(entry, single_room, whole_houses, lambda *why: skips.append(why)), skips
        except BadInput as error:
            if not skip_bad:
                raise
            return [], [(UNREADABLE, str(error))]

    ids = count()
    entries = _hosted(split) if source.lower() == PROCTHOR_10K else _local(source, split)
    for scenes, skips in run(partial(outcome, entry) for entry in entries):
        for why in skips:
            skipped(*why)
        for scene in scenes:
            if len(scene.furniture) < min_objects:
                skipped("room has too few objects", scene.source)
            else:
                yield replace(scene, scene_id=next(ids))


def _scenes(entry: _HouseEntry, single_room: bool, whole: bool, skipped: Skipped) -> list[Scene]:
    value = entry.load()
    try:
        if is_own_room(value):
            return [own_scene(value, entry.origin)]
        house = validated(House, value)
        wanted = len(house.rooms) == 1 or not single_room
        scenes = []
        if wanted and not whole:
            scenes = list(cut_into_scenes(house, entry.origin))
        elif wanted and all(map(type_of, house.rooms)):
            scenes = [whole_scene(house, entry.origin)]
    except BadInput as error:
        raise BadInput(f"{entry.place}: {error}") from error
    for room in house.rooms:
        if not wanted:
            skipped("house has several rooms", f"{entry.origin}, {room.id}")
        elif type_of(room) is None:
            skipped("unknown room type", f"{entry.origin}, {room.id}: {quoted(room.room_type)}")
        elif not scenes:
            skipped("house has a room of unknown type", f"{entry.origin}, {room.id}")
    return scenes


def _hosted(split: str) -> Iterator[_HouseEntry]:
    name = f"{PROCTHOR_10K} {split}"
    for number, line in enumerate(hosted_lines(split), 1):
        text = line.decode(errors="replace") if isinstance(line, bytes) else line
        place = f"{name}, line {number}"
        yield _HouseEntry(place, place, partial(parse_json, text, name, number))


def _local(source: str, split: str) -> Iterator[_HouseEntry]:
    try:
        root = Path(source).expanduser()
        files = _house_files(root) if root.is_dir() else {root.name: root}
        if not (root.is_dir() or root.is_file()):
            raise BadInput(f"{source}: no such file or folder")
    except (OSError, RuntimeError, ValueError) as error:
        raise BadInput(f"{quoted(source)}: cannot be opened") from error
    if not files:
        raise BadInput(f"{source}: the folder holds no .json, .jsonl, .jsonl.gz or .parquet file")
    for name, path in sorted(_of_split(files, split, source).items()):
        try:
            yield from _entries(path, name.encode(errors="replace").decode(), split)
        except BadInput as error:
            yield _unreadable(error)


def _unreadable(error: BadInput) -> _HouseEntry:
    """It fails only in its turn, so that reading ahead changes nothing."""

    def load() -> None:
        raise error

    return _HouseEntry("", "", load)


def _house_files(folder: Path) -> dict[str, Path]:
    """By their names within the folder. Hidden ones are editors' and archivers' leavings."""
    found = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    return {
        name: path
        for name, path in found.items()
        if _HOUSE_FILE.search(name) and "/." not in f"/{name}" and path.is_file()
    }


def _of_split(files: dict[str, Path], split: str, source: str) -> dict[str, Path]:
    """All the files, unless each is named for a split, as in ProcTHOR-10K and on the Hub."""
    named = {name: _split_in(name) for name in files}
    splits = sorted(set(named.values()))
    if "" in splits or len(splits) < 2:
        return files
    wanted = split_among(splits, split, source)
    return {name: path for name, path in files.items() if named[name] == wanted}


def _split_in(name: str) -> str:
    return next((SPLITS[w] for w in re.findall("[a-z]+", name.lower()) if w in SPLITS), "")


def _entries(path: Path, name: str, split: str) -> Iterator[_HouseEntry]:
    file, is_empty, broken = DataFile(path), True, list[BadInput]()
    if file.format == "text" and file.first_line:
        raise BadInput(f"{path}: neither JSON nor Parquet")
    for place, house in file.records(split, broken.append):
        yield from map(_unreadable, broken)
        broken.clear()
        within = place.removeprefix(file.name)
        is_alone = within == ", line 1" and name.lower().endswith(".json")
        is_empty = False
        yield _HouseEntry(
            place, name if is_alone else name + within, partial(_without_nulls, house)
        )
    if is_empty and not broken:
        raise BadInput(f"{path}: it is empty, and holds no room or house")
    yield from map(_unreadable, broken)


def _without_nulls(house: Any) -> Any:
    """A table has a null wherever a house left a key out."""
    if not isinstance(house, dict):
        return house
    return {key: value for key, value in house.items() if value is not None}
