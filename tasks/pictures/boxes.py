"""Objects' boxes: one by one, and as arrays to work on all at once."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from roomspace.render.cameras.camera import Camera
from roomspace.scenes.scene import SceneObject

Floats = NDArray[np.float64]

CORNERS = np.array(list(product((-1.0, 1.0), repeat=3)))
"""In a box's own frame, as shares of half its size."""


def top_of(thing: SceneObject) -> float:
    return thing.y + thing.size_y / 2


def apart(a: SceneObject, b: SceneObject) -> float:
    """Between their centres, on the floor plan."""
    return math.hypot(a.x - b.x, a.z - b.z)


class Boxes:
    def __init__(self, things: Sequence[SceneObject]) -> None:
        figures = np.array(
            [(t.x, t.y, t.z, t.size_x, t.size_y, t.size_z, t.yaw) for t in things]
        ).reshape(-1, 7)
        self.centres, self.halves = figures[:, :3], figures[:, 3:6] / 2
        yaws = np.radians(figures[:, 6])
        cos, sin, nil = np.cos(yaws), np.sin(yaws), np.zeros_like(yaws)
        self._axes = np.array([(cos, nil, -sin), (nil, nil + 1, nil), (sin, nil, cos)])
        self._axes = self._axes.transpose(2, 0, 1)  # [box, own axis, room's axis]

    def points(self, own: Floats) -> Floats:
        """[box, point, axis]: where points given like `CORNERS` lie in the room."""
        points: Floats = self.centres[:, None] + (own * self.halves[:, None]) @ self._axes
        return points

    def entries(self, boxes: NDArray[np.intp], eye: Floats, targets: Floats) -> Floats:
        """For each target and its box, the share of the way there at which one enters the box."""
        axes, halves = self._axes[boxes], self.halves[boxes]
        start = np.einsum("nij,nj->ni", axes, eye - self.centres[boxes])
        step = np.einsum("nij,nj->ni", axes, targets - eye)
        step[step == 0] = 1e-12
        entries: Floats = ((-np.sign(step) * halves - start) / step).max(axis=1)
        return entries


@lru_cache(maxsize=64)
def _matrix_of(camera: Camera) -> Floats:
    return camera.matrix


def projected(camera: Camera, points: Floats) -> Floats:
    """The column and row of each (x, y, z). Both are NaN for a point behind the camera."""
    matrix = _matrix_of(camera)
    scaled = points @ matrix[:, :3].T + matrix[:, 3]
    pixels: Floats = scaled[..., :2] / np.where(scaled[..., 2:] > 1e-6, scaled[..., 2:], np.nan)
    return pixels
