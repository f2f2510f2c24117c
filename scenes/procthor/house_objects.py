"""A house's tree of objects as a scene's list of upright boxes."""

import math
from collections import deque
from dataclasses import replace

import shapely
from shapely import MultiLineString, Polygon

from roomspace.scenes.catalogue import Asset, assets
from roomspace.scenes.footprints import footprint
from roomspace.scenes.names import unique_names
from roomspace.scenes.procthor.house_format import HouseObject, Vector
from roomspace.scenes.scene import SceneObject
from roomspace.scenes.surfaces import rest_height

_LEVEL_DEGREES = 1.0
_ON_THE_FLOOR = 0.015
_OFF_THE_FLOOR = 0.2
_ON_A_WALL = 0.15
_OVERHANG = 0.05
_AFLOAT = 0.05


def moved_into(floor: Polygon, thing: HouseObject, west: float, south: float) -> HouseObject:
    """In the scene's coordinates, without the children that physics threw out of it."""
    at = thing.position
    children = (moved_into(floor, child, west, south) for child in thing.children)
    return thing.model_copy(
        update={
            "position": Vector(x=at.x - west, y=at.y, z=at.z - south),
            "children": [child for child in children if _is_in(floor, child.position)],
        }
    )


def _is_in(floor: Polygon, at: Vector) -> bool:
    return at.y >= 0 and bool(shapely.intersects_xy(floor, at.x, at.z))


def scene_objects(roots: list[HouseObject], floors: list[Polygon]) -> tuple[SceneObject, ...]:
    """In the file's order, parents first."""
    walls = MultiLineString([floor.exterior for floor in floors])
    objects: list[SceneObject] = []
    waiting = deque[tuple[HouseObject, SceneObject | None]]((root, None) for root in roots)
    while waiting:
        thing, parent = waiting.popleft()
        objects.append(_placed(_boxed(thing, len(objects) + 1), parent, walls))
        waiting += [(child, objects[-1]) for child in thing.children]
    names = unique_names([thing.category for thing in objects])
    return tuple(replace(thing, name=name) for thing, name in zip(objects, names, strict=True))


def _boxed(thing: HouseObject, number: int) -> SceneObject:
    asset, at = assets()[thing.asset_id], thing.position
    yaw = thing.rotation.y % 360 % 360  # Once leaves a tiny negative angle at 360.
    return SceneObject(
        *(number, "", asset.category, asset.asset_id, "floor", None),
        *(at.x, at.y, at.z, *_upright_sizes(asset, thing.rotation), yaw),
    )


def _upright_sizes(asset: Asset, rotation: Vector) -> tuple[float, float, float]:
    """Unity rolls about z, then pitches about x, and only then turns by the yaw."""
    x, y = _tilted(asset.size_x, asset.size_y, rotation.z)
    y, z = _tilted(y, asset.size_z, rotation.x)
    return x, y, z


def _tilted(first: float, second: float, degrees: float) -> tuple[float, float]:
    cos, sin = abs(math.cos(math.radians(degrees))), abs(math.sin(math.radians(degrees)))
    if sin < math.sin(math.radians(_LEVEL_DEGREES)):
        return first, second
    return first * cos + second * sin, first * sin + second * cos


def _placed(thing: SceneObject, parent: SceneObject | None, walls: MultiLineString) -> SceneObject:
    """Where a thing is counts for more than what the file calls it: a child may have fallen off."""
    bottom = thing.y - thing.size_y / 2
    centre = shapely.Point(thing.x, thing.z)
    if parent and bottom > _ON_THE_FLOOR and footprint(parent).distance(centre) < _OVERHANG:
        return replace(_settled(thing, parent), placement="surface", parent=parent.id)
    if bottom < _OFF_THE_FLOOR:
        return thing
    hangs = parent is None and walls.distance(footprint(thing)) < _ON_A_WALL
    return replace(thing, placement="wall" if hangs else "surface")


def _settled(thing: SceneObject, parent: SceneObject) -> SceneObject:
    """A house may put pillows on top of the bed's box, which is as high as its headboard."""
    if parent.category not in ("Bed", "Desk"):
        return thing
    gap = thing.y - thing.size_y / 2 - (parent.y - parent.size_y / 2 + rest_height(parent))
    return replace(thing, y=thing.y - gap) if gap > _AFLOAT else thing
