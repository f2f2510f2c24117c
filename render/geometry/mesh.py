"""Triangles, as models make them and the rasteriser takes them."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Vector = tuple[float, float, float]


class Texture(IntEnum):
    """A procedural pattern and finish, laid over a triangle's own colour."""

    PLAIN = 0
    WOOD = 1
    FABRIC = 2
    METAL = 3
    GLOSS = 4  # Porcelain, glass, plastic.
    STONE = 5
    WICKER = 6
    TILE = 7
    PLANKS = 8
    CARPET = 9
    PLASTER = 10
    GLOW = 11  # Unshaded: daylight, screens, lamp shades.


@dataclass(frozen=True, slots=True)
class Mesh:
    """In a model, the origin is the centre of its box, +x its right, +y up and +z its front.

    Triangles are seen from one side only: the side that `cross(b - a, c - a)` points to.
    The arrays are contiguous, since numba would compile anew for any other layout.
    """

    corners: NDArray[np.float32]  # (triangles, 3 corners, xyz)
    normals: NDArray[np.float32]  # (triangles, 3 corners, xyz), of unit length
    colours: NDArray[np.float32]  # (triangles, rgb), sRGB from 0 to 1
    textures: NDArray[np.uint8]  # (triangles,), each a `Texture`


class Placed(NamedTuple):
    mesh: Mesh
    owner: int = 0  # An object's id, or 0 for the building.
    centre: Vector = (0.0, 0.0, 0.0)
    yaw: float = 0.0
    pattern_scale: NDArray[np.float32] | float = 1.0
    name: str = ""
