"""Distances to obstacles, and the search for a way between them.

An edge is a row of x, z, x, z. A grid is indexed [east, north], and its cell (0, 0) is the origin.
"""

import math

import numpy as np
from numpy.typing import NDArray

from roomspace.core.compiling import entry, inner

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]


@inner
def _to_segment(x: float, z: float, x0: float, z0: float, x1: float, z1: float) -> float:
    east, north = x1 - x0, z1 - z0
    share = ((x - x0) * east + (z - z0) * north) / (east * east + north * north + 1e-30)
    share = min(max(share, 0.0), 1.0)
    return math.sqrt((x - x0 - share * east) ** 2 + (z - z0 - share * north) ** 2)


@entry
def gaps(moves: Floats, edges: Floats, most: float) -> Floats:
    """How near each move, which has the form of an edge, comes to any edge; `most` at most."""
    found = np.empty(len(moves))
    for i in range(len(moves)):
        ax, az, bx, bz, gap = moves[i, 0], moves[i, 1], moves[i, 2], moves[i, 3], most
        for j in range(len(edges)):
            cx, cz, dx, dz = edges[j, 0], edges[j, 1], edges[j, 2], edges[j, 3]
            if min(cx, dx) > max(ax, bx) + gap or max(cx, dx) < min(ax, bx) - gap:
                continue
            if min(cz, dz) > max(az, bz) + gap or max(cz, dz) < min(az, bz) - gap:
                continue
            c_side = (bx - ax) * (cz - az) - (bz - az) * (cx - ax)
            d_side = (bx - ax) * (dz - az) - (bz - az) * (dx - ax)
            a_side = (dx - cx) * (az - cz) - (dz - cz) * (ax - cx)
            b_side = (dx - cx) * (bz - cz) - (dz - cz) * (bx - cx)
            if c_side * d_side < 0 and a_side * b_side < 0:
                gap = 0.0
            gap = min(gap, _to_segment(ax, az, cx, cz, dx, dz), _to_segment(bx, bz, cx, cz, dx, dz))
            gap = min(gap, _to_segment(cx, cz, ax, az, bx, bz), _to_segment(dx, dz, ax, az, bx, bz))
        found[i] = gap
    return found


@entry
def lower_to_gaps(grid: Floats, cell: float, edges: Floats, most: float) -> None:
    """Lower each cell to its distance from the nearest edge, where that is under `most`."""
    for j in range(len(edges)):
        x0, z0, x1, z1 = edges[j, 0], edges[j, 1], edges[j, 2], edges[j, 3]
        west, east = int((min(x0, x1) - most) / cell), int((max(x0, x1) + most) / cell) + 1
        south, north = int((min(z0, z1) - most) / cell), int((max(z0, z1) + most) / cell) + 1
        for a in range(max(west, 0), min(east, grid.shape[0])):
            for b in range(max(south, 0), min(north, grid.shape[1])):
                grid[a, b] = min(grid[a, b], _to_segment(a * cell, b * cell, x0, z0, x1, z1))


@entry
def search(costs: Floats, start: int, goal: int, came_from: Integers) -> None:
    """Fill `came_from`, which starts as -1, by cheapest ways from `start`, as far as `goal`.

    Cells are numbered as in the flattened grid. An infinite cost shuts one, as it must the rim.
    """
    rows, flat = costs.shape[1], costs.ravel()
    spent = np.full(len(flat), np.inf)
    # A binary heap, which holds a cell again each time that a cheaper way to it is found.
    keys, cells, size = np.empty(8 * len(flat)), np.empty(8 * len(flat), np.int64), 1
    keys[0], cells[0], spent[start], came_from[start] = 0.0, start, 0.0, start
    while size and cells[0] != goal:
        key, here = keys[0], cells[0]
        size -= 1
        _sift_down(keys, cells, size)
        if key > spent[here]:
            continue
        for east in range(-1, 2):
            for north in range(-1, 2):
                there = here + east * rows + north
                total = key + flat[there] * (math.sqrt(2.0) if east and north else 1.0)
                if total < spent[there]:
                    spent[there], came_from[there] = total, here
                    _sift_up(keys, cells, size, total, there)
                    size += 1


@inner
def _sift_up(keys: Floats, cells: Integers, slot: int, key: float, cell: int) -> None:
    while slot and keys[(slot - 1) // 2] > key:
        parent = (slot - 1) // 2
        keys[slot], cells[slot], slot = keys[parent], cells[parent], parent
    keys[slot], cells[slot] = key, cell


@inner
def _sift_down(keys: Floats, cells: Integers, size: int) -> None:
    """Refill the top with the entry that lies just past the heap's end."""
    key, cell, slot = keys[size], cells[size], 0
    while 2 * slot + 1 < size:
        child = 2 * slot + 1
        child += child + 1 < size and keys[child + 1] < keys[child]
        if keys[child] >= key:
            break
        keys[slot], cells[slot], slot = keys[child], cells[child], child
    keys[slot], cells[slot] = key, cell


@entry
def ray_lengths(points: Floats, easts: Floats, norths: Floats, edges: Floats) -> Floats:
    """For each point and each of its unit directions, the distance to the first edge."""
    found = np.full(easts.shape, np.inf)
    for i in range(len(points)):
        for j in range(len(edges)):
            x, z = edges[j, 0] - points[i, 0], edges[j, 1] - points[i, 1]
            east, north = edges[j, 2] - edges[j, 0], edges[j, 3] - edges[j, 1]
            for k in range(easts.shape[1]):
                across = easts[i, k] * north - norths[i, k] * east
                length = (x * north - z * east) / across
                share = (x * norths[i, k] - z * easts[i, k]) / across
                if -1e-9 <= share <= 1 + 1e-9 and 0 < length < found[i, k]:
                    found[i, k] = length
    return found
