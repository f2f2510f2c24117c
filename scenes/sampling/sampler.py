"""Sample furnished rooms and houses, after ProcTHOR's procedure and with its assets."""

from dataclasses import replace
from itertools import count
from random import Random
from typing import Literal

import numpy as np
import shapely

from roomspace.scenes.boundaries import in_order
from roomspace.scenes.catalogue import ROOM_TYPES
from roomspace.scenes.layout import with_objects
from roomspace.scenes.names import unique_names
from roomspace.scenes.outlines import corners_of, outline_round
from roomspace.scenes.sampling.atypical import rearranged
from roomspace.scenes.sampling.clutter import add_clutter
from roomspace.scenes.sampling.floor import furnish
from roomspace.scenes.sampling.house.plan import HousePlan, draw_plan
from roomspace.scenes.sampling.house.sites import site_of
from roomspace.scenes.sampling.house.zones import MAX_ROOMS, draw_zones
from roomspace.scenes.sampling.pieces import Piece
from roomspace.scenes.sampling.site import Site
from roomspace.scenes.sampling.square import square_site
from roomspace.scenes.sampling.stock import pick
from roomspace.scenes.sampling.turning import with_turned_seats
from roomspace.scenes.sampling.walls import Walls, cut_for, draw_hangings, opening_for
from roomspace.scenes.scene import HOUSE, Placement, RoomType, Scene, SceneObject

Arrangement = Literal["typical", "atypical"]

MIN_FURNITURE = 7

_ATTEMPTS = 100
_PLANS_PER_DRAW = 8  # Before other room sizes are drawn.
_SIDES = (4.8, 6.6)
_BATHROOM_SIDES = (3.3, 4.3)
_HOUSE_HEIGHTS = (2.6, 3.0)


def sample_room(
    scene_id: int, generator: np.random.Generator, arrangement: Arrangement = "typical"
) -> Scene:
    """Room types take turns by `scene_id`. A seed gives the same things in both arrangements."""
    rng = _quick(generator)
    # Each round starts one type later, so that every second or fourth room is a fair sample too.
    room_type = ROOM_TYPES[sum(divmod(scene_id, len(ROOM_TYPES))) % len(ROOM_TYPES)]
    site, furniture, door, walls = _furnished_square(rng, room_type)
    height = 2.6 + 2.0 * rng.betavariate(1.25, 5.5)
    # Twins are numbered in this order, so it must not tell where they stand.
    rng.shuffle(furniture)
    if arrangement == "atypical":
        furniture = rearranged(rng, site, furniture, walls.taken)
    side, objects = site.bounds.width, _objects(furniture, walls.hung)
    openings = tuple(map(opening_for, [door, *walls.windows]))
    return Scene(scene_id, room_type, side, side, height, site.corners, objects, openings)


def sample_house(
    scene_id: int, generator: np.random.Generator, rooms: int, arrangement: Arrangement = "typical"
) -> Scene:
    """A house of 1 to `MAX_ROOMS` rooms, each of which can be walked to from the front door."""
    if not 1 <= rooms <= MAX_ROOMS:
        raise ValueError(f"a house has 1 to {MAX_ROOMS} rooms, not {rooms}")
    if rooms == 1:
        return sample_room(scene_id, generator, arrangement)
    rng, mover = _quick(generator), _quick(generator) if arrangement == "atypical" else None
    height = round(rng.uniform(*_HOUSE_HEIGHTS), 2)
    for _ in range(_ATTEMPTS):
        plan = _plan(rng, rooms, height)
        if house := _furnished_house(rng, _bare_house(scene_id, plan, height), plan, mover):
            return house
    raise RuntimeError(f"no house of {rooms} rooms could be furnished in {_ATTEMPTS} attempts")


def _quick(generator: np.random.Generator) -> Random:
    """Draws come one at a time, which the standard library does ten times faster than numpy."""
    return Random(int(generator.integers(1 << 63)))


def _furnished_square(rng: Random, room_type: RoomType) -> tuple[Site, list[Piece], Piece, Walls]:
    for _ in range(_ATTEMPTS):
        side = round(rng.uniform(*(_BATHROOM_SIDES if room_type == "bathroom" else _SIDES)), 2)
        site, hangings = square_site(side), draw_hangings(rng, room_type)
        furniture = furnish(rng, room_type, site, MIN_FURNITURE - len(hangings))
        if furniture is None:
            continue
        furniture = with_turned_seats(rng, site, add_clutter(rng, room_type, furniture))
        door = Piece(cut_for(pick(rng, "Doorway", width=(0.0, 1.2))), side / 2)
        walls = Walls(rng, site, furniture, [door])
        walls.fill(room_type, hangings)
        if len(furniture) + len(walls.hung) >= MIN_FURNITURE:
            return site, furniture, door, walls
    raise RuntimeError(f"no {room_type} could be furnished in {_ATTEMPTS} attempts")


def _plan(rng: Random, rooms: int, height: float) -> HousePlan:
    draws = (draw_zones(rng, rooms) for _ in count())
    plans = (draw_plan(rng, zones, height) for zones in draws for _ in range(_PLANS_PER_DRAW))
    return next(filter(None, plans))


def _bare_house(scene_id: int, plan: HousePlan, height: float) -> Scene:
    outline = outline_round([shapely.Polygon(room.floor) for room in plan.rooms])
    _, _, width, depth = outline.bounds
    parts = corners_of(outline), (), tuple(plan.openings)
    return Scene(scene_id, HOUSE, width, depth, height, *parts, rooms=tuple(plan.rooms))


def _furnished_house(
    rng: Random, bare: Scene, plan: HousePlan, mover: Random | None
) -> Scene | None:
    """None if some room cannot be furnished. `mover` makes the arrangement atypical."""
    standing, hung, openings = [], [], list(bare.openings)
    for number, room in enumerate(bare.rooms):
        site, doors = site_of(bare, number, plan.outer_walls[number])
        attempts = (furnish(rng, room.room_type, site) for _ in range(_ATTEMPTS))
        walkable = (f for f in attempts if f and site.can_be_walked([piece.bounds for piece in f]))
        if (furniture := next(walkable, None)) is None:
            return None
        furniture = add_clutter(rng, room.room_type, furniture)
        walls = Walls(rng, site, furniture, doors)
        walls.fill(room.room_type, draw_hangings(rng, room.room_type), more_windows=1)
        standing += rearranged(mover, site, furniture, walls.taken) if mover else furniture
        hung += walls.hung
        openings += [opening_for(window, room.wall_inset) for window in walls.windows]
    rng.shuffle(standing)
    rng.shuffle(hung)
    return with_objects(replace(bare, openings=in_order(openings)), _objects(standing, hung))


def _objects(furniture: list[Piece], hung: list[Piece]) -> tuple[SceneObject, ...]:
    entries: list[tuple[Piece, Placement, int | None]] = []
    entries += [(piece, "floor", None) for piece in furniture]
    entries += [(piece, "wall", None) for piece in hung]
    for parent, piece in enumerate(furniture, 1):
        pose = piece.x, piece.z, piece.yaw
        entries += [(thing.moved(*pose), "surface", parent) for thing in piece.carried]
    names = unique_names([piece.asset.category for piece, _, _ in entries])
    return tuple(
        SceneObject(
            *(number, names[number - 1], asset.category, asset.asset_id, placement, parent),
            *(x, base + asset.size_y / 2, z, asset.size_x, asset.size_y, asset.size_z, yaw),
        )
        for number, ((asset, x, z, yaw, base, _), placement, parent) in enumerate(entries, 1)
    )
