"""Calculi of poses. A pose is a tile and a heading: 0 north, 1 east, 2 south, 3 west."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

import numpy as np

from roomspace.calculi.calculus import GridCalculus, RelationTable
from roomspace.calculi.domains import POSE
from roomspace.calculi.geometry import UNSTATED, SceneGeometry
from roomspace.calculi.grid import Integers, all_tiles, tile_numbers
from roomspace.scenes.scene import Scene, SceneObject

SQUARE_WITHIN = 1.0  # Degrees.
# Whatever hangs on a wall has a front too.
WITH_A_FRONT = frozenset({
    "ArmChair", "Bed", "Chair", "ClothesDryer", "CounterTop", "Desk", "Dresser", "Fridge", "Safe",
    "ShelvingUnit", "Sink", "Sofa", "TVStand", "Television", "Toilet", "WashingMachine",
})  # fmt: skip


def heading_of(thing: SceneObject) -> int:
    """`UNSTATED` for an object that has no front, or that does not stand square to the room."""
    turns = round(thing.yaw / 90)
    has_front = thing.category in WITH_A_FRONT or thing.placement == "wall"
    return turns % 4 if has_front and abs(thing.yaw - 90 * turns) <= SQUARE_WITHIN else UNSTATED


def scene_headings(scene: Scene) -> Integers:
    return np.array([heading_of(thing) for thing in scene.objects], np.int64)


def all_poses(side: int, heading: int) -> Integers:
    """Every (column, row, heading) with this heading, in the order of the tiles' numbers."""
    return np.insert(all_tiles(side), 2, heading, axis=1)


@dataclass(frozen=True, kw_only=True, eq=False)
class PoseCalculus(GridCalculus):
    """Relates two poses.

    `relate(a, b, side)` takes integer arrays of (column, row, heading), both of shape (..., 3),
    and gives the index in `relations` of what a is to b. Its table is `[a's heading, b's heading,
    a's tile, b's tile]`.
    """

    domain = POSE

    relate: Callable[[Integers, Integers, int], Integers]

    def read(self, geometry: SceneGeometry, side: int) -> Integers:
        """An object with no heading takes part only at an end whose heading `relate` ignores."""
        facts, table = geometry.no_facts(), self.table(side)
        tiles, headings = geometry.form(tile_numbers, side), geometry.form(scene_headings)
        facts[:-1, :-1] = table[headings[:, None], headings, tiles[:, None], tiles]
        unturned = np.flatnonzero(headings == UNSTATED)
        first_matters, second_matters = headings_matter(self, side)
        if first_matters:
            facts[unturned] = UNSTATED
        if second_matters:
            facts[:, unturned] = UNSTATED
        return facts

    def _tabulate(self, side: int) -> RelationTable:
        table = self._empty_table(4, 4, side * side, side * side)
        for first, second in product(range(4), repeat=2):
            poses = all_poses(side, first), all_poses(side, second)
            table[first, second] = self._pairwise(self.relate, *poses, side)
        return table


@lru_cache(maxsize=64)
def headings_matter(calculus: PoseCalculus, side: int) -> tuple[bool, bool]:
    """Whether the relation ever depends on a's heading, and on b's."""
    table = calculus.table(side)
    return bool((table != table[:1]).any()), bool((table != table[:, :1]).any())
