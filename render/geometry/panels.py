"""Flat, painted shapes, gathered into a mesh."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from roomspace.render.geometry.decor import Paint
from roomspace.render.geometry.mesh import Mesh, Placed
from roomspace.scenes.footprints import Wall

LAYER = 0.001  # Metres between one flat layer and the next, and by which neighbours overlap.

_NEXT, _LAST = np.array([1, 2, 0]), np.array([2, 0, 1])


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


def on_wall(wall: Wall, along: float, up: float, inset: float) -> tuple[float, float, float]:
    x, z = wall.point(along, inset)
    return x, up, z


class MeshBuilder:
    def __init__(self) -> None:
        self._numbers: list[float] = []  # Nine to a triangle.
        self._paints: list[tuple[Paint, int]] = []  # Each with its number of triangles.

    def add_quad(self, corners: Iterable[tuple[float, float, float]], paint: Paint) -> None:
        """The corners run clockwise, as seen from the side that shows."""
        a, b, c, d = corners
        self._numbers += a + b + c + a + c + d
        self._paints.append((paint, 2))

    def add_panels(self, wall: Wall, panels: Iterable[Panel]) -> None:
        (start_x, start_z), (east, north) = wall.start, wall.direction
        for left, right, bottom, top, layer, paint in panels:
            x, z = start_x + layer * LAYER * north, start_z - layer * LAYER * east
            x0, z0, x1, z1 = x + left * east, z + left * north, x + right * east, z + right * north
            self.add_quad(((x0, bottom, z0), (x0, top, z0), (x1, top, z1), (x1, bottom, z1)), paint)

    def add_level(self, plan: NDArray[np.float64], height: float, paint: Paint) -> None:
        """Triangles of (x, z). They face up if they run clockwise on a map."""
        for corners in plan.tolist():
            self._numbers += [value for x, z in corners for value in (x, height, z)]
        self._paints.append((paint, len(plan)))

    def placed(self, name: str) -> Placed:
        corners = np.reshape(self._numbers, (-1, 3, 3))
        a, b = corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]
        facing = a[:, _NEXT] * b[:, _LAST] - a[:, _LAST] * b[:, _NEXT]  # `np.cross` is slower.
        facing /= np.sqrt((facing * facing).sum(axis=1, keepdims=True)) + 1e-30
        paints, counts = zip(*self._paints, strict=True)
        codes, textures, scales = (np.repeat(part, counts) for part in zip(*paints, strict=True))
        mesh = Mesh(
            corners=corners.astype(np.float32),
            normals=facing.astype(np.float32)[:, None].repeat(3, axis=1),
            colours=((codes[:, None] >> (16, 8, 0) & 255) / 255).astype(np.float32),
            textures=textures.astype(np.uint8),
        )
        return Placed(mesh, pattern_scale=scales.astype(np.float32), name=name)


def triangulated(shape: shapely.Geometry) -> NDArray[np.float64]:
    """Triangles of (x, z) that cover a shape, and run clockwise."""
    pieces = shapely.constrained_delaunay_triangles(shape)
    clockwise = shapely.orient_polygons(pieces, exterior_cw=True)
    return shapely.get_coordinates(clockwise).reshape(-1, 4, 2)[:, :3]
