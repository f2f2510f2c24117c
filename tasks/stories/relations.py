"""The relations that hold in one room."""

from functools import cached_property

import numpy as np

from roomspace.calculi.calculus import ROOM, Calculus, PlaceCalculus, PointCalculus
from roomspace.calculi.grid import Integers, is_square, tile_numbers, tile_of
from roomspace.calculi.rcc8 import relate_scene
from roomspace.calculi.wall import TOLERANCE, WALL, wall_code
from roomspace.scenes.footprints import corners
from roomspace.scenes.scene import Scene, SceneObject
from roomspace.tasks.stories.kinds import StoryKind

UNSTATED = -1
_EXACT_SIDE = 3_000_000  # Tiles this small stand for exact coordinates.


class SceneRelations:
    """Things are numbered by their place in `scene.objects`, and the room comes last.

    With `exact`, relations are read from coordinates and not from tiles, as the original does.
    """

    def __init__(self, scene: Scene, exact: bool = False) -> None:
        self.scene, self._exact = scene, exact
        self.names = [*(thing.name for thing in scene.objects), ROOM]
        self.room = len(scene.objects)
        self._relations: dict[tuple[Calculus, int], Integers] = {}
        self._numbered: dict[int, Integers] = {}

    def subjects(self, kind: StoryKind) -> Integers:
        """What a kind speaks of. Only regions tell a small thing from what it rests on."""
        return np.arange(self.room) if kind.of_regions else self.furniture

    @cached_property
    def furniture(self) -> Integers:
        return np.array([thing.id - 1 for thing in self.scene.furniture], np.int64)

    @cached_property
    def centres(self) -> np.ndarray:
        return np.array([(thing.x, thing.z) for thing in self.scene.objects])

    def table(self, calculus: Calculus, side: int) -> Integers:
        """`[a, b]` is the index of what a is to b, or `UNSTATED`."""
        if (calculus, side) not in self._relations:
            table = np.full((self.room + 1, self.room + 1), UNSTATED, np.int64)
            if calculus is WALL:
                table[self.furniture, -1] = [self._wall(t, side) for t in self.scene.furniture]
            elif isinstance(calculus, PlaceCalculus):
                table[:-1, -1] = self._places(calculus, side)
            elif isinstance(calculus, PointCalculus):
                table[:-1, :-1] = self._pairs(calculus, side)
            else:
                table[:] = np.roll(relate_scene(self.scene), (-1, -1), axis=(0, 1))
            self._relations[calculus, side] = table
        return self._relations[calculus, side]

    def _places(self, calculus: PlaceCalculus, side: int) -> np.ndarray:
        if self._exact:
            return calculus.relate(self._points, _EXACT_SIDE)
        return calculus.table(side)[self._tiles(side)]

    def _pairs(self, calculus: PointCalculus, side: int) -> np.ndarray:
        if self._exact:
            return calculus.relate(self._points[:, None], self._points[None], _EXACT_SIDE)
        tiles = self._tiles(side)
        return calculus.table(side)[tiles[:, None], tiles]

    def _tiles(self, side: int) -> Integers:
        if side not in self._numbered:
            self._numbered[side] = tile_numbers(self.scene, self.scene.objects, side)
        return self._numbered[side]

    @cached_property
    def _points(self) -> Integers:
        return np.array([tile_of(self.scene, thing, _EXACT_SIDE) for thing in self.scene.objects])

    def _wall(self, thing: SceneObject, side: int) -> int:
        scene = self.scene
        if self._exact and is_square(scene):
            gap = min(min(x, z, scene.width - x, scene.depth - z) for x, z in corners(thing))
            return WALL.codes.index("TPP" if gap <= TOLERANCE else "NTPP")
        code = wall_code(scene, thing, side)
        return WALL.codes.index(code) if code else UNSTATED
