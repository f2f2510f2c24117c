"""Pieces of a model, the ways to move them, and their assembly into one mesh."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from roomspace.render.geometry.mesh import Mesh, Texture, Vector

Floats = NDArray[np.float64]


class Finish(NamedTuple):
    colour: Vector
    texture: Texture

    def shade(self, factor: float) -> "Finish":
        """Darker below 1, lighter above."""
        red, green, blue = (min(1.0, channel * factor) for channel in self.colour)
        return Finish((red, green, blue), self.texture)


class Part(NamedTuple):
    """Triangles of one finish: three rows to a triangle. Normals may have any length."""

    finish: Finish
    corners: Floats
    normals: Floats

    def moved(self, x: float = 0, y: float = 0, z: float = 0) -> "Part":
        return Part(self.finish, self.corners + np.array((x, y, z)), self.normals)

    def pitched(self, degrees: float, y: float = 0, z: float = 0) -> "Part":
        """Leaning back about a line that runs from side to side through (y, z)."""
        cos, sin = _cos_sin(degrees)
        return self._turned(((1, 0, 0), (0, cos, -sin), (0, sin, cos)), (0, y, z))

    def yawed(self, degrees: float, x: float = 0, z: float = 0) -> "Part":
        """Turned clockwise, seen from above, about the upright through (x, z)."""
        cos, sin = _cos_sin(degrees)
        return self._turned(((cos, 0, -sin), (0, 1, 0), (sin, 0, cos)), (x, 0, z))

    def rolled(self, degrees: float, x: float = 0, y: float = 0) -> "Part":
        """Leaning to its right about a line that runs from back to front through (x, y)."""
        cos, sin = _cos_sin(degrees)
        return self._turned(((cos, -sin, 0), (sin, cos, 0), (0, 0, 1)), (x, y, 0))

    def mirrored(self) -> "Part":
        """Its twin on the other side. Reversing the corners keeps the outside out."""
        return Part(self.finish, self.corners[::-1] * _MIRROR, self.normals[::-1] * _MIRROR)

    def _turned(self, rows: tuple[Vector, Vector, Vector], pivot: Vector) -> "Part":
        matrix, centre = np.array(rows), np.array(pivot)
        return Part(self.finish, (self.corners - centre) @ matrix + centre, self.normals @ matrix)


Parts = Iterable[Part]

_MIRROR = np.array((-1.0, 1.0, 1.0))


def pair(*parts: Part) -> list[Part]:
    """The parts and their mirror images."""
    return [*parts, *(part.mirrored() for part in parts)]


def on_sides(width: float, *parts: Part) -> list[Part]:
    """Parts that were built facing the front on z = 0, on both sides of something this wide.

    Their x becomes the depth, with its high end at the front.
    """
    return pair(*(part.moved(z=width / 2).yawed(-90) for part in parts))


def on_back(z: float, *parts: Part) -> list[Part]:
    """The same, turned to face the back, on the plane at this z."""
    return [part.yawed(180).moved(z=z) for part in parts]


def around(count: int, *parts: Part) -> list[Part]:
    """Copies spaced evenly about the upright axis."""
    return [part.yawed(360 * step / count) for step in range(count) for part in parts]


def assemble(parts: Parts, size: Vector) -> Mesh:
    """One mesh, centred and stretched so that it touches all six sides of its box."""
    finishes, corner_lists, normal_lists = zip(*parts, strict=True)
    # With x, y and z in rows of their own, numpy's loops are long and so several times faster.
    corners = np.concatenate(corner_lists).T.copy()
    normals = np.concatenate(normal_lists).T.copy()
    low, high = corners.min(axis=1, keepdims=True), corners.max(axis=1, keepdims=True)
    stretch = np.maximum(size, 1e-6)[:, None] / (high - low)
    corners = (corners - (low + high) / 2) * stretch
    normals /= stretch
    normals /= np.sqrt((normals * normals).sum(axis=0))
    counts = [len(rows) // 3 for rows in corner_lists]
    return Mesh(
        corners=corners.T.astype(np.float32, order="C").reshape(-1, 3, 3),
        normals=normals.T.astype(np.float32, order="C").reshape(-1, 3, 3),
        colours=np.array([finish.colour for finish in finishes], np.float32).repeat(counts, axis=0),
        textures=np.array([finish.texture for finish in finishes], np.uint8).repeat(counts),
    )


def _cos_sin(degrees: float) -> tuple[float, float]:
    return math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
