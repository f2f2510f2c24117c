"""Sample a furnished square room, after ProcTHOR's procedure and with its assets."""

from random import Random
from typing import Literal

import numpy as np

from roomspace.scenes.catalogue import ROOM_TYPES
from roomspace.scenes.names import unique_names
from roomspace.scenes.sampling.atypical import rearranged
from roomspace.scenes.sampling.clutter import add_clutter
from roomspace.scenes.sampling.floor import furnish
from roomspace.scenes.sampling.pieces import Piece
from roomspace.scenes.sampling.walls import Walls, draw_hangings
from roomspace.scenes.scene import Placement, RoomType, Scene, SceneObject

Arrangement = Literal["typical", "atypical"]

MIN_FURNITURE = 7

_ATTEMPTS = 100
_SIDES = (4.8, 6.6)
_BATHROOM_SIDES = (3.3, 4.3)


def sample_room(
    scene_id: int, generator: np.random.Generator, arrangement: Arrangement = "typical"
) -> Scene:
    """Room types take turns by `scene_id`. A seed gives the same things in both arrangements."""
    # Draws come one at a time, which the standard library does ten times faster than numpy.
    rng = Random(int(generator.integers(1 << 63)))
    # Each round starts one type later, so that every second or fourth room is a fair sample too.
    room_type = ROOM_TYPES[sum(divmod(scene_id, len(ROOM_TYPES))) % len(ROOM_TYPES)]
    side, furniture, walls = _furnished(rng, room_type)
    height = 2.6 + 2.0 * rng.betavariate(1.25, 5.5)
    # Twins are numbered in this order, so it must not tell where they stand.
    rng.shuffle(furniture)
    if arrangement == "atypical":
        furniture = rearranged(rng, side, furniture, walls.holes + walls.hung)
    floor = ((0.0, 0.0), (0.0, side), (side, side), (side, 0.0))
    objects = _objects(furniture, walls.hung)
    return Scene(scene_id, room_type, side, side, height, floor, objects, walls.openings)


def _furnished(rng: Random, room_type: RoomType) -> tuple[float, list[Piece], Walls]:
    for _ in range(_ATTEMPTS):
        side = round(rng.uniform(*(_BATHROOM_SIDES if room_type == "bathroom" else _SIDES)), 2)
        hangings = draw_hangings(rng, room_type)
        furniture = furnish(rng, room_type, side, MIN_FURNITURE - len(hangings))
        if furniture is None:
            continue
        furniture = add_clutter(rng, room_type, furniture)
        walls = Walls(rng, side, furniture)
        walls.fill(room_type, hangings)
        if len(furniture) + len(walls.hung) >= MIN_FURNITURE:
            return side, furniture, walls
    raise RuntimeError(f"no {room_type} could be furnished in {_ATTEMPTS} attempts")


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
