"""A room's light, worked out once for every camera.

Soft light falls from the whole ceiling through a grid of cells, spreading as it goes, which
darkens the space under and beside furniture. One slanting lamp adds shape, through a shadow map.
"""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from roomspace.render.camera import Camera, Vector
from roomspace.render.compiled import fast, index, inlined
from roomspace.render.raster import FACE_BITS, NEARNESS_UNIT, ONE_SAMPLE, faces_of, rasterise
from roomspace.scenes.scene import Opening, Point

_LAMP_YAW, _LAMP_PITCH = 32.0, 60.0
LAMP = tuple((-Camera((0, 0, 0), _LAMP_YAW, _LAMP_PITCH, 1, 1).axes[2]).tolist())  # Towards it.

_SHADOW_SIDE = 384
_CELLS = 320_000
_BORDER = 2  # Cells around the room.
_RECOVERY = 1.3  # The share of lost light that bounces back in, per metre of fall.
_CORNER_REACH, _CORNER_SHADE = 0.45, 0.15
_DAYLIGHT_REACH, _DAYLIGHT = 1.7, 0.3


class Light(NamedTuple):
    ambient: NDArray[np.float32]  # (up, north, east)
    cell: float
    shadows: NDArray[np.float32]  # The nearness to the lamp of what it lights.
    lamp: NDArray[np.float64]  # 4×4: the lamp's projection.
    texel: float


def light_up(
    casters: NDArray[np.float32],
    extent: Vector,
    floor: Sequence[Point] = (),
    openings: Sequence[Opening] = (),
) -> Light:
    """`casters` are the corners of the furniture, in the box from the origin to `extent`."""
    cell = max(math.cbrt(math.prod(extent) / _CELLS), max(extent) / 400)
    east, up, north = (math.ceil(side / cell) + 2 * _BORDER for side in extent)
    ambient = np.zeros((up, north, east), np.float32)
    _block(casters, cell, ambient)
    heights = _centres(up, cell)
    by_height = np.exp(-np.abs([heights, extent[1] - heights]) / _CORNER_REACH).sum(axis=0)
    _fall(
        ambient.reshape(up, -1),
        east,
        min(_RECOVERY * cell, 0.5),
        _plan(_centres(east, cell), _centres(north, cell)[:, None], floor, openings).ravel(),
        (_CORNER_SHADE * by_height * bool(floor)).astype(np.float32),
        np.ones((2, north * east), np.float32),
    )
    return Light(ambient, cell, *_shadow_map(casters, extent))


def _centres(count: int, cell: float) -> NDArray[np.float32]:
    return ((np.arange(count) - _BORDER + 0.5) * cell).astype(np.float32)


def _plan(
    x: NDArray[np.float32],
    z: NDArray[np.float32],
    floor: Sequence[Point],
    openings: Sequence[Opening],
) -> NDArray[np.float32]:
    """Brightness across the floor plan: less by the walls, more by the windows."""
    plan = np.ones((len(z), len(x)), np.float32)
    for (x0, z0), (x1, z1) in pairwise((*floor, *floor[:1])):
        dx, dz = x1 - x0, z1 - z0
        part = np.clip(((x - x0) * dx + (z - z0) * dz) / (dx * dx + dz * dz + 1e-9), 0, 1)
        distance = np.sqrt((x - x0 - part * dx) ** 2 + (z - z0 - part * dz) ** 2)
        plan -= _CORNER_SHADE * np.exp(-distance / _CORNER_REACH)
    daylight = np.zeros_like(plan)
    for window in (opening for opening in openings if opening.type == "window"):
        yaw = math.radians(window.yaw)
        squared = (x - window.x - math.sin(yaw)) ** 2 + (z - window.z - math.cos(yaw)) ** 2
        daylight = np.maximum(daylight, np.exp(-squared / _DAYLIGHT_REACH**2))
    return (np.maximum(plan, 0.5) + _DAYLIGHT * (daylight - 0.2)).astype(np.float32)


def _shadow_map(
    casters: NDArray[np.float32], extent: Vector
) -> tuple[NDArray[np.float32], NDArray[np.float64], float]:
    middle = extent[0] / 2, extent[1] / 2, extent[2] / 2
    span = 1.02 * math.hypot(*extent)
    lamp = Camera(middle, _LAMP_YAW, _LAMP_PITCH, _SHADOW_SIDE, _SHADOW_SIDE, span=span)
    samples = np.empty((_SHADOW_SIDE, _SHADOW_SIDE), np.int64)
    rasterise(faces_of(casters, lamp, 1), ONE_SAMPLE, 0, samples)
    shadows = samples.astype(np.float32) * np.float32(NEARNESS_UNIT / (1 << FACE_BITS))
    return shadows, lamp.projection, span / _SHADOW_SIDE


@fast
def _block(corners: NDArray[np.float32], cell: float, cover: NDArray[np.float32]) -> None:
    """Add to each cell the share of falling light that the triangles in it stop."""
    up, north, east = cover.shape
    scale = 1 / cell
    for t in range(len(corners)):
        x, y, z = corners[t, 0, 0] * scale, corners[t, 0, 1] * scale, corners[t, 0, 2] * scale
        ax, ay, az = (
            corners[t, 1, 0] * scale - x,
            corners[t, 1, 1] * scale - y,
            corners[t, 1, 2] * scale - z,
        )
        bx, by, bz = (
            corners[t, 2, 0] * scale - x,
            corners[t, 2, 1] * scale - y,
            corners[t, 2, 2] * scale - z,
        )
        sides = abs(ay * bz - az * by) + abs(ax * by - ay * bx)
        area = (max(az * bx - ax * bz, 0.0) + 0.2 * sides) / 2
        points = int(min(4 * area, 1e5)) + 1
        share, a, b = area / points, 0.33, 0.33
        for _ in range(points):
            p, q = (a, b) if a + b < 1 else (1 - a, 1 - b)
            i = min(max(int(x + p * ax + q * bx + _BORDER), 0), east - 1)
            j = min(max(int(y + p * ay + q * by + _BORDER), 0), up - 1)
            k = min(max(int(z + p * az + q * bz + _BORDER), 0), north - 1)
            cover[index(j), index(k), index(i)] += share
            # Roberts' sequence spreads any number of points evenly.
            a, b = a + 0.7548777, b + 0.5698403
            a, b = a - math.floor(a), b - math.floor(b)


@fast
def _fall(
    layers: NDArray[np.float32],
    stride: int,
    recovery: float,
    plan: NDArray[np.float32],
    dimming: NDArray[np.float32],
    work: NDArray[np.float32],
) -> None:
    """Turn what each cell stops into the light that reaches it."""
    cells = layers.shape[1]
    one, third = np.float32(1), np.float32(1 / 3)
    regained, kept = np.float32(recovery), np.float32((1 - recovery) / 3)
    for layer in range(len(layers) - 1, -1, -1):
        dim = dimming[layer]
        for c in range(cells):
            light = work[0, c]
            work[0, c] = light * max(one - layers[layer, c], np.float32(0))
            layers[layer, c] = light * (plan[c] - dim)
        for c in range(cells - 2):
            work[1, c + 1] = (work[0, c] + work[0, c + 1] + work[0, c + 2]) * third
        for c in range(cells - 2 * stride):
            here, beyond = index(c + stride), index(c + 2 * stride)
            work[0, here] = (work[1, c] + work[1, here] + work[1, beyond]) * kept + regained


@inlined
def _between(a: float, b: float, part: float) -> float:
    return a + (b - a) * part


@inlined
def ambient_at(light: Light, x: float, y: float, z: float) -> float:
    grid, scale = light.ambient, 1 / light.cell
    x = min(max(x * scale + (_BORDER - 0.5), 0.0), grid.shape[2] - 1.001)
    y = min(max(y * scale + (_BORDER - 0.5), 0.0), grid.shape[0] - 1.001)
    z = min(max(z * scale + (_BORDER - 0.5), 0.0), grid.shape[1] - 1.001)
    i, j, k = int(x), int(y), int(z)
    x, y, z = x - i, y - j, z - k
    i0, i1, j0, j1, k0, k1 = index(i), index(i + 1), index(j), index(j + 1), index(k), index(k + 1)
    below = _between(
        _between(grid[j0, k0, i0], grid[j0, k0, i1], x),
        _between(grid[j0, k1, i0], grid[j0, k1, i1], x),
        z,
    )
    above = _between(
        _between(grid[j1, k0, i0], grid[j1, k0, i1], x),
        _between(grid[j1, k1, i0], grid[j1, k1, i1], x),
        z,
    )
    return _between(below, above, y)


@inlined
def lamplight_at(light: Light, x: float, y: float, z: float) -> float:
    """The share of the lamp that a point sees, from the nine nearest texels."""
    m, shadows = light.lamp, light.shadows
    u = min(max(m[0, 0] * x + m[0, 1] * y + m[0, 2] * z + m[0, 3], 1.0), _SHADOW_SIDE - 1.001)
    v = min(max(m[1, 0] * x + m[1, 1] * y + m[1, 2] * z + m[1, 3], 1.0), _SHADOW_SIDE - 1.001)
    nearness = np.float32(m[3, 0] * x + m[3, 1] * y + m[3, 2] * z + m[3, 3] + light.texel)
    i, j = int(u), int(v)
    u, v = u - i, v - j
    across, down = (1 - u, 1.0, u), (1 - v, 1.0, v)
    seen = 0.0
    for row in range(3):
        for column in range(3):
            lit = shadows[index(j + row - 1), index(i + column - 1)] < nearness
            seen += across[column] * down[row] if lit else 0.0
    return seen / 4
