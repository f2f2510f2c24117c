"""HouseOpening a ProcTHOR house into a scene for each room."""

import json
import math
from collections.abc import Iterator
from dataclasses import replace

import shapely
from shapely import Polygon

from roomspace.core.errors import BadInput, quoted
from roomspace.core.records import Row
from roomspace.core.seeding import stable_hash
from roomspace.scenes.footprints import nearest_wall
from roomspace.scenes.outlines import HEIGHT_LIMITS, checked_outline, corners_of
from roomspace.scenes.procthor.house_format import (
    House,
    HouseObject,
    HouseOpening,
    HouseRoom,
    HouseWall,
)
from roomspace.scenes.procthor.house_objects import moved_into, scene_objects
from roomspace.scenes.procthor.houses import ROOM_NAMES, house_around
from roomspace.scenes.scene import Opening, OpeningType, Point, RoomType, Scene

MAX_ROOM_OBJECTS = 1000

_STRAY = 0.5  # How far outside its room an object or an opening may be.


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
    outlines = [
        checked_outline([(at.x, at.z) for at in room.floor_polygon], quoted(room.id))
        for room in house.rooms
    ]
    contents: list[list[HouseObject]] = [[] for _ in outlines]
    for thing in house.objects:
        gaps = shapely.distance(outlines, shapely.Point(thing.position.x, thing.position.z))
        if gaps.min() > _STRAY:
            raise BadInput(f"the object {quoted(thing.asset_id)} stands in no room")
        contents[gaps.argmin()].append(thing)
    house_id = content_id(house)
    for room, outline, things in zip(house.rooms, outlines, contents, strict=True):
        if room_type := type_of(room):
            scene = _scene(house, room, room_type, outline, things)
            yield replace(scene, source=f"{origin}, {room.id}", house_id=house_id)


def _scene(
    house: House, room: HouseRoom, room_type: RoomType, outline: Polygon, things: list[HouseObject]
) -> Scene:
    west, south, east, north = outline.bounds
    floor = tuple((x - west, z - south) for x, z in corners_of(outline))
    walls = [wall for wall in house.walls if wall.room_id == room.id] or house.walls
    height = max(at.y for wall in walls for at in wall.polygon)
    low, high = HEIGHT_LIMITS
    if not low <= height <= high:
        raise BadInput(f"the walls of {quoted(room.id)} are not between {low} and {high:g} m high")
    things = [moved_into(Polygon(floor), thing, west, south) for thing in things]
    if sum(1 for thing in things for _ in thing.family()) > MAX_ROOM_OBJECTS:
        raise BadInput(f"{quoted(room.id)} has more than the limit of {MAX_ROOM_OBJECTS} objects")
    by_id = {wall.id: wall for wall in house.walls}
    cuts: dict[OpeningType, list[HouseOpening]] = {"door": house.doors, "window": house.windows}
    openings = tuple(
        _opening(kind, cut, by_id[cut.wall0], floor, (west, south))
        for kind in cuts
        for cut in cuts[kind]
        if room.id in (cut.room0, cut.room1)
    )
    objects = scene_objects(things, Polygon(floor))
    scene = Scene(0, room_type, east - west, north - south, height, floor, objects, openings)
    alone = house_around(
        scene,
        [thing.model_dump(by_alias=True) for thing in things],
        _material(room.floor_material, room.floor_color),
        _material(walls[0].material, walls[0].color),
    )
    return replace(scene, house=json.dumps(alone, separators=(",", ":")))


def _opening(
    kind: OpeningType, cut: HouseOpening, wall: HouseWall, floor: tuple[Point, ...], origin: Point
) -> Opening:
    (low, high), (start, end) = cut.hole, wall.polygon[:2]
    along, heading = (low.x + high.x) / 2, math.atan2(end.z - start.z, end.x - start.x)
    x = start.x + along * math.cos(heading) - origin[0]
    z = start.z + along * math.sin(heading) - origin[1]
    side = nearest_wall(floor, (x, z))
    if side.distance((x, z)) > _STRAY:
        raise BadInput(f"a {kind} lies beyond its room's walls, in {quoted(wall.id)}")
    sizes = abs(high.x - low.x), abs(high.y - low.y)
    across = math.hypot(*map(max, zip(*floor, strict=True)))
    if sizes[0] > across + _STRAY or max(abs(low.y), abs(high.y)) > HEIGHT_LIMITS[1]:
        raise BadInput(f"a {kind} is larger than its room, in {quoted(wall.id)}")
    return Opening(kind, x, (low.y + high.y) / 2, z, *sizes, side.yaw, cut.asset_id).rounded()


def _material(material: str | Row | None, colour: Row | None) -> Row | None:
    """Schema 0.0.1 has a bare name, with the colour beside it."""
    if isinstance(material, str):
        return {"name": material} | ({"color": colour} if colour else {})
    return material
