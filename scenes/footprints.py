"""What a scene covers, seen from above."""

import math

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
    a, b = thing.size_x / 2, thing.size_z / 2
    return [to_room(thing, *corner) for corner in ((-a, -b), (-a, b), (a, b), (a, -b))]


def footprint(thing: SceneObject) -> Polygon:
    """The object's box, turned by its yaw."""
    return Polygon(corners(thing))


def floor_outline(scene: Scene) -> Polygon:
    return Polygon(scene.floor)
