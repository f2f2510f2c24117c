"""The square of tiles on which point calculi are defined.

A tile is (column, row), counted from the south-west. Its number is `row * side + column`.
"""

import math

import numpy as np
from numpy.typing import NDArray

from roomspace.core.errors import BadInput, quoted
from roomspace.scenes.scene import Scene, SceneObject

Integers = NDArray[np.int64]
Booleans = NDArray[np.bool_]

DEFAULT_TILES = 144
FINE_SIDE = 36
SIDES = range(6, FINE_SIDE + 1, 3)
_SIDE_OF = {side * side: side for side in SIDES}


def side_of(d: int) -> int:
    """k, for a grid of d = k² tiles."""
    if d not in _SIDE_OF:
        raise BadInput(f"d is {quoted(d)}, but must be one of {', '.join(map(str, _SIDE_OF))}")
    return _SIDE_OF[d]


def is_square(scene: Scene) -> bool:
    """Whether the floor is the whole of its grid."""
    xs, zs = zip(*scene.floor, strict=True)
    twice_area = sum(xs[i - 1] * zs[i] - xs[i] * zs[i - 1] for i in range(len(xs)))
    return math.isclose(abs(twice_area) / 2, max(scene.width, scene.depth) ** 2, rel_tol=1e-6)


def tile_of(scene: Scene, thing: SceneObject, side: int) -> tuple[int, int]:
    """The tile that holds an object's centre."""
    extent = max(scene.width, scene.depth)
    column = math.floor((thing.x + (extent - scene.width) / 2) * side / extent)
    row = math.floor(thing.z * side / extent)
    return min(max(column, 0), side - 1), min(max(row, 0), side - 1)


def tile_numbers(scene: Scene, side: int) -> Integers:
    tiles = (tile_of(scene, thing, side) for thing in scene.objects)
    return np.array([row * side + column for column, row in tiles], np.int64)


def tile_centres(scene: Scene, side: int) -> NDArray[np.float64]:
    """Every tile's (x, z), in the order of their numbers."""
    extent = max(scene.width, scene.depth)
    return (all_tiles(side) + 0.5) * extent / side - ((extent - scene.width) / 2, 0)


def all_tiles(side: int) -> Integers:
    """Every (column, row), in the order of their numbers."""
    rows, columns = np.divmod(np.arange(side * side, dtype=np.int64), side)
    return np.stack([columns, rows], axis=-1)


def offsets(a: Integers, b: Integers) -> tuple[Integers, Integers]:
    """How many tiles a lies east and north of b."""
    return a[..., 0] - b[..., 0], a[..., 1] - b[..., 1]
