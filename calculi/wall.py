"""Against a wall, or away from all four."""

import numpy as np

from roomspace.calculi.calculus import PlaceCalculus
from roomspace.calculi.geometry import UNSTATED, SceneGeometry
from roomspace.calculi.grid import Integers, is_square
from roomspace.scenes.footprints import corners

TOLERANCE = 0.1  # Metres.
AGAINST, AWAY = 0, 1


def relate(a: Integers, side: int) -> Integers:
    return np.where(((a == 0) | (a == side - 1)).any(axis=-1), AGAINST, AWAY)


class WallCalculus(PlaceCalculus):
    def read(self, geometry: SceneGeometry, side: int) -> Integers:
        """Only what an object's footprint and its tile agree on."""
        facts = super().read(geometry, side)
        return np.where(facts == self._read_footprints(geometry), facts, UNSTATED)

    def _read_footprints(self, geometry: SceneGeometry) -> Integers:
        """Of the furniture, and only in a square room, whose walls are the grid's border."""
        scene, facts = geometry.scene, geometry.no_facts()
        for thing in scene.furniture if is_square(scene) else ():
            gap = min(min(x, z, scene.width - x, scene.depth - z) for x, z in corners(thing))
            facts[thing.id - 1, -1] = AGAINST if gap <= TOLERANCE else AWAY
        return facts


WALL = WallCalculus(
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
