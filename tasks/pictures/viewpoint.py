"""Left, right, ahead and behind, for a camera or for an object that faces some way."""

import math
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from roomspace.scenes.footprints import turned
from roomspace.scenes.scene import Point, SceneObject

Degrees = TypeVar("Degrees", float, NDArray[np.float64])


class Viewpoint(NamedTuple):
    """A place in the room, and the way that it faces, in degrees clockwise from north."""

    x: float
    y: float
    z: float
    yaw: float

    @classmethod
    def of_camera(cls, matrix: NDArray[np.float64]) -> "Viewpoint":
        """From a picture's 3×4 matrix, unless it `is_overhead`."""
        x, y, z = np.linalg.lstsq(matrix[:, :3], -matrix[:, 3])[0].tolist()
        return cls(x, y, z, math.degrees(math.atan2(matrix[2, 0], matrix[2, 2])))

    @classmethod
    def of_object(cls, thing: SceneObject) -> "Viewpoint":
        return cls(thing.x, thing.y, thing.z, thing.yaw)

    @property
    def place(self) -> Point:
        return self.x, self.z

    def aligned(self, x: float, z: float) -> Point:
        """A step east and north, as a step to the right and ahead."""
        return turned(x, z, -self.yaw)

    def locate(self, x: float, z: float) -> Point:
        """How far to the right and how far ahead a point of the floor plan lies."""
        return self.aligned(x - self.x, z - self.z)


def turn_between(first: Degrees | float, second: Degrees) -> Degrees:
    """From one yaw to another: from −180 to 180 degrees, and positive to the right."""
    return (second - first + 180) % 360 - 180


def is_overhead(matrix: NDArray[np.float64]) -> bool:
    """Whether the camera looks straight down, so that the picture is a plan."""
    # Every line of sight of an orthographic camera is parallel, and its last row does not tell.
    (a, b, c, _), (d, e, f, _), (east, up, north, _) = matrix.tolist()
    if not (east or up or north):
        east, up, north = b * f - c * e, c * d - a * f, a * e - b * d
    return bool(math.hypot(east, north) <= 0.01 * abs(up))
