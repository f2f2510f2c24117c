"""Assets with a pose, and the rectangles by which they are kept apart."""

import math
from typing import NamedTuple

from roomspace.scenes.catalogue import Asset
from roomspace.scenes.footprints import turned
from roomspace.scenes.scene import Point


class Rect(NamedTuple):
    min_x: float
    max_x: float
    min_z: float
    max_z: float

    @classmethod
    def between(cls, a: Point, b: Point) -> "Rect":
        return cls(min(a[0], b[0]), max(a[0], b[0]), min(a[1], b[1]), max(a[1], b[1]))

    @property
    def width(self) -> float:
        return self.max_x - self.min_x

    @property
    def depth(self) -> float:
        return self.max_z - self.min_z

    @property
    def area(self) -> float:
        return self.width * self.depth

    @property
    def corners(self) -> tuple[Point, ...]:
        """Clockwise, from the south-west."""
        west, east, south, north = self
        return (west, south), (west, north), (east, north), (east, south)

    def meets(self, other: "Rect", gap: float = 0.0) -> bool:
        """Whether the two come nearer than `gap` along both axes."""
        return (
            self.min_x - gap < other.max_x
            and other.min_x - gap < self.max_x
            and self.min_z - gap < other.max_z
            and other.min_z - gap < self.max_z
        )

    def within(self, other: "Rect", gap: float) -> bool:
        """Whether it lies inside the other, at least `gap` from its edges."""
        return (
            other.min_x + gap <= self.min_x
            and self.max_x <= other.max_x - gap
            and other.min_z + gap <= self.min_z
            and self.max_z <= other.max_z - gap
        )

    def grown(self, gap: float) -> "Rect":
        return Rect(self.min_x - gap, self.max_x + gap, self.min_z - gap, self.max_z + gap)

    def moved(self, x: float, z: float, yaw: float = 0.0) -> "Rect":
        """Turned about the origin by a multiple of 90 degrees, then shifted."""
        a, b = turned(self.min_x, self.min_z, yaw)
        c, d = turned(self.max_x, self.max_z, yaw)
        a, c = (a, c) if a < c else (c, a)
        b, d = (b, d) if b < d else (d, b)
        return Rect(x + a, x + c, z + b, z + d)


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
        angle = math.radians(self.yaw)
        cos, sin = abs(math.cos(angle)), abs(math.sin(angle))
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
