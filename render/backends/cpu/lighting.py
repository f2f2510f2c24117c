"""A room's light, worked out once for every camera.

Soft light falls from the whole ceiling through a grid of cells, spreading as it goes, which
darkens the space under and beside furniture. One slanting lamp adds shape, through a shadow map.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from roomspace.render.backends.cpu.compiled import exact, f32, fast, i32, i64, index
from roomspace.render.backends.cpu.lanes import LANES, load, maximum, minimum, rounded, store
from roomspace.render.backends.cpu.raster import labelled
from roomspace.render.geometry.mesh import Vector
from roomspace.scenes.footprints import Wall
from roomspace.scenes.scene import Opening, Point

FULL_AMBIENT = 200
BORDER = 2  # Cells around the room, and texels around its shadows.
LAMP_RISE, LAMP_RUN = 0.86, 0.51  # The direction towards the lamp: up, and along its bearing.

_CELL, _TEXEL = 0.075, 0.022  # Metres, in a room of ordinary size.
_MOST_CELLS, _MOST_TEXELS, _LONGEST_SIDE = 400_000, 200_000, 600
_POINTS = 2e8  # At most, on all the triangles: a tiny room may be crammed with large things.
_RECOVERY = 1.3  # The share of lost light that bounces back in, per metre of fall.
_CORNER_REACH, _CORNER_SHADE = 0.45, 0.15
_DAYLIGHT_REACH, _DAYLIGHT = 1.7, 0.3

_ROOM = np.dtype([
    ("first_cell", np.int32),
    ("cells", np.int32, 3),  # Up, north and east.
    ("origin", np.float32, 3),
    ("cell", np.float32),
    ("first_texel", np.int32),
    ("texels", np.int32, 2),  # Rows and columns.
    ("texel", np.float32),
    ("to_texel", np.float32, (4, 4)),  # From a point to its texel, 1, and its height from 1 to 251.
    ("bearing", np.float32, 2),  # East and north, towards the lamp.
])  # fmt: skip


class Lights(NamedTuple):
    """The grids of some rooms, end to end.

    Each entry holds its neighbours too, a byte each, to save on look-ups.
    """

    rooms: NDArray[np.void]
    ambient: NDArray[np.int32]  # A cell, and those east, north and north-east.
    shadows: NDArray[np.int32]  # The height of what the lamp lights, in three texels of a row.


def light_up(
    furniture: NDArray[np.float32],
    casters: NDArray[np.float32],
    box: tuple[Vector, Vector],
    bearing: float,
    walls: Sequence[Wall] = (),
    windows: Sequence[Opening] = (),
) -> Lights:
    """One room, between two corners. Of its `furniture`, `casters` block the lamp too."""
    (west, _, south), (east, height, north) = box
    extent = east - west, height, north - south
    cell = _spacing(_CELL, extent, _MOST_CELLS)
    columns, layers, rows = (math.ceil(side / cell) + 2 * BORDER for side in extent)
    cover = np.zeros((layers, rows, columns), np.float32)
    _block(furniture, float(west), float(south), cell, cover)
    heights = _centres(layers, cell)
    by_height = np.exp(-np.abs([heights, height - heights]) / _CORNER_REACH).sum(axis=0)
    x, z = west + _centres(columns, cell), south + _centres(rows, cell)[:, None]
    ambient = cover.view(np.int32)
    _fall(
        cover.reshape(layers, -1),
        columns,
        min(_RECOVERY * cell, 0.5),
        _plan(x, z, walls, windows).ravel(),
        (_CORNER_SHADE * by_height * bool(walls)).astype(np.float32),
        np.ones((3, rows * columns), np.float32),
        ambient.reshape(layers, -1),
    )
    towards = math.sin(math.radians(bearing)), math.cos(math.radians(bearing))
    shadows, texel, to_texel = _shadow_map(casters, box, towards)
    room = 0, ambient.shape, box[0], cell, 0, shadows.shape, texel, to_texel, towards
    return Lights(np.array([room], _ROOM), ambient.ravel(), shadows.ravel())


def all_lights(parts: Sequence[Lights]) -> Lights:
    """Of one room each."""
    if len(parts) == 1:
        return parts[0]
    lights = Lights._make(map(np.concatenate, zip(*parts, strict=True)))
    lights.rooms["first_cell"][1:] = np.cumsum([len(part.ambient) for part in parts[:-1]])
    lights.rooms["first_texel"][1:] = np.cumsum([len(part.shadows) for part in parts[:-1]])
    return lights


def _spacing(usual: float, sides: Sequence[float], most: int) -> float:
    """Finer than usual in a space smaller than any room, and coarser in a hall."""
    wanted = usual * min(max(sides) / 3, 1)
    return max(
        wanted, float((math.prod(sides) / most) ** (1 / len(sides))), max(sides) / _LONGEST_SIDE
    )


def _centres(count: int, cell: float) -> NDArray[np.float32]:
    return ((np.arange(count) - BORDER + 0.5) * cell).astype(np.float32)


def _plan(
    x: NDArray[np.float32],
    z: NDArray[np.float32],
    walls: Sequence[Wall],
    windows: Sequence[Opening],
) -> NDArray[np.float32]:
    """Brightness across the floor plan: less by the walls, more by the windows."""
    plan = np.ones((len(z), len(x)), np.float32)
    for (x0, z0), (x1, z1) in walls:
        dx, dz = x1 - x0, z1 - z0
        part = np.clip(((x - x0) * dx + (z - z0) * dz) / (dx * dx + dz * dz + 1e-9), 0, 1)
        distance = np.sqrt((x - x0 - part * dx) ** 2 + (z - z0 - part * dz) ** 2)
        plan -= _CORNER_SHADE * np.exp(-distance / _CORNER_REACH)
    daylight = np.zeros_like(plan)
    for window in windows:
        yaw = math.radians(window.yaw)
        squared = (x - window.x - math.sin(yaw)) ** 2 + (z - window.z - math.cos(yaw)) ** 2
        daylight = np.maximum(daylight, np.exp(-squared / _DAYLIGHT_REACH**2))
    return (np.maximum(plan, 0.5) + _DAYLIGHT * (daylight - 0.2)).astype(np.float32)


def _shadow_map(
    casters: NDArray[np.float32], box: tuple[Vector, Vector], towards: Point
) -> tuple[NDArray[np.int32], float, NDArray[np.float64]]:
    """The furniture, slid along the lamp's rays down to the floor."""
    east, north = (-part * LAMP_RUN / LAMP_RISE for part in towards)
    (left, _, bottom), (right, height, top) = box
    left, right = left + min(east * height, 0), right + max(east * height, 0)
    bottom, top = bottom + min(north * height, 0), top + max(north * height, 0)
    texel = _spacing(_TEXEL, (right - left, top - bottom), _MOST_TEXELS)
    shape = (
        math.ceil((top - bottom) / texel) + 2 * BORDER,
        math.ceil((right - left) / texel) + 2 * BORDER,
    )
    lamp = np.array([
        (1 / texel, east / texel, 0, BORDER - left / texel),
        (0, -north / texel, -1 / texel, BORDER + top / texel),
        (0, 0, 0, 1),
        (0, 250 / height, 0, 1),
    ])  # fmt: skip
    heights = labelled(casters, None, lamp, shape)
    shadows = np.zeros(shape, np.int32)
    _pack_heights(heights.ravel(), shadows.ravel())
    return shadows, texel, lamp


@fast
def _block(
    corners: NDArray[np.float32], west: float, south: float, cell: float, cover: NDArray[np.float32]
) -> None:
    """Add to each cell the share of falling light that the triangles in it stop."""
    up, north, east = cover.shape
    scale, most = 1 / cell, _POINTS / (len(corners) + 1)
    left, back = BORDER - west * scale, BORDER - south * scale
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
        area = (maximum(az * bx - ax * bz, 0.0) + 0.2 * sides) / 2
        points = i64(minimum(4 * area, most)) + 1
        share, a, b = area / points, 0.33, 0.33
        for _ in range(points):
            p, q = (a, b) if a + b < 1 else (1 - a, 1 - b)
            i = minimum(maximum(i64(x + p * ax + q * bx + left), 0), east - 1)
            j = minimum(maximum(i64(y + p * ay + q * by + BORDER), 0), up - 1)
            k = minimum(maximum(i64(z + p * az + q * bz + back), 0), north - 1)
            cover[index(j), index(k), index(i)] += share
            # Roberts' sequence spreads any number of points evenly.
            a, b = a + 0.7548777, b + 0.5698403
            a, b = a - math.floor(a), b - math.floor(b)


@exact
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
    cells, levels = layers.shape[1], work[2]
    one, third = f32(1), f32(1 / 3)
    regained, kept = f32(recovery), f32((1 - recovery) / 3)
    for layer in range(len(layers) - 1, -1, -1):
        dim = dimming[layer]
        for c in range(cells):
            light = work[0, c]
            work[0, c] = light * maximum(one - layers[layer, c], f32(0))
            levels[c] = light * (plan[c] - dim) * f32(FULL_AMBIENT)
        for c in range(cells - 2):
            work[1, c + 1] = (work[0, c] + work[0, c + 1] + work[0, c + 2]) * third
        for c in range(0, cells, stride):  # Or shade would wrap round from one side to the other.
            work[1, c] = work[1, c + stride - 1] = one
        for c in range(cells - 2 * stride):
            here, beyond = index(c + stride), index(c + 2 * stride)
            work[0, here] = (work[1, c] + work[1, here] + work[1, beyond]) * kept + regained
        # What was stopped in this layer is no longer needed, so the light takes its memory.
        for start in range(0, cells - stride - 1, LANES):
            c = minimum(start, cells - stride - 1 - LANES)
            south = rounded(load(levels, c)) | rounded(load(levels, c + 1)) << 8
            north = rounded(load(levels, c + stride)) | rounded(load(levels, c + stride + 1)) << 8
            store(packed[layer], c, south | north << 16)


@fast
def _pack_heights(heights: NDArray[np.uint16], packed: NDArray[np.int32]) -> None:
    for c in range(len(heights) - 2):
        west, middle = minimum(i32(heights[c]), i32(255)), minimum(i32(heights[c + 1]), i32(255))
        packed[c] = west | middle << 8 | minimum(i32(heights[c + 2]), i32(255)) << 16
