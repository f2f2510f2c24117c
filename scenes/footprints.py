"""What a scene covers, seen from above."""

import math
from collections.abc import Sequence
from itertools import pairwise

import shapely
from shapely import Polygon

from roomspace.scenes.scene import Point, Scene, SceneObject


def turned(right: float, forward: float, yaw: float) -> Point:
    """How far east and north a step goes, taken by something with this yaw."""
    cos, sin = math.cos(math.radians(yaw)), math.sin(math.radians(yaw))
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


def floor_outline(scene: Scene) -> Polygon:
    return Polygon(scene.floor)


def wall_ends(floor: Sequence[Point]) -> list[tuple[Point, Point]]:
    """Each wall's start and end. The room is on the right, walking from one to the other."""
    return list(pairwise([*floor, floor[0]]))


def nearest_wall(floor: Sequence[Point], point: Point) -> tuple[Point, Point]:
    spot = shapely.Point(point)
    return min(wall_ends(floor), key=lambda ends: shapely.LineString(ends).distance(spot))
