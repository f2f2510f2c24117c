"""The cameras that every scene has, by name."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np
import shapely

from roomspace.core.registry import Registry
from roomspace.render.backends import RENDERERS
from roomspace.render.cameras.camera import Camera
from roomspace.render.geometry.floor_plan import WALL_THICKNESS
from roomspace.render.settings import RenderSettings
from roomspace.scenes.footprints import floor_outline, footprint, walls_of
from roomspace.scenes.layout import interior, openings_of
from roomspace.scenes.scene import Point, Scene, SceneObject

MAP_CLEARANCE = 1.0  # Metres from the ceiling up to the top-down camera.
EYE_HEIGHT = 2.0
PITCH = 17.0
FIELD_OF_VIEW = 106.0

_MAP_MARGIN = WALL_THICKNESS + 0.04
_HEADROOM = 0.3
_STEP_INSIDE = 0.05
_STEPS_BACK = (1.8, 1.5, 1.2, 0.9, 0.6, 0.3)
_ZOOM = 8.0  # Degrees of view given up for each metre back.
_ELBOW_ROOM = 0.7
_WAIST_HEIGHT = 1.15
_AGAINST_WALL = 0.2
_TRINKET = 0.25  # Nothing shorter blocks a view.


def plan_camera(scene: Scene, size: int) -> Camera:
    """Straight down on the whole floor, with north up."""
    eye = scene.width / 2, scene.height + MAP_CLEARANCE, scene.depth / 2
    return Camera(eye, 0, 90, size, size, span=max(scene.width, scene.depth) + 2 * _MAP_MARGIN)


def top_down(scene: Scene, settings: RenderSettings) -> Camera:
    return plan_camera(scene, settings.image_size)


def north_facing(scene: Scene, settings: RenderSettings) -> Camera:
    """In a house it shows the largest room, from within, since other rooms may lie behind."""
    x, z = _standpoint(scene, _largest_room(scene))
    size, height = settings.image_size, min(EYE_HEIGHT, scene.height - _HEADROOM)
    eye = x, max(height, scene.height / 2), z
    inside = Camera(eye, 0, PITCH, 2 * size, size, FIELD_OF_VIEW)
    renderer = RENDERERS.get(settings.renderer)
    if len(scene.rooms) > 1 or (renderer and not renderer.sees_through_walls):
        return inside
    return _stepped_back(scene, inside)


CAMERAS = Registry[Callable[[Scene, RenderSettings], Camera]](
    "camera", [("top_down", top_down), ("north_facing", north_facing)]
)


def camera_named(name: str, scene: Scene, settings: RenderSettings) -> Camera:
    return CAMERAS.find(name)(scene, settings)


def _largest_room(scene: Scene) -> int:
    if len(scene.rooms) == 1:
        return 0
    return max(range(len(scene.rooms)), key=lambda i: shapely.Polygon(scene.rooms[i].floor).area)


def _standpoint(scene: Scene, room: int) -> Point:
    """A door near the middle of the south side, or else the spot with the best view north."""
    corners = interior(scene.rooms[room])
    xs, zs = zip(*corners, strict=True)
    west, south, east = min(xs), min(zs), max(xs)
    for door, _ in openings_of(scene, room):
        in_south_wall = door.z < south + _STEP_INSIDE and math.cos(math.radians(door.yaw)) > 0.99
        central = abs(door.x - (west + east) / 2) <= (east - west) / 6
        if door.type == "door" and in_south_wall and central:
            return door.x, door.z + _STEP_INSIDE
    floor, tall = shapely.Polygon(corners), _tall_things(scene.objects)
    furniture = [thing for thing in scene.furniture if thing.id in scene.rooms[room].objects]
    return max(_spots(corners), key=lambda spot: _merit(floor, furniture, tall, spot))


def _spots(corners: tuple[Point, ...]) -> list[Point]:
    """Points just inside the walls that face north, and one that any floor has."""
    inner = shapely.Polygon(corners).representative_point()
    spots = [(inner.x, inner.y)]
    for start, end in walls_of(corners):
        if start[0] - end[0] > _ELBOW_ROOM:
            along = np.linspace(start, end, 9)[1:-1].tolist()
            spots += [(x, z + _STEP_INSIDE) for x, z in along]
    return spots


def _merit(
    floor: shapely.Polygon, furniture: list[SceneObject], tall: list[shapely.Polygon], spot: Point
) -> tuple[bool, int, float]:
    """Being clear of walls and tall things counts first, then the view, then being central."""
    x, z = spot
    ahead = shapely.box(x - _ELBOW_ROOM, z, x + _ELBOW_ROOM, z + 2 * _ELBOW_ROOM)
    spread = math.tan(math.radians(FIELD_OF_VIEW / 2))
    sight_lines = [
        shapely.LineString([spot, (thing.x, thing.z)])
        for thing in furniture
        if thing.z - z > max(abs(thing.x - x) / spread, 1.0)
    ]
    west, _, east, _ = floor.bounds
    clear = floor.covers(ahead) and not shapely.intersects(ahead, tall).any()
    return clear, int(shapely.covers(floor, sight_lines).sum()), -abs(x - (west + east) / 2) - z


def _stepped_back(scene: Scene, camera: Camera) -> Camera:
    """From behind the wall, more of the room shows, and with less distortion."""
    x, y, z = camera.eye
    wall = z - _STEP_INSIDE
    floor = floor_outline(scene)
    tall = _tall_things(
        t for t in scene.objects if t.z - (t.size_x + t.size_z) / 2 <= wall + _AGAINST_WALL
    )
    for step in _STEPS_BACK:
        moved = replace(camera, eye=(x, y, wall - step), field_of_view=FIELD_OF_VIEW - _ZOOM * step)
        if _sees_only(floor, scene.height, moved, step) and not _is_blocked(tall, moved, step):
            return moved
    return camera


def _half_width(camera: Camera, ahead: float, height: float) -> float:
    """Of the view, at this height and this far north of the camera."""
    pitch = math.radians(camera.pitch)
    return camera.spread * (ahead * math.cos(pitch) - (height - camera.eye[1]) * math.sin(pitch))


def _sees_only(floor: shapely.Polygon, height: float, camera: Camera, step: float) -> bool:
    """Whether all that it sees from `step` behind the wall is within the room."""
    x, y, z = camera.eye
    pitch = math.radians(camera.pitch)
    half_angle = math.atan(camera.spread * camera.rows / camera.columns)
    top, bottom = y + step * math.tan(half_angle - pitch), y - step * math.tan(half_angle + pitch)
    if bottom <= 0 or top >= height:
        return False
    half, inside = _half_width(camera, step, bottom), z + step + _STEP_INSIDE
    opening = shapely.linestrings([(x - half, inside), (x + half, inside)])
    behind = shapely.box(x - half, z, x + half, z + step - _STEP_INSIDE)
    return bool(floor.covers(opening) and floor.disjoint(behind))


def _is_blocked(tall: list[shapely.Polygon], camera: Camera, step: float) -> bool:
    """Whether the back of something tall against the wall would loom in the picture."""
    if not tall:
        return False
    x, _, z = camera.eye
    half = _half_width(camera, step + _AGAINST_WALL, _WAIST_HEIGHT)
    strip = shapely.box(x - half, z + step, x + half, z + step + _AGAINST_WALL)
    return bool(shapely.intersects(strip, tall).any())


def _tall_things(things: Iterable[SceneObject]) -> list[shapely.Polygon]:
    tall = (thing for thing in things if thing.y + thing.size_y / 2 > _WAIST_HEIGHT)
    return [footprint(thing) for thing in tall if thing.size_y > _TRINKET]
