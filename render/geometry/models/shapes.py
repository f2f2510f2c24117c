"""The solids that models are made of.

Most fill three spans, along x, y and z. A span is `(from, to)`, or a width centred on zero.
"""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from roomspace.render.geometry.mesh import Vector
from roomspace.render.geometry.models.parts import Finish, Floats, Part

Span = float | tuple[float, float]
Axis = Literal["x", "y", "z"]
Profile = tuple[tuple[float, float], ...]
Template = tuple[Floats, Floats]  # Corners and normals, in the cube from -1 to 1.

# Cyclic, so that a solid built about y keeps its outside when laid along another axis.
_ALONG = {"x": [1, 2, 0], "y": [0, 1, 2], "z": [2, 0, 1]}
_CYLINDER = ((0, 0), (1, 0), (1, 1), (0, 1))
_SMOOTH = math.cos(math.radians(50))  # A profile that bends more than this has a crease.


def at(centre: float, width: float) -> tuple[float, float]:
    return centre - width / 2, centre + width / 2


def ends(span: Span) -> tuple[float, float]:
    return span if isinstance(span, tuple) else (-span / 2, span / 2)


def split(span: Span, count: int, gap: float = 0) -> list[tuple[float, float]]:
    """Equal spans side by side, each with half of `gap` clear at both ends."""
    low, high = ends(span)
    step = (high - low) / count
    return [at(low + (index + 0.5) * step, step - gap) for index in range(count)]


def middles(span: Span, count: int) -> list[float]:
    return [(low + high) / 2 for low, high in split(span, count)]


def box(finish: Finish, x: Span, y: Span, z: Span) -> Part:
    centre, half = _frame(x, y, z)
    corners, normals = _cube()
    return Part(finish, corners * half + centre, normals)


def rounded(finish: Finish, x: Span, y: Span, z: Span, radius: float) -> Part:
    """A box with soft edges."""
    centre, half = _frame(x, y, z)
    radii = np.minimum(half, radius)
    octants, normals = _rounded_cube()
    return Part(finish, octants * (half - radii) + normals * radii + centre, normals)


def lathe(
    finish: Finish, profile: Profile, x: Span, y: Span, z: Span, sides: int = 12, axis: Axis = "y"
) -> Part:
    """A profile of (radius, height), each from 0 to 1, spun about an axis.

    The profile climbs the outside, and may then descend the inside.
    """
    centre, half = _frame(x, y, z)
    corners, normals = _spun(profile, sides, axis)
    return Part(finish, corners * half + centre, normals / half)


def cylinder(finish: Finish, x: Span, y: Span, z: Span, sides: int = 12, axis: Axis = "y") -> Part:
    return lathe(finish, _CYLINDER, x, y, z, sides, axis)


def ellipsoid(finish: Finish, x: Span, y: Span, z: Span, sides: int = 8) -> Part:
    return lathe(finish, _meridian(sides // 2 + sides // 2 % 2), x, y, z, sides)


def ring(
    finish: Finish, x: Span, y: Span, z: Span, hole: float, sides: int = 12, axis: Axis = "y"
) -> Part:
    """A cylinder with a hole through it, `hole` times as wide."""
    return lathe(finish, ((hole, 0), (1, 0), (1, 1), (hole, 1), (hole, 0)), x, y, z, sides, axis)


def rod(
    finish: Finish, start: Vector, end: Vector, radius: float, taper: float = 1, sides: int = 6
) -> Part:
    """A round bar without caps, `taper` times as thick at its end."""
    length = math.dist(start, end)
    x, y, z = ((b - a) / length for a, b in zip(start, end, strict=True))
    level = math.hypot(x, z)
    cos, sin = (x / level, z / level) if level > 1e-9 else (1.0, 0.0)
    frame = np.array(((y * cos, -level, y * sin), (x, y, z), (-sin, 0, cos)))
    corners, normals = _spun(((1, 0.5), (taper, 1)), sides, "y")
    return Part(finish, (corners * (radius, length, radius)) @ frame + start, normals @ frame)


def tube(finish: Finish, path: Sequence[Vector], radius: float, sides: int = 6) -> list[Part]:
    return [rod(finish, start, end, radius, sides=sides) for start, end in pairwise(path)]


def panel(finish: Finish, x: Span, y: Span, z: float) -> Part:
    """A rectangle that faces the front."""
    (left, right), (low, high) = ends(x), ends(y)
    return polygon(finish, [(left, low), (right, low), (right, high), (left, high)], z)


def patch(finish: Finish, x: Span, y: float, z: Span) -> Part:
    """A rectangle that faces up."""
    back, front = ends(z)
    flat = panel(finish, (back, front), x, y)
    return Part(finish, flat.corners[:, _ALONG["x"]], flat.normals[:, _ALONG["x"]])


def disc(finish: Finish, x: Span, y: Span, z: Span, sides: int = 12, axis: Axis = "y") -> Part:
    """The far end of a cylinder, alone."""
    return lathe(finish, _CYLINDER[2:], x, y, z, sides, axis)


def polygon(finish: Finish, outline: Sequence[tuple[float, float]], z: float) -> Part:
    """A fan that faces the front. Its outline turns from +x towards +y."""
    corners = [(*point, z) for edge in pairwise(outline[1:]) for point in (outline[0], *edge)]
    return Part(finish, np.array(corners, float), np.array([(0.0, 0.0, 1.0)] * len(corners)))


def skin(finish: Finish, grid: Floats) -> Part:
    """A smooth sheet through (rows, columns, xyz), seen from where row × column steps point."""
    rows, columns, _ = grid.shape
    index = _grid_triangles(rows, columns)
    corners = grid.reshape(-1, 3)[index]
    faces = np.cross(corners[1::3] - corners[::3], corners[2::3] - corners[::3])
    normals = np.full((rows * columns, 3), 1e-12)
    np.add.at(normals, index, faces.repeat(3, axis=0))
    return Part(finish, corners, normals[index])


def inside(part: Part, finish: Finish) -> Part:
    """The other side of a sheet."""
    return Part(finish, part.corners[::-1], -part.normals[::-1])


def _frame(x: Span, y: Span, z: Span) -> tuple[Floats, Floats]:
    spans = ends(x), ends(y), ends(z)
    centre = [(low + high) / 2 for low, high in spans]
    half = [abs(high - low) / 2 or 1e-6 for low, high in spans]
    return np.array(centre), np.array(half)


@cache
def _grid_triangles(rows: int, columns: int) -> NDArray[np.int64]:
    first = np.arange(rows * columns).reshape(rows, columns)[:-1, :-1].reshape(-1, 1)
    return np.ravel(first + np.array((0, columns, columns + 1, 0, columns + 1, 1)))


def _six_faces(steps: Sequence[float]) -> Floats:
    """Triangles over a cube, each face of which is cut at `steps`."""
    top = np.array([(x, 1.0, z) for z in steps for x in steps])
    top = top[_grid_triangles(len(steps), len(steps))]
    return np.concatenate(
        [face[:, order] for order in _ALONG.values() for face in (top, -top[::-1])]
    )


@cache
def _cube() -> Template:
    return _six_faces((-1, 1)), _six_faces((-1e-9, 1e-9)).round()


@cache
def _rounded_cube() -> Template:
    points = _six_faces((-1, -1e-9, 1e-9, 1))
    return np.sign(points), points / np.linalg.norm(points, axis=1, keepdims=True)


@cache
def _meridian(steps: int) -> Profile:
    angles = (math.pi * step / steps for step in range(steps + 1))
    return tuple((round(math.sin(angle), 9), (1 - math.cos(angle)) / 2) for angle in angles)


@lru_cache(maxsize=1024)
def _spun(profile: Profile, sides: int, axis: Axis) -> Template:
    points = np.array(profile, float) * (1, 2) - (0, 1)
    steps = np.diff(points, axis=0)
    outward = steps[:, ::-1] * (1, -1) / np.linalg.norm(steps, axis=1, keepdims=True)
    smooth = (outward[1:] * outward[:-1]).sum(axis=1, keepdims=True) > _SMOOTH
    lower, upper = outward.copy(), outward.copy()
    lower[1:] += smooth * outward[:-1]
    upper[:-1] += smooth * outward[1:]

    angles = np.linspace(0, 2 * math.pi, sides + 1)
    circle = np.stack([np.cos(angles), np.ones_like(angles), np.sin(angles)], axis=1)
    index = _grid_triangles(2, sides + 1)

    def bands(below: Floats, above: Floats) -> Floats:
        rims = np.stack([below, above], axis=1)[:, :, None, [0, 1, 0]] * circle
        return np.asarray(rims.reshape(len(below), -1, 3)[:, index].reshape(-1, 3, 3))

    corners, normals = bands(points[:-1], points[1:]), bands(lower, upper)
    has_area = (corners != np.roll(corners, 1, axis=1)).any(axis=2).all(axis=1)
    order = _ALONG[axis]
    return corners[has_area].reshape(-1, 3)[:, order], normals[has_area].reshape(-1, 3)[:, order]
