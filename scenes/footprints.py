"""What a scene covers, seen from above."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from roomspace.scenes.scene import Point, Scene, SceneObject
from roomspace.scenes.surfaces import counter_runs


def turned(right: float, forward: float, yaw: float) -> Point:
    """How far east and north a step goes, taken by something with this yaw."""
    angle = math.radians(yaw)
    cos, sin = math.cos(angle), math.sin(angle)
    return right * cos + forward * sin, forward * cos - right * sin


def to_room(thing: SceneObject, right: float, forward: float) -> Point:
    """The room's (x, z) for a point in the object's own frame."""
    east, north = turned(right, forward, thing.yaw)
    return thing.x + east, thing.z + north


def corners(thing: SceneObject) -> list[Point]:
    """Clockwise, from the back left."""
    east, north = turned(0.0, 1.0, thing.yaw)
    a, b = thing.size_x / 2, thing.size_z / 2
    return [
        (thing.x + (right * north + forward * east), thing.z + (forward * north - right * east))
        for right, forward in ((-a, -b), (-a, b), (a, b), (a, -b))
    ]


def footprint(thing: SceneObject) -> Polygon:
    """The object's box, turned by its yaw."""
    return shapely.polygons(corners(thing))


def covered_floor(thing: SceneObject) -> BaseGeometry:
    """Its footprint, less the space between the arms of a counter."""
    if thing.category != "CounterTop":
        return footprint(thing)
    runs = (
        shapely.Polygon([to_room(thing, x, z) for x, z in box.exterior.coords])
        for box in (shapely.box(r.min_x, r.min_z, r.max_x, r.max_z) for r in counter_runs(thing))
    )
    return shapely.union_all(list(runs))


def floor_outline(scene: Scene) -> Polygon:
    return shapely.polygons(scene.floor)


class Wall(NamedTuple):
    """One side of a floor. The room is on the right, walking from its start to its end."""

    start: Point
    end: Point

    @property
    def length(self) -> float:
        return math.dist(self.start, self.end)

    @property
    def yaw(self) -> float:
        """That of something with its back to the wall."""
        east, north = self.end[0] - self.start[0], self.end[1] - self.start[1]
        return (math.degrees(math.atan2(east, north)) + 90) % 360

    def point(self, along: float, inset: float = 0.0) -> Point:
        """`along` metres from the start, and `inset` metres into the room."""
        (x, z), (east, north) = self.start, self.direction
        return x + along * east + inset * north, z + along * north - inset * east

    def along(self, point: Point) -> float:
        """How far from the start the wall's line comes nearest to the point."""
        east, north = self.direction
        return (point[0] - self.start[0]) * east + (point[1] - self.start[1]) * north

    def distance(self, point: Point) -> float:
        return math.dist(point, self.point(min(max(self.along(point), 0.0), self.length)))

    @property
    def direction(self) -> Point:
        length = self.length
        return (self.end[0] - self.start[0]) / length, (self.end[1] - self.start[1]) / length


def walls_of(floor: Sequence[Point]) -> list[Wall]:
    return [Wall(*ends) for ends in pairwise([*floor, floor[0]])]


def nearest_wall(floor: Sequence[Point], point: Point) -> Wall:
    return min(walls_of(floor), key=lambda wall: wall.distance(point))
