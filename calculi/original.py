"""The calculi of the 2024 RoomSpace benchmark, faults included.

Each has the name, codes and words of the calculus that it stands in for. Its facts are read from
exact coordinates and not from tiles, so a room need not satisfy its own story.
"""

from collections.abc import Callable
from dataclasses import fields
from typing import Any, TypeVar, cast

import numpy as np

from roomspace.calculi.calculus import Calculus, PlaceCalculus, PointCalculus, RelationTable
from roomspace.calculi.cardinal import CARDINAL
from roomspace.calculi.compass import CompassCalculus
from roomspace.calculi.distance import DISTANCE2, DISTANCE3, DISTANCE5
from roomspace.calculi.geometry import SceneGeometry
from roomspace.calculi.grid import Booleans, Integers, all_tiles, tile_of
from roomspace.calculi.wall import AWAY, WALL, WallCalculus
from roomspace.calculi.zone import ZONE
from roomspace.scenes.scene import Scene

_EXACT_SIDE = 3_000_000  # Tiles this small stand for exact coordinates.

SomeCalculus = TypeVar("SomeCalculus", bound=Calculus)


def _exact_points(scene: Scene) -> Integers:
    return np.array([tile_of(scene, thing, _EXACT_SIDE) for thing in scene.objects])


class _OriginalZone(PlaceCalculus):
    def read(self, geometry: SceneGeometry, side: int) -> Integers:
        facts = geometry.no_facts()
        facts[:-1, -1] = self.relate(geometry.form(_exact_points), _EXACT_SIDE)
        return facts


class _OriginalWall(WallCalculus):
    def extent(self, index: int, side: int) -> Booleans:
        if index == AWAY:  # It forgets the north and east walls.
            return np.asarray((all_tiles(side) > 0).all(axis=-1))
        return super().extent(index, side)

    def read(self, geometry: SceneGeometry, side: int) -> Integers:
        return self._read_footprints(geometry)


class _OriginalPoints(PointCalculus):
    def read(self, geometry: SceneGeometry, side: int) -> Integers:
        facts, points = geometry.no_facts(), geometry.form(_exact_points)
        facts[:-1, :-1] = self.relate(points[:, None], points[None], _EXACT_SIDE)
        return facts


class _OriginalCardinal(_OriginalPoints, CompassCalculus):
    pass


class _OriginalDistance(_OriginalPoints):
    def _tabulate(self, side: int) -> RelationTable:
        # It measures the room between its outermost tile centres.
        return self._pairwise(self.relate, all_tiles(side), all_tiles(side), side - 1)


def _as(form: Callable[..., Calculus], calculus: Calculus) -> Calculus:
    values: dict[str, Any] = {f.name: getattr(calculus, f.name) for f in fields(calculus) if f.init}
    return form(**values)


_ORIGINALS: dict[Calculus, Calculus] = {
    ZONE: _as(_OriginalZone, ZONE),
    WALL: _as(_OriginalWall, WALL),
    CARDINAL: _as(_OriginalCardinal, CARDINAL),
    **{c: _as(_OriginalDistance, c) for c in (DISTANCE2, DISTANCE3, DISTANCE5)},
}


def original(calculus: SomeCalculus) -> SomeCalculus:
    """The original benchmark's version of a calculus, or the calculus itself if it had none."""
    return cast(SomeCalculus, _ORIGINALS.get(calculus, calculus))
