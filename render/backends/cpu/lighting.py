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

from roomspace.render.backends.cpu.compiled import f32, fast, i32, index
from roomspace.render.backends.cpu.raster import (
    FACE_BITS,
    NEARNESS_UNIT,
    ONE_SAMPLE,
    faces_of,
    rasterise,
    sample_lines,
)
from roomspace.render.cameras.camera import Vector
from roomspace.scenes.scene import Opening, Point

LAMP = (-0.28, 0.86, -0.43)  # The direction towards it.
FULL_AMBIENT = 200
BORDER = 2  # Cells around the room, and texels around its shadows.

_CELLS, _TEXELS, _LONGEST_SIDE = 260_000, 110_000, 600
_POINTS = 2e8  # At most, on all the triangles: a tiny room may be crammed with large things.
_HEIGHT_SHIFT = FACE_BITS + round(-math.log2(NEARNESS_UNIT))
_RECOVERY = 1.3  # The share of lost light that bounces back in, per metre of fall.
_CORNER_REACH, _CORNER_SHADE = 0.45, 0.15
_DAYLIGHT_REACH, _DAYLIGHT = 1.7, 0.3


class Light(NamedTuple):
    """Each entry of the grids holds its neighbours too, a byte each, to save on look-ups."""

    ambient: NDArray[np.int32]  # (up, north, east): a cell, and those east, north and north-east.
    cell: float
    shadows: NDArray[np.int32]  # The height of what the lamp lights, in three texels of a row.
    texel: float
    lamp: NDArray[np.float64]  # 4×4, from a point to its texel, 1, and its height from 1 to 251.


def light_up(
    furniture: NDArray[np.float32],
    casters: NDArray[np.float32],
    extent: Vector,
    floor: Sequence[Point] = (),
    openings: Sequence[Opening] = (),
) -> Light:
    """Of the `furniture`, in the box from the origin to `extent`, `casters` block the lamp too."""
    cell = max(math.cbrt(math.prod(extent) / _CELLS), max(extent) / _LONGEST_SIDE)
    east, up, north = (math.ceil(side / cell) + 2 * BORDER for side in extent)
    cover = np.zeros((up, north, east), np.float32)
    _block(furniture, cell, cover)
    heights = _centres(up, cell)
    by_height = np.exp(-np.abs([heights, extent[1] - heights]) / _CORNER_REACH).sum(axis=0)
    ambient = cover.view(np.int32)
    _fall(
        cover.reshape(up, -1),
        east,
        min(_RECOVERY * cell, 0.5),
        _plan(_centres(east, cell), _centres(north, cell)[:, None], floor, openings).ravel(),
        (_CORNER_SHADE * by_height * bool(floor)).astype(np.float32),
        np.ones((3, north * east), np.float32),
        ambient.reshape(up, -1),
    )
    return Light(ambient, cell, *_shadow_map(casters, extent))


def _centres(count: int, cell: float) -> NDArray[np.float32]:
    return ((np.arange(count) - BORDER + 0.5) * cell).astype(np.float32)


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
) -> tuple[NDArray[np.int32], float, NDArray[np.float64]]:
    """The furniture, slid along the lamp's rays down to the floor."""
    east, north = -LAMP[0] / LAMP[1], -LAMP[2] / LAMP[1]
    width, depth = extent[0] + east * extent[1], extent[2] + north * extent[1]
    texel = max(math.sqrt(width * depth / _TEXELS), max(width, depth) / _LONGEST_SIDE)
    shape = math.ceil(depth / texel) + 2 * BORDER, math.ceil(width / texel) + 2 * BORDER
    lamp = np.array([
        (1 / texel, east / texel, 0, BORDER),
        (0, -north / texel, -1 / texel, shape[0] - BORDER),
        (0, 0, 0, 1),
        (0, 250 / extent[1], 0, 1),
    ])  # fmt: skip
    samples = sample_lines(*shape)
    shadows = np.zeros(samples.shape, np.int32)
    rasterise(faces_of(casters, lamp, shape, ONE_SAMPLE), 0, samples)
    _pack_heights(samples.ravel(), shadows.ravel())
    return shadows, texel, lamp


@fast
def _block(corners: NDArray[np.float32], cell: float, cover: NDArray[np.float32]) -> None:
    """Add to each cell the share of falling light that the triangles in it stop."""
    up, north, east = cover.shape
    scale, most = 1 / cell, _POINTS / (len(corners) + 1)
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
        points = int(min(4 * area, most)) + 1
        share, a, b = area / points, 0.33, 0.33
        for _ in range(points):
            p, q = (a, b) if a + b < 1 else (1 - a, 1 - b)
            i = min(max(int(x + p * ax + q * bx + BORDER), 0), east - 1)
            j = min(max(int(y + p * ay + q * by + BORDER), 0), up - 1)
            k = min(max(int(z + p * az + q * bz + BORDER), 0), north - 1)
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
    packed: NDArray[np.int32],
) -> None:
    """Turn what each cell stops into the light that reaches it."""
    cells = layers.shape[1]
    one, third = f32(1), f32(1 / 3)
    regained, kept = f32(recovery), f32((1 - recovery) / 3)
    for layer in range(len(layers) - 1, -1, -1):
        dim = dimming[layer]
        for c in range(cells):
            light = work[0, c]
            work[0, c] = light * max(one - layers[layer, c], f32(0))
            work[2, c] = light * (plan[c] - dim) * f32(FULL_AMBIENT) + f32(0.5)
        for c in range(cells - 2):
            work[1, c + 1] = (work[0, c] + work[0, c + 1] + work[0, c + 2]) * third
        for c in range(cells - 2 * stride):
            here, beyond = index(c + stride), index(c + 2 * stride)
            work[0, here] = (work[1, c] + work[1, here] + work[1, beyond]) * kept + regained
        # What was stopped in this layer is no longer needed, so the light takes its memory.
        for c in range(cells - stride - 1):
            south = i32(work[2, c]) | i32(work[2, c + 1]) << 8
            north = i32(work[2, index(c + stride)]) | i32(work[2, index(c + stride + 1)]) << 8
            packed[layer, c] = south | north << 16


@fast
def _pack_heights(samples: NDArray[np.int64], packed: NDArray[np.int32]) -> None:
    for c in range(len(samples) - 2):
        west, middle = samples[c] >> _HEIGHT_SHIFT & 255, samples[c + 1] >> _HEIGHT_SHIFT & 255
        packed[c] = west | middle << 8 | (samples[c + 2] >> _HEIGHT_SHIFT & 255) << 16
