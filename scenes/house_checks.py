"""Whether a scene of several rooms could be a house."""

from collections.abc import Iterator

import shapely
from shapely import Polygon

from roomspace.core.errors import BadInput
from roomspace.scenes.footprints import footprint, nearest_wall
from roomspace.scenes.layout import before, interior, openings_of, sides_of
from roomspace.scenes.outlines import SIDE_LIMITS, STRAY, outline_round
from roomspace.scenes.scene import BUILTIN, Scene
from roomspace.scenes.walking.floor import RADIUS, FreeFloor

_EXACT = 1e-6


def house_faults(scene: Scene) -> Iterator[str]:
    """A sampled house is held to more than an imported one, whose doors may well be blocked."""
    if fault := _floor_fault(scene):
        yield fault
        return
    listed = sorted(number for room in scene.rooms for number in room.objects)
    if listed != sorted(thing.id for thing in scene.objects):
        yield "its rooms do not list each object once"
        return
    sampled, things = scene.source == BUILTIN, {thing.id: thing for thing in scene.objects}
    for room in scene.rooms:
        held = [things[number] for number in room.objects]
        shapes = [footprint(t) if sampled else shapely.Point(t.x, t.z) for t in held]
        space = Polygon(interior(room)).buffer(_EXACT if sampled else STRAY + room.wall_inset)
        if not all(space.covers(shape) for shape in shapes):
            yield f"an object of its {room.room_type} is not within that room's walls"
    for opening in scene.openings:
        place = opening.x, opening.z
        gap = min(nearest_wall(room.floor, place).distance(place) for room in scene.rooms)
        if gap > (_EXACT if sampled else STRAY):
            yield f"a {opening.type} is in no wall"
    if sampled and not _can_be_walked(scene):
        yield "not every room and doorway can be walked to from its front door"


def _floor_fault(scene: Scene) -> str | None:
    rings = [scene.floor, *(room.floor for room in scene.rooms)]
    if len(scene.rooms) < 2 or any(len(set(ring)) != max(len(ring), 3) for ring in rings):
        return "it is a house without several rooms, each with a floor"
    outer, *floors = map(Polygon, rings)
    for room, floor in zip(scene.rooms, floors, strict=True):
        sound = floor.is_valid and not floor.exterior.is_ccw and room.wall_inset >= 0
        if not sound or floor.buffer(-room.wall_inset).is_empty:
            return "a room's floor crosses itself, runs anticlockwise or is thinner than its walls"
    try:
        outline = outline_round(floors)
    except BadInput as error:
        return str(error)
    extent = zip(outline.bounds, (0, 0, scene.width, scene.depth), strict=True)
    fits = all(abs(a - b) <= _EXACT for a, b in extent) and max(outline.bounds) <= SIDE_LIMITS[1]
    if not fits or not outer.is_valid or (outline ^ outer).area > _EXACT:
        return "its floor, width and depth are not those of its rooms"
    return None


def _can_be_walked(scene: Scene) -> bool:
    doors = (hole for hole in scene.openings if hole.type == "door")
    entrance = next((door for door in doors if sides_of(scene, door)[1] is None), None)
    if entrance is None:
        return False
    reached, _ = FreeFloor(scene).reachable(before(entrance, 2 * RADIUS))
    ways = [
        [before(hole, 2 * RADIUS) for hole, _ in openings_of(scene, room) if hole.type != "window"]
        for room in range(len(scene.rooms))
    ]
    steps = shapely.points([step for steps in ways for step in steps])
    return all(ways) and bool(shapely.dwithin(shapely.multipoints(reached), steps, 0.1).all())
