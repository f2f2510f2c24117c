"""Flat, painted shapes, gathered into a mesh."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from roomspace.render.geometry.decor import Paint
from roomspace.render.geometry.mesh import Mesh, Placed, Vector
from roomspace.scenes.footprints import Wall
from roomspace.scenes.scene import Point

LAYER = 0.001  # Metres between one flat layer and the next, and by which neighbours overlap.


class Panel(NamedTuple):
    """A rectangle on a wall, as seen from the room. It is `layer` millimetres off the wall."""

    left: float
    right: float
    bottom: float
    top: float
    layer: int
    paint: Paint

    def inset(self, margin: float, paint: Paint) -> "Panel":
        left, right, bottom, top, layer, _ = self
        return Panel(left + margin, right - margin, bottom + margin, top - margin, layer + 1, paint)

    def around(self, holes: Sequence["Panel"]) -> Iterator["Panel"]:
        """What is left of it when the holes are cut out."""
        left, right, bottom, top, layer, paint = self
        for hole in holes:
            if hole.left < right and left < hole.right and hole.bottom < top and bottom < hole.top:
                between = max(left, hole.left - LAYER), min(right, hole.right + LAYER)
                for piece in (
                    Panel(left, hole.left, bottom, top, layer, paint),
                    Panel(hole.right, right, bottom, top, layer, paint),
                    Panel(*between, bottom, hole.bottom, layer, paint),
                    Panel(*between, hole.top, top, layer, paint),
                ):
                    if piece.left < piece.right and piece.bottom < piece.top:
                        yield from piece.around(holes)
                return
        yield self


def on_wall(wall: Wall, along: float, up: float, inset: float) -> Vector:
    x, z = wall.point(along, inset)
    return x, up, z


class MeshBuilder:
    def __init__(self) -> None:
        self._numbers: list[float] = []  # Nine to a triangle.
        self._looks: dict[tuple[Paint, Vector], int] = {}  # A paint and a normal, numbered.
        self._look_of: list[int] = []  # By triangle.

    def add_quad(self, corners: Iterable[Vector], paint: Paint) -> None:
        """The corners run clockwise, as seen from the side that shows."""
        a, b, c, d = corners
        self._add(a + b + c + a + c + d, paint, _normal(a, b, c))

    def add_panels(self, wall: Wall, panels: Iterable[Panel]) -> None:
        (start_x, start_z), (east, north) = wall.start, wall.direction
        for left, right, bottom, top, layer, paint in panels:
            x, z = start_x + layer * LAYER * north, start_z - layer * LAYER * east
            x0, z0, x1, z1 = x + left * east, z + left * north, x + right * east, z + right * north
            a, c = (x0, bottom, z0), (x1, top, z1)
            self._add((*a, x0, top, z0, *c, *a, *c, x1, bottom, z1), paint, (north, 0.0, -east))

    def add_level(self, plan: Iterable[Sequence[Point]], height: float, paint: Paint) -> None:
        """Triangles of (x, z). They face up if they run clockwise on a map."""
        for corners in plan:
            a, b, c = ((x, height, z) for x, z in corners)
            self._add(a + b + c, paint, _normal(a, b, c))

    def _add(self, numbers: Sequence[float], paint: Paint, normal: Vector) -> None:
        self._numbers += numbers
        look = self._looks.setdefault((paint, normal), len(self._looks))
        self._look_of += [look] * (len(numbers) // 9)

    def placed(self, name: str) -> Placed:
        looks = [
            (*normal * 3, (code >> 16) / 255, (code >> 8 & 255) / 255, (code & 255) / 255, *finish)
            for (code, *finish), normal in self._looks
        ]
        rows = np.array(looks, np.float32)[self._look_of]
        mesh = Mesh(
            corners=np.array(self._numbers, np.float32).reshape(-1, 3, 3),
            normals=rows[:, :9].copy().reshape(-1, 3, 3),
            colours=rows[:, 9:12].copy(),
            textures=rows[:, 12].astype(np.uint8),
        )
        return Placed(mesh, pattern_scale=rows[:, 13], name=name)


def _normal(a: Vector, b: Vector, c: Vector) -> Vector:
    ux, uy, uz = b[0] - a[0], b[1] - a[1], b[2] - a[2]
    vx, vy, vz = c[0] - a[0], c[1] - a[1], c[2] - a[2]
    x, y, z = uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx
    length = math.hypot(x, y, z) or 1.0
    return x / length, y / length, z / length
