"""How a scene's rooms fit together. A room is known by its index in `Scene.rooms`."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely import Polygon

from roomspace.scenes.boundaries import boundaries
from roomspace.scenes.footprints import turned
from roomspace.scenes.scene import Opening, Point, Room, Scene, SceneObject

_PROBE = 0.05  # Metres from an opening to the points that tell which rooms lie on its two sides.


class Doorway(NamedTuple):
    """A door or a passage between two rooms. Its yaw faces into `front`."""

    opening: Opening
    front: int
    back: int


def interior(room: Room) -> tuple[Point, ...]:
    """The corners of the walls' faces: the floor that one sees. Clockwise, as `room.floor`."""
    return _shrunk(room.floor, room.wall_inset) if room.wall_inset else room.floor


@lru_cache(maxsize=256)
def _shrunk(floor: tuple[Point, ...], inset: float) -> tuple[Point, ...]:
    parts = shapely.get_parts(Polygon(floor).buffer(-inset, join_style="mitre"))
    largest = shapely.orient_polygons(max(parts, key=lambda part: part.area), exterior_cw=True)
    return tuple((round(x, 9), round(z, 9)) for x, z in largest.exterior.coords[:-1])


def room_at(scene: Scene, point: Point) -> int | None:
    """The room whose floor holds the point, or None outdoors."""
    return next((i for i, room in enumerate(scene.rooms) if _holds(room.floor, point)), None)


def _holds(floor: tuple[Point, ...], point: Point) -> bool:
    """A ray from the point crosses the outline an odd number of times."""
    x, z = point
    inside, (x0, z0) = False, floor[-1]
    for x1, z1 in floor:
        if (z0 > z) != (z1 > z) and x < x0 + (z - z0) * (x1 - x0) / (z1 - z0):
            inside = not inside
        x0, z0 = x1, z1
    return inside


def with_objects(scene: Scene, objects: tuple[SceneObject, ...]) -> Scene:
    """The scene with these objects, each listed in the room that is nearest to its centre."""
    held: list[list[int]] = [[] for _ in scene.rooms]
    floors = shapely.STRtree([Polygon(room.floor) for room in scene.rooms])
    centres = shapely.points(np.reshape([(thing.x, thing.z) for thing in objects], (-1, 2)))
    for thing, number in zip(objects, np.asarray(floors.nearest(centres)), strict=True):
        held[number].append(thing.id)
    rooms = (replace(room, objects=tuple(ids)) for room, ids in zip(scene.rooms, held, strict=True))
    return replace(scene, objects=objects, rooms=tuple(rooms))


def before(opening: Opening, metres: float) -> Point:
    """The point that far in front of an opening's middle; behind it, if negative."""
    east, north = turned(0.0, metres, opening.yaw)
    return opening.x + east, opening.z + north


def sides_of(scene: Scene, opening: Opening) -> tuple[int | None, int | None]:
    """The rooms in front of an opening and behind it. None is outdoors."""
    if len(scene.rooms) == 1:
        return 0, None
    return room_at(scene, before(opening, _PROBE)), room_at(scene, before(opening, -_PROBE))


def doorways(scene: Scene) -> list[Doorway]:
    """The ways from one room into another."""
    sides = ((hole, *sides_of(scene, hole)) for hole in scene.openings if hole.type != "window")
    return [Doorway(hole, a, b) for hole, a, b in sides if a is not None and b is not None]


def openings_of(scene: Scene, room: int) -> list[tuple[Opening, int | None]]:
    """A room's openings, each on its wall's face and facing in, and the room behind each."""
    found = []
    for opening in scene.openings:
        front, back = sides_of(scene, opening)
        if room in (front, back):
            facing_in = opening if room == front else replace(opening, yaw=opening.yaw + 180)
            x, z = before(facing_in, scene.rooms[room].wall_inset)
            found.append((replace(facing_in, x=x, z=z).rounded(), back if room == front else front))
    return found


def shared_walls(scene: Scene) -> dict[tuple[int, int], float]:
    """For each pair of neighbours, the lower first: the metres of boundary between them."""
    lengths: dict[tuple[int, int], float] = {}
    for wall, front, back in boundaries([room.floor for room in scene.rooms]):
        if back is not None and front < back:
            lengths[front, back] = lengths.get((front, back), 0.0) + wall.length
    return lengths
