"""Turn a ProcTHOR house into one scene, or into a scene for each room."""

import json
import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import shapely
from shapely import Polygon

from roomspace.core.errors import BadInput, quoted
from roomspace.core.records import Row
from roomspace.core.seeding import stable_hash
from roomspace.scenes.boundaries import in_order, passage_for
from roomspace.scenes.footprints import Wall, nearest_wall
from roomspace.scenes.layout import sides_of, with_objects
from roomspace.scenes.outlines import (
    HEIGHT_LIMITS,
    STRAY,
    check_sides,
    checked_outline,
    corners_of,
    outline_round,
)
from roomspace.scenes.procthor.exporting import ROOM_NAMES, Finishes, house_around
from roomspace.scenes.procthor.house_format import (
    House,
    HouseObject,
    HouseOpening,
    HouseRoom,
    HouseWall,
)
from roomspace.scenes.procthor.house_objects import moved_into, scene_objects
from roomspace.scenes.scene import HOUSE, Opening, OpeningType, Point, Room, RoomType, Scene

MAX_ROOM_OBJECTS = 1000


def type_of(room: HouseRoom) -> RoomType | None:
    spelt = "".join(filter(str.isalpha, room.room_type.lower()))
    return next((kind for kind, name in ROOM_NAMES.items() if name.lower() == spelt), None)


def content_id(house: House) -> str:
    """The same for every copy of a house, whatever its file, schema or key order."""
    floors = [[(at.x, at.z) for at in room.floor_polygon] for room in house.rooms]
    things = [
        (thing.asset_id, round(thing.position.x, 3), round(thing.position.z, 3))
        for root in house.objects
        for thing in root.family()
    ]
    return f"{stable_hash(floors, sorted(things)):032x}"


def cut_into_scenes(house: House, origin: str) -> Iterator[Scene]:
    """The rooms of known types, each with `scene_id` 0. `origin` names the house."""
    house_id = content_id(house)
    for part in _parts(house):
        if type_of(part.room):
            scene = _scene(house, [part], part.things)
            yield replace(scene, source=f"{origin}, {part.room.id}", house_id=house_id)


def whole_scene(house: House, origin: str) -> Scene:
    """All of its rooms must be of known types."""
    scene = _scene(house, _parts(house), house.objects)
    return replace(scene, source=origin, house_id=content_id(house))


class _Part(NamedTuple):
    """A room, with its floor and what stands on it, in the house's coordinates."""

    room: HouseRoom
    outline: Polygon
    things: list[HouseObject]


def _parts(house: House) -> list[_Part]:
    floors = ([(at.x, at.z) for at in room.floor_polygon] for room in house.rooms)
    parts = [
        _Part(room, checked_outline(floor, quoted(room.id)), [])
        for room, floor in zip(house.rooms, floors, strict=True)
    ]
    outlines = np.array([part.outline for part in parts])
    for thing in house.objects:
        gaps = shapely.distance(outlines, shapely.Point(thing.position.x, thing.position.z))
        if gaps.min() > STRAY:
            raise BadInput(f"the object {quoted(thing.asset_id)} stands in no room")
        parts[gaps.argmin()].things.append(thing)
    return parts


def _scene(house: House, parts: list[_Part], things: list[HouseObject]) -> Scene:
    """Of some of the house's rooms, and the things in them."""
    alone, outline = len(parts) == 1, parts[0].outline
    if not alone:
        outline = outline_round([part.outline for part in parts])
        check_sides(outline, "the house")
    west, south, east, north = outline.bounds

    def shifted(shape: Polygon) -> tuple[Point, ...]:
        return tuple((x - west, z - south) for x, z in corners_of(shape))

    floors = {part.room.id: shifted(part.outline) for part in parts}
    walls = {
        name: [wall for wall in house.walls if wall.room_id == name] or house.walls
        for name in floors
    }
    height = max(_height(name, walls[name]) for name in floors)
    for room, _, held in parts:
        if sum(1 for thing in held for _ in thing.family()) > MAX_ROOM_OBJECTS:
            limit = f"the limit of {MAX_ROOM_OBJECTS} objects"
            raise BadInput(f"{quoted(room.id)} has more than {limit}")
    inset = 0.0 if alone else house.metadata.wall_inset
    rooms = tuple(Room(kind, floors[r.id], (), inset) for r, _, _ in parts if (kind := type_of(r)))
    shapes = [Polygon(floor) for floor in floors.values()]
    if any(shape.buffer(-inset - 0.01).is_empty for shape in shapes if not alone):
        raise BadInput("a room is no wider than its walls")
    floor = shifted(outline) if alone else corners_of(outline_round(shapes))
    openings = list(_openings(house, floors, (west, south)))
    bare = Scene(
        *(0, rooms[0].room_type if alone else HOUSE, east - west, north - south, height, floor),
        *((), ()),
        rooms=rooms,
    )
    openings += _passages(house, bare, (west, south))
    whole = Polygon(floor)
    things = [moved_into(whole, thing, west, south) for thing in things]
    scene = with_objects(replace(bare, openings=in_order(openings)), scene_objects(things, shapes))
    finishes = [
        Finishes(
            _material(room.floor_material, room.floor_color),
            _material(walls[room.id][0].material, walls[room.id][0].color),
        )
        for room, _, _ in parts
    ]
    kept = house_around(scene, [thing.model_dump(by_alias=True) for thing in things], finishes)
    return replace(scene, house=json.dumps(kept, separators=(",", ":")))


def _height(room: str, walls: list[HouseWall]) -> float:
    height, (low, high) = max(at.y for wall in walls for at in wall.polygon), HEIGHT_LIMITS
    if not low <= height <= high:
        raise BadInput(f"the walls of {quoted(room)} are not between {low} and {high:g} m high")
    return height


def _openings(
    house: House, floors: dict[str, tuple[Point, ...]], origin: Point
) -> Iterator[Opening]:
    """The doors and windows of the rooms whose floors are given, by id."""
    walls = {wall.id: wall for wall in house.walls}
    cuts: dict[OpeningType, list[HouseOpening]] = {"door": house.doors, "window": house.windows}
    for kind in cuts:
        for cut in cuts[kind]:
            if floor := floors.get(cut.room0) or floors.get(cut.room1 or ""):
                yield _opening(kind, cut, walls[cut.wall0], floor, origin)


def _passages(house: House, scene: Scene, origin: Point) -> Iterator[Opening]:
    """One for each empty wall between two of the scene's rooms, and one for its twin."""
    inset = scene.rooms[0].wall_inset
    for wall in house.walls:
        line = Wall(*((at.x - origin[0], at.z - origin[1]) for at in wall.polygon[:2]))
        if wall.empty and line.length > 2 * inset:
            passage = passage_for(line, inset, scene.height)
            front, back = sides_of(scene, passage)
            if front is not None and back not in (None, front):
                yield passage


def _opening(
    kind: OpeningType, cut: HouseOpening, wall: HouseWall, floor: tuple[Point, ...], origin: Point
) -> Opening:
    (low, high), (start, end) = cut.hole, wall.polygon[:2]
    along, heading = (low.x + high.x) / 2, math.atan2(end.z - start.z, end.x - start.x)
    x = start.x + along * math.cos(heading) - origin[0]
    z = start.z + along * math.sin(heading) - origin[1]
    side = nearest_wall(floor, (x, z))
    if side.distance((x, z)) > STRAY:
        raise BadInput(f"a {kind} lies beyond its room's walls, in {quoted(wall.id)}")
    sizes = abs(high.x - low.x), abs(high.y - low.y)
    across = math.hypot(*np.ptp(floor, axis=0))
    if sizes[0] > across + STRAY or max(abs(low.y), abs(high.y)) > HEIGHT_LIMITS[1]:
        raise BadInput(f"a {kind} is larger than its room, in {quoted(wall.id)}")
    return Opening(kind, x, (low.y + high.y) / 2, z, *sizes, side.yaw, cut.asset_id).rounded()


def _material(material: str | Row | None, colour: Row | None) -> Row | None:
    """Schema 0.0.1 has a bare name, with the colour beside it."""
    if isinstance(material, str):
        return {"name": material} | ({"color": colour} if colour else {})
    return material
