"""Meshes, put in their places and joined into the arrays that are drawn."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from roomspace.render.backends.cpu.compiled import exact, i64
from roomspace.render.backends.cpu.lanes import maximum, minimum
from roomspace.render.geometry.mesh import Placed, Texture
from roomspace.render.geometry.textures import TEXELS_PER_METRE

# What is known at each corner, by its place in the last axis.
X, Y, Z, NORMAL_X, NORMAL_Y, NORMAL_Z, U, V = range(8)
ATTRIBUTES = 8


class Triangles(NamedTuple):
    corners: NDArray[np.float32]  # (triangles, 3, ATTRIBUTES)
    colours: NDArray[np.int32]  # 0xBBGGRR
    textures: NDArray[np.uint8]
    owners: NDArray[np.uint16]
    rooms: NDArray[np.uint8]  # Whose light falls on each.


# It comes first in what is drawn. It has no area, and lends its colour to where there is nothing.
BACKGROUND = Triangles(
    corners=np.zeros((1, 3, ATTRIBUTES), np.float32),
    colours=np.array([0xFFFFFF], np.int32),
    textures=np.array([Texture.GLOW], np.uint8),
    owners=np.zeros(1, np.uint16),
    rooms=np.zeros(1, np.uint8),
)


def triangles_of(part: Placed, room: int = 0) -> Triangles:
    mesh, yaw, count = part.mesh, math.radians(part.yaw), len(part.mesh.corners)
    triangles = Triangles(
        corners=np.empty((count, 3, ATTRIBUTES), np.float32),
        colours=np.empty(count, np.int32),
        textures=mesh.textures,
        owners=np.full(count, part.owner, np.uint16),
        rooms=np.full(count, room, np.uint8),
    )
    pose = *map(float, part.centre), math.cos(yaw), math.sin(yaw)
    density = TEXELS_PER_METRE[mesh.textures] / part.pattern_scale
    _place(
        mesh.corners,
        mesh.normals,
        mesh.colours,
        density,
        pose,
        triangles.corners,
        triangles.colours,
    )
    return triangles


def join(parts: Sequence[Triangles]) -> Triangles:
    return Triangles._make(map(np.concatenate, zip(*parts, strict=True)))


@exact
def _place(
    corners: NDArray[np.float32],
    normals: NDArray[np.float32],
    colours: NDArray[np.float32],
    density: NDArray[np.float64],
    pose: tuple[float, ...],
    placed: NDArray[np.float32],
    packed: NDArray[np.int32],
) -> None:
    east, up, north, cos, sin = pose
    for t in range(len(corners)):
        # The pattern is laid on from the side of the model that the triangle faces most.
        side = abs(normals[t, 0, 0] + normals[t, 1, 0] + normals[t, 2, 0])
        top = abs(normals[t, 0, 1] + normals[t, 1, 1] + normals[t, 2, 1])
        front = abs(normals[t, 0, 2] + normals[t, 1, 2] + normals[t, 2, 2])
        level = top > side and top > front
        for c in range(3):
            x, y, z = corners[t, c, 0], corners[t, c, 1], corners[t, c, 2]
            placed[t, c, X] = east + x * cos + z * sin
            placed[t, c, Y] = up + y
            placed[t, c, Z] = north - x * sin + z * cos
            placed[t, c, NORMAL_X] = normals[t, c, 0] * cos + normals[t, c, 2] * sin
            placed[t, c, NORMAL_Y] = normals[t, c, 1]
            placed[t, c, NORMAL_Z] = normals[t, c, 2] * cos - normals[t, c, 0] * sin
            placed[t, c, U] = density[t] * (x if level or front >= side else z)
            placed[t, c, V] = density[t] * (z if level else y)
        colour = 0
        for channel in range(3):
            colour |= (
                i64(minimum(maximum(colours[t, channel], 0.0), 1.0) * 255 + 0.5) << 8 * channel
            )
        packed[t] = colour
