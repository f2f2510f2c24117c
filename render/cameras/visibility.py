"""Which rooms a camera may see, and in what part of its picture."""

import math
from functools import cached_property
from itertools import pairwise

import numpy as np
import shapely

from roomspace.render.cameras.camera import Camera
from roomspace.scenes.footprints import turned
from roomspace.scenes.layout import doorways, interior
from roomspace.scenes.scene import Opening, Scene

Rectangle = tuple[int, int, int, int]  # Left, top, and one past the right and the bottom.

_NOWHERE = 0, 0, 0, 0
_MARGIN = 0.1  # Metres round a doorway, which cover its lining and what a passage lacks of posts.
_NEAREST = 1e-4


class Visibility:
    """A room is seen only through a chain of doorways, so only where their pictures overlap."""

    def __init__(self, scene: Scene) -> None:
        ways = doorways(scene)
        self._height = scene.height
        self._interiors = [interior(room) for room in scene.rooms]
        self._corners = np.array([_corners(way.opening) for way in ways]).reshape(-1, 4, 4)
        self._exits: list[list[tuple[int, int]]] = [[] for _ in scene.rooms]
        for number, (_, front, back) in enumerate(ways):
            self._exits[front].append((number, back))
            self._exits[back].append((number, front))

    def rectangles(self, camera: Camera) -> list[Rectangle]:
        """For each room, the pixels outside which it cannot show."""
        whole, rooms = (0, 0, camera.columns, camera.rows), len(self._exits)
        if rooms == 1 or (start := self._room_of(camera)) is None:
            return [whole] * rooms
        found = [whole if room == start else _NOWHERE for room in range(rooms)]
        doors, waiting = (self._corners @ camera.matrix.T).tolist(), [start]
        while waiting:
            room = waiting.pop()
            for number, beyond in self._exits[room]:
                grown = _enclosing(found[beyond], _seen_within(doors[number], found[room]))
                if grown != found[beyond]:
                    found[beyond] = grown
                    waiting.append(beyond)
        return found

    @cached_property
    def _shapes(self) -> list[shapely.Polygon]:
        return [shapely.Polygon(corners) for corners in self._interiors]

    def _room_of(self, camera: Camera) -> int | None:
        """None unless walls surround it: from anywhere else it may see through them."""
        x, y, z = camera.eye
        if camera.span or not 0 < y < self._height:
            return None
        holds = shapely.contains_xy(self._shapes, x, z)
        return int(holds.argmax()) if holds.any() else None


def _corners(opening: Opening) -> list[tuple[float, float, float, float]]:
    east, north = turned(opening.size_x / 2 + _MARGIN, 0, opening.yaw)
    half = opening.size_y / 2 + _MARGIN
    return [
        (opening.x + side * east, opening.y + end * half, opening.z + side * north, 1)
        for side, end in ((-1, -1), (-1, 1), (1, 1), (1, -1))
    ]


def _seen_within(corners: list[list[float]], limits: Rectangle) -> Rectangle:
    """The rectangle round what lies in front of the camera of a projected polygon."""
    points = []
    for (x, y, w), (next_x, next_y, next_w) in pairwise(corners + corners[:1]):
        if w > _NEAREST:
            points.append((x / w, y / w))
        if (w > _NEAREST) != (next_w > _NEAREST):
            part = (_NEAREST - w) / (next_w - w)
            points.append(
                ((x + part * (next_x - x)) / _NEAREST, (y + part * (next_y - y)) / _NEAREST)
            )
    if not points:
        return _NOWHERE
    columns, rows = zip(*points, strict=True)
    left, top = (
        max(math.floor(min(columns)) - 1, limits[0]),
        max(math.floor(min(rows)) - 1, limits[1]),
    )
    right, bottom = (
        min(math.ceil(max(columns)) + 1, limits[2]),
        min(math.ceil(max(rows)) + 1, limits[3]),
    )
    return (left, top, right, bottom) if left < right and top < bottom else _NOWHERE


def _enclosing(a: Rectangle, b: Rectangle) -> Rectangle:
    if _NOWHERE in (a, b):
        return b if a == _NOWHERE else a
    return min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])
