"""A floor plan: rooms, and the doors that join them as they would be joined in a home."""

from random import Random
from typing import NamedTuple

from roomspace.scenes.boundaries import boundaries, passage_for
from roomspace.scenes.footprints import Wall
from roomspace.scenes.sampling.house.division import DOOR_WALL, SHARED, divide
from roomspace.scenes.sampling.house.plots import PER_METRE
from roomspace.scenes.sampling.house.ways import choose_ways
from roomspace.scenes.sampling.house.zones import Zone
from roomspace.scenes.sampling.stock import pick
from roomspace.scenes.sampling.walls import cut_for
from roomspace.scenes.scene import Opening, Point, Room, RoomType

WALL_INSET = 0.05

_JAMB = 0.2  # Metres of wall, at least, to each side of a door.
_WINDOW_WALL = 20
_PASSAGE_WALLS = (2.2, 5.5)
_PASSAGE_CHANCE = 0.45
_DOUBLE_DOOR_CHANCE = 0.5


class HousePlan(NamedTuple):
    """The rooms have no objects yet. The first opening is the front door."""

    rooms: list[Room]
    openings: list[Opening]
    outer_walls: list[list[Wall]]
    """For each room."""


def draw_plan(rng: Random, zones: list[Zone], height: float) -> HousePlan | None:
    """None where the rooms fell so that they make no home."""
    plots = divide(rng, zones)
    if plots is None:
        return None
    walls = list(boundaries([plot.corners for plot in plots]))
    rng.shuffle(walls)
    outer = [found for found in walls if found.back is None]
    lit = {found.front for found in outer if found.wall.length >= _WINDOW_WALL}
    if any(plot.room_type == "bedroom" and n not in lit for n, plot in enumerate(plots)):
        return None
    wide = [found for found in walls if found.wall.length >= DOOR_WALL]
    if not (ways := choose_ways(rng, plots, wide)):
        return None

    west, south = min(p.rect.min_x for p in plots), min(p.rect.min_z for p in plots)

    def in_metres(*points: Point) -> tuple[Point, ...]:
        return tuple(((x - west) / PER_METRE, (z - south) / PER_METRE) for x, z in points)

    openings = []
    for wall, front, back in ways:
        types = None if back is None else {plots[front].room_type, plots[back].room_type}
        openings.append(_opening(rng, Wall(*in_metres(*wall)), types, height))
    return HousePlan(
        [Room(plot.room_type, in_metres(*plot.corners), (), WALL_INSET) for plot in plots],
        openings,
        [[Wall(*in_metres(*b.wall)) for b in outer if b.front == n] for n in range(len(plots))],
    )


def _opening(rng: Random, wall: Wall, types: set[RoomType] | None, height: float) -> Opening:
    """`types` are those of the two rooms that it joins, or None for the front door."""
    low, high = _PASSAGE_WALLS
    # Two living rooms with no wall between them would pass for one.
    if types == set(SHARED) and low <= wall.length <= high and rng.random() < _PASSAGE_CHANCE:
        return passage_for(wall, WALL_INSET, height)
    grand = types is not None and types <= set(SHARED)
    double = grand and wall.length >= 3.0 and rng.random() < _DOUBLE_DOOR_CHANCE
    door = cut_for(pick(rng, "Doorway", width=(1.2, 2.2) if double else (0.0, 1.2)))
    # Near a corner, mostly, which leaves the rest of the wall for furniture.
    spare = wall.length - door.size_x - 2 * _JAMB
    x, z = wall.point(_JAMB + door.size_x / 2 + spare * rng.betavariate(0.35, 0.35))
    asset_id = door.asset_id if types is None else door.asset_id.replace("Doorway", "Doorframe")
    sizes = door.size_x, door.size_y
    return Opening("door", x, door.size_y / 2, z, *sizes, wall.yaw, asset_id).rounded()
