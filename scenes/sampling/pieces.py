"""Assets with a pose, and the rectangles by which they are kept apart."""

import math
from typing import NamedTuple

from roomspace.scenes.catalogue import Asset
from roomspace.scenes.footprints import turned


class Rect(NamedTuple):
    min_x: float
    max_x: float
    min_z: float
    max_z: float

    def meets(self, other: "Rect", gap: float = 0.0) -> bool:
        """Whether the two come nearer than `gap` along both axes."""
        return (
            self.min_x - gap < other.max_x
            and other.min_x - gap < self.max_x
            and self.min_z - gap < other.max_z
            and other.min_z - gap < self.max_z
        )

    def within(self, low: float, high: float) -> bool:
        return low <= min(self.min_x, self.min_z) and max(self.max_x, self.max_z) <= high

    def moved(self, x: float, z: float, yaw: float = 0.0) -> "Rect":
        """Turned about the origin by a multiple of 90 degrees, then shifted."""
        a, b = turned(self.min_x, self.min_z, yaw)
        c, d = turned(self.max_x, self.max_z, yaw)
        return Rect(x + min(a, c), x + max(a, c), z + min(b, d), z + max(b, d))


class Piece(NamedTuple):
    """`base` is the height of its underside. What it carries is posed in its own frame."""

    asset: Asset
    x: float = 0.0
    z: float = 0.0
    yaw: float = 0.0
    base: float = 0.0
    carried: tuple["Piece", ...] = ()

    @property
    def bounds(self) -> Rect:
        cos, sin = abs(math.cos(math.radians(self.yaw))), abs(math.sin(math.radians(self.yaw)))
        x = (self.asset.size_x * cos + self.asset.size_z * sin) / 2
        z = (self.asset.size_x * sin + self.asset.size_z * cos) / 2
        return Rect(self.x - x, self.x + x, self.z - z, self.z + z)

    @property
    def top(self) -> float:
        return self.base + max([self.asset.size_y, *(thing.top for thing in self.carried)])

    def moved(self, x: float, z: float, yaw: float = 0.0) -> "Piece":
        """Turned about the origin, then shifted."""
        a, b = turned(self.x, self.z, yaw)
        return Piece(self.asset, x + a, z + b, (self.yaw + yaw) % 360.0, self.base, self.carried)


def enclosing(rects: list[Rect]) -> Rect:
    min_x, max_x, min_z, max_z = zip(*rects, strict=True)
    return Rect(min(min_x), max(max_x), min(min_z), max(max_z))


def backed(
    asset: Asset, x: float = 0.0, carried: tuple[Piece, ...] = (), yaw: float = 0.0
) -> Piece:
    """A piece that stands against the line z = 0."""
    return Piece(asset, x, Piece(asset, yaw=yaw).bounds.max_z, yaw, carried=carried)
