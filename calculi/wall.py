"""Against a wall, or away from all four."""

import numpy as np

from roomspace.calculi.calculus import PlaceCalculus, Rules
from roomspace.calculi.grid import Booleans, Integers, all_tiles, is_square, tile_of
from roomspace.scenes.footprints import corners
from roomspace.scenes.scene import Scene, SceneObject

TOLERANCE = 0.1  # Metres.
_AGAINST, _AWAY = 0, 1


def relate(a: Integers, side: int) -> Integers:
    return np.where(((a == 0) | (a == side - 1)).any(axis=-1), _AGAINST, _AWAY)


class _Wall(PlaceCalculus):
    def extent(self, index: int, side: int, rules: Rules = "standard") -> Booleans:
        if rules == "original" and index == _AWAY:  # It forgets the north and east walls.
            return np.asarray((all_tiles(side) > 0).all(axis=-1))
        return super().extent(index, side)


WALL = _Wall(
    name="wall",
    prefixed=False,
    relate=relate,
    relations={"TPP": "against the wall of", "NTPP": "away from the walls of"},
    choices={"TPP": "against the wall", "NTPP": "away from walls"},
    convention=(
        "An object against the wall, or hanging on it, is on a tile at the edge of the grid. "
        "An object away from walls is not."
    ),
)


def wall_code(scene: Scene, thing: SceneObject, side: int) -> str | None:
    """What a story may say of an object and the walls: only what footprint and tile agree on."""
    if not is_square(scene):
        return None
    gap = min(min(x, z, scene.width - x, scene.depth - z) for x, z in corners(thing))
    column, row = tile_of(scene, thing, side)
    index = _AGAINST if gap <= TOLERANCE else _AWAY
    return WALL.codes[index] if WALL.table(side)[row * side + column] == index else None
