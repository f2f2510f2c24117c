"""An empty room, as the furnisher needs to know it. Its walls run north and east."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from random import Random
from typing import NamedTuple

import numpy as np
import shapely

from roomspace.scenes.footprints import Wall, walls_of
from roomspace.scenes.sampling.groups import WALL_GAP
from roomspace.scenes.sampling.pieces import Piece, Rect
from roomspace.scenes.scene import Point

AISLE = 0.66  # Metres. A way at least this wide joins a room's doorways.

_LEAST_REACHED = 0.6  # Of the floor that is wide enough to walk on.
_INWARDS = {0: (0, 1), 90: (1, 0), 180: (0, -1), 270: (-1, 0)}


class Side(NamedTuple):
    """A stretch of wall, from the left end of things that have their backs to it and this yaw."""

    x: float
    z: float
    yaw: int
    length: float

    @classmethod
    def of(cls, wall: Wall) -> "Side":
        return cls(*wall.end, round(wall.yaw) % 360, wall.length)

    def point(self, offset: float, inset: float) -> Point:
        east, north = _INWARDS[self.yaw]
        return self.x + offset * north + inset * east, self.z - offset * east + inset * north


@dataclass(frozen=True)
class Site:
    corners: tuple[Point, ...]
    """Of the walls' faces, clockwise."""
    sides: dict[Side, float]
    """Each with its weight as a place for things."""
    outer_sides: dict[Side, float]
    """Those that may have windows."""
    keep_clear: tuple[tuple[float, Rect], ...]
    """Nothing higher than the number may stand on the rectangle."""
    doorsteps: tuple[Point, ...] = ()
    """Places that a person must be able to walk between."""

    @cached_property
    def bounds(self) -> Rect:
        xs, zs = zip(*self.corners, strict=True)
        return Rect(min(xs), max(xs), min(zs), max(zs))

    @cached_property
    def size(self) -> float:
        """The side of a square of the same area."""
        return math.sqrt(self.bounds.area - sum(notch.area for notch in self._notches))

    @cached_property
    def _notches(self) -> list[Rect]:
        """The corners of `bounds` that are not floor. Each has one corner that juts in."""
        walls, notches = walls_of(self.corners), []
        for first, second in zip(walls, walls[1:] + walls[:1], strict=True):
            if round(second.yaw - first.yaw) % 360 == 270:
                notches.append(Rect.between(first.start, second.end))
        return notches

    def depth_from(self, side: Side) -> float:
        """From a side to the farthest wall opposite."""
        east, north = _INWARDS[side.yaw]
        return max((x - side.x) * east + (z - side.z) * north for x, z in self.corners)

    def draw_side(self, rng: Random, outer: bool = False) -> Side:
        sides, sums = self._lots[outer]
        return rng.choices(sides, cum_weights=sums)[0]

    @cached_property
    def _lots(self) -> list[tuple[list[Side], list[float]]]:
        return [(list(d), list(accumulate(d.values()))) for d in (self.sides, self.outer_sides)]

    def holds(self, rect: Rect, gap: float) -> bool:
        """Whether the rectangle is on the floor, and this far from every wall."""
        return rect.within(self.bounds, gap) and not any(
            rect.meets(notch, gap) for notch in self._notches
        )

    def allows(self, piece: Piece) -> bool:
        bounds = piece.bounds
        return self.holds(bounds, WALL_GAP - 1e-9) and not any(
            bounds.meets(rect) and piece.top > height for height, rect in self.keep_clear
        )

    def can_be_walked(self, taken: list[Rect]) -> bool:
        """Whether aisles join the doorsteps to one another, and to most of the free floor."""
        if not self.doorsteps:
            return True
        blocked = np.array([rect.grown(AISLE / 2) for rect in taken + self._notches])
        inner = self.bounds.grown(-AISLE / 2)
        free = shapely.box(inner.min_x, inner.min_z, inner.max_x, inner.max_z).difference(
            shapely.union_all(shapely.box(*blocked.T[[0, 2, 1, 3]]))
        )
        parts = shapely.get_parts(free)
        x, z = np.transpose(self.doorsteps)
        joined = shapely.intersects_xy(parts[:, None], x, z).all(axis=1)
        return bool(
            joined.any() and shapely.area(parts[joined]).max() >= _LEAST_REACHED * free.area
        )
