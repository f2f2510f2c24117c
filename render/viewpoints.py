"""Where the two cameras of a room stand."""

import math
from dataclasses import replace

import numpy as np
import shapely

from roomspace.render.camera import Camera
from roomspace.render.picture import View
from roomspace.render.shell import WALL_THICKNESS
from roomspace.scenes.footprints import corners, floor_outline, footprint
from roomspace.scenes.scene import Point, Scene

MAP_CLEARANCE = 1.0  # Metres from the ceiling up to the top-down camera.
EYE_HEIGHT = 1.9
PITCH = 16.0
FIELD_OF_VIEW = 106.0

_MAP_MARGIN = WALL_THICKNESS + 0.04
_HEADROOM = 0.3
_STEP_INSIDE = 0.05
_STEPS_BACK = (1.2, 0.9, 0.6, 0.3)
_ELBOW_ROOM = 0.5
_WAIST_HEIGHT = 1.15


def cameras_of(scene: Scene, size: int, *, cut_away: bool = True) -> dict[View, Camera]:
    """`cut_away` says that the renderer sees through a wall from behind."""
    facing = north_facing(scene, size)
    return {
        "top_down": top_down(scene, size),
        "north_facing": _stepped_back(scene, facing) if cut_away else facing,
    }


def top_down(scene: Scene, size: int) -> Camera:
    eye = (scene.width / 2, scene.height + MAP_CLEARANCE, scene.depth / 2)
    return Camera(eye, 0, 90, size, size, span=max(scene.width, scene.depth) + 2 * _MAP_MARGIN)


def north_facing(scene: Scene, size: int) -> Camera:
    x, z = _standpoint(scene)
    height = max(min(EYE_HEIGHT, scene.height - _HEADROOM), scene.height / 2)
    return Camera((x, height, z), 0, PITCH, 2 * size, size, FIELD_OF_VIEW)


def _standpoint(scene: Scene) -> Point:
    """A door near the middle of the south side, or else the spot with the best view north."""
    for door in scene.openings:
        in_south_wall = door.z < _STEP_INSIDE and math.cos(math.radians(door.yaw)) > 0.99
        central = abs(door.x - scene.width / 2) <= scene.width / 6
        if door.type == "door" and in_south_wall and central:
            return door.x, door.z + _STEP_INSIDE
    return max(_spots(scene), key=lambda spot: _merit(scene, spot))


def _spots(scene: Scene) -> list[Point]:
    """Points just inside the walls that face north, and one that any floor has."""
    inner = floor_outline(scene).representative_point()
    spots = [(inner.x, inner.y)]
    for start, end in zip(scene.floor, scene.floor[1:] + scene.floor[:1], strict=True):
        if start[0] - end[0] > _ELBOW_ROOM:
            along = np.linspace(start, end, 9)[1:-1].tolist()
            spots += [(x, z + _STEP_INSIDE) for x, z in along]
    return spots


def _merit(scene: Scene, spot: Point) -> tuple[bool, int, float]:
    """Being clear of tall furniture counts first, then what is in view, then being central."""
    x, z = spot
    tall = [footprint(t) for t in scene.furniture if t.y + t.size_y / 2 > _WAIST_HEIGHT]
    ahead = shapely.box(x - _ELBOW_ROOM, z, x + _ELBOW_ROOM, z + 2 * _ELBOW_ROOM)
    spread = math.tan(math.radians(FIELD_OF_VIEW / 2))
    sight_lines = [
        shapely.LineString([spot, (thing.x, thing.z)])
        for thing in scene.furniture
        if thing.z - z > max(abs(thing.x - x) / spread, 1.0)
    ]
    seen = int(shapely.covers(floor_outline(scene), sight_lines).sum())
    return not shapely.intersects(ahead, tall).any(), seen, -abs(x - scene.width / 2) - z


def _stepped_back(scene: Scene, camera: Camera) -> Camera:
    """As far behind the wall as shows more of the room, with nothing looming in the way."""
    x, y, z = camera.eye
    floor = floor_outline(scene)
    wall = z - _STEP_INSIDE
    looming = [
        shapely.Polygon(corners(thing))
        for thing in scene.objects
        if thing.y + thing.size_y / 2 > _WAIST_HEIGHT and thing.z - wall < 1.0
    ]
    spread = math.tan(math.radians(FIELD_OF_VIEW / 2)) * 1.15  # A pitched view widens downwards.
    for step in _STEPS_BACK:
        near, far = step * spread, (step + 0.3) * spread
        opening = shapely.LineString([(x - near, z), (x + near, z)])
        wedge = shapely.Polygon([(x, wall - step), (x - far, wall + 0.3), (x + far, wall + 0.3)])
        behind = shapely.box(x - near, wall - step, x + near, wall - _STEP_INSIDE)
        in_the_way = floor.intersects(behind) or shapely.intersects(wedge, looming).any()
        under_ceiling = y + step * 0.35 < scene.height
        if floor.covers(opening) and under_ceiling and not in_the_way:
            return replace(camera, eye=(x, y, wall - step))
    return camera
