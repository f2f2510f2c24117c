"""The order of the rooms, a place in each to look round from, and the steps between."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from roomspace.scenes.footprints import turned
from roomspace.scenes.layout import doorways, interior
from roomspace.scenes.scene import Point, Scene
from roomspace.scenes.walking.compiled import Floats
from roomspace.scenes.walking.floor import CELL, FreeFloor
from roomspace.tasks.pictures.tour.walk.sight import Lookouts

MAX_STEP = 1.5

_CANDIDATES = 40  # Places tried in each room.
_WELL_INSIDE = 0.75  # Metres from a doorway.
_TOO_NEAR = 1.1  # What is nearer falls below the picture.
_DETOUR = 0.1  # The share of a room's furniture that is worth walking a metre to see.
_ELBOW_ROOM = 0.7


class Stop(NamedTuple):
    room: int
    place: Point


def plan_stops(floor: FreeFloor, rng: np.random.Generator, each: int, detour: float) -> list[Stop]:
    """`each` stops in every room that can be reached. A higher `detour` keeps nearer the doors."""
    scene = floor.scene
    spots = _spots(floor)
    doors: dict[int, dict[int, Point]] = {room: {} for room in spots}
    for way, front, back in doorways(scene):
        if front in spots and back in spots:
            doors[front][back] = doors[back][front] = way.x, way.z
    if not spots:
        return []
    ends = [room for room in spots if len(doors[room]) <= 1] or list(spots)
    first = ends[rng.integers(len(ends))]
    stops: list[Stop] = []
    order = _in_order(doors, first, rng)
    for number, (room, entrance) in enumerate(order):
        ways = [entrance] if entrance else []
        following = order[number + 1][0] if number + 1 < len(order) else None
        if following is not None:
            ways.append(doors[room].get(following) or entrance or stops[0].place)
        taken: list[Point] = []
        for _ in range(each):
            taken.append(_best_spot(floor, room, spots[room], ways, taken, detour, rng))
        stops += (Stop(room, place) for place in (taken if entrance else taken[::-1]))
    return stops


def _spots(floor: FreeFloor) -> dict[int, Floats]:
    """By room, rows of x, z and clearance for places that are well away from doorways."""
    scene, spots = floor.scene, {}
    free = _largest_part(floor)
    free = free[well_inside(scene, free[:, :2])]
    for number, room in enumerate(scene.rooms):
        inside = free[shapely.contains_xy(shapely.Polygon(interior(room)), free[:, :2])]
        if len(inside):
            spots[number] = inside
    return spots


def _largest_part(floor: FreeFloor) -> Floats:
    """Furniture may cut an imported house's floor into parts, with no way between them."""
    scene, largest = floor.scene, np.empty((0, 3))
    waiting = np.mgrid[0.5 : scene.width : 0.5, 0.5 : scene.depth : 0.5].reshape(2, -1).T
    waiting = waiting[floor.can_stand(waiting)]
    while 25 * len(waiting) > len(largest):  # Each stands for 25 points of the floor's own grid.
        points, clearances = floor.reachable(tuple(waiting[0]))
        if len(points) > len(largest):
            largest = np.column_stack([points, clearances])
        left, found = (np.rint(places / CELL) @ (1, 1 << 16) for places in (waiting[1:], points))
        waiting = waiting[1:][~np.isin(left, found)]
    return largest


def well_inside(scene: Scene, points: Floats, gap: float = _WELL_INSIDE) -> NDArray[np.bool_]:
    """Whether each point is so far from every doorway that there is no doubt about its room."""
    inside = np.ones(len(points), np.bool_)
    for way, _, _ in doorways(scene):
        axes = np.array([turned(0, 1, way.yaw), turned(1, 0, way.yaw)])
        ahead, aside = np.abs((points - (way.x, way.z)) @ axes.T).T
        inside &= (ahead >= gap) | (aside >= way.size_x / 2 + gap)
    return inside


def _in_order(
    doors: dict[int, dict[int, Point]], first: int, rng: np.random.Generator
) -> list[tuple[int, Point | None]]:
    """Each room, and the doorway that it is first entered by. A branch is seen whole, and the
    largest last, since one need not walk back out of that."""
    parents, rooms = {first: first}, [first]
    for room in rooms:
        found = [other for other in doors[room] if other not in parents]
        parents |= dict.fromkeys(found, room)
        rooms += found
    depth = {room: rng.random() / 2 for room in rooms}
    for room in reversed(rooms[1:]):
        depth[parents[room]] = max(depth[parents[room]], depth[room] + 1)

    def branch(room: int, entrance: Point | None) -> list[tuple[int, Point | None]]:
        beyond = sorted((r for r in rooms[1:] if parents[r] == room), key=depth.__getitem__)
        order, last = [(room, entrance)], beyond[-1:]
        here, waiting = entrance, beyond[:-1]
        while waiting or last:
            options = waiting or last
            nearest = min(options, key=lambda r: np.hypot(*np.subtract(doors[room][r], here or 0)))
            options.remove(nearest)
            here = doors[room][nearest]
            order += branch(nearest, here)
        return order

    return branch(first, None)


def _best_spot(
    floor: FreeFloor,
    room: int,
    spots: Floats,
    ways: list[Point],
    taken: list[Point],
    detour: float,
    rng: np.random.Generator,
) -> Point:
    """One that shows much of the furniture, is not cramped, and lies little out of the way."""

    def far_from(places: list[Point], points: Floats) -> Floats:
        return np.asarray(np.linalg.norm(points[:, None] - np.reshape(places, (-1, 2)), axis=-1))

    # Half of those tried are near the way, where the best mostly is.
    nearest = np.argsort(far_from(ways, spots[:, :2]).sum(axis=1))[: 1 + len(spots) // 6]
    tried = spots[np.concatenate([rng.choice(s, _CANDIDATES // 2) for s in (nearest, len(spots))])]
    points, clearances = tried[:, :2], tried[:, 2]
    seen, _, distances = Lookouts(floor, points).see(furniture_places(floor.scene, room))
    merits = (seen & (distances > _TOO_NEAR)).sum(axis=1) / max(seen.shape[1], 1)
    merits += np.minimum(clearances, _ELBOW_ROOM) + 0.3 * np.minimum(
        far_from(taken, points), 3
    ).sum(1)
    merits -= _DETOUR * detour * far_from(ways, points).sum(axis=1)
    x, z = points[merits.argmax()].tolist()
    return x, z


def furniture_places(scene: Scene, room: int | None = None) -> Floats:
    ids = None if room is None else set(scene.rooms[room].objects)
    things = (thing for thing in scene.furniture if ids is None or thing.id in ids)
    return np.reshape([(thing.x, thing.z) for thing in things], (-1, 2))


def steps_between(floor: FreeFloor, start: Point, end: Point) -> list[Point]:
    """As few places as there can be, after `start` and up to `end`, each a clear step on."""
    corners = np.array(floor.path(start, end))
    runs = (np.linspace(a, b, 2 + int(np.hypot(*(b - a)) / CELL))[1:] for a, b in pairwise(corners))
    line = np.vstack([corners[:1], *runs])
    line[-1] = end
    roomy = floor.clearance(line) >= 0.3
    roomy[-1] = True
    here, places = 0, []
    while here < len(line) - 1:
        ahead = np.arange(here + 1, min(here + 40, len(line)))
        ahead = ahead[np.hypot(*(line[ahead] - line[here]).T) < MAX_STEP - 0.01]
        good = ahead[floor.is_clear(line[here], line[ahead], spare=0.002)]
        here = int(good[(good + 4 * roomy[good]).argmax()]) if len(good) else here + 1
        places.append((float(line[here, 0]), float(line[here, 1])))
    return places
