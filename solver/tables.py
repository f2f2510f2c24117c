"""Relations as the bit sets and bounds that the compiled search reads."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from roomspace.calculi.grid import Booleans, Integers, all_tiles

EXACT = 4  # The column of `boxes` that says whether a relation fills its box.


class Tables(NamedTuple):
    """Relations are numbered: those to the room first, then those between two objects.

    With p = len(places), `supports[2 * (r - p), t]` is where b can be if a is r of b and on tile
    t, and `supports[2 * (r - p) + 1, t]` is where a can be if b is on t.
    """

    places: Integers  # [relation, word]
    supports: Integers  # [directed relation, tile, word]
    boxes: Integers  # [relation]: least and most of a − b eastward, then northward, then EXACT.
    before: Integers  # [axis, c, word]: the tiles whose coordinate is less than c.


class PairTables(NamedTuple):
    supports: Integers
    boxes: list[list[int]]


def pair_tables(side: int, extents: Iterable[Booleans]) -> PairTables:
    """From the pairs of tiles that each relation holds for."""
    supports, boxes = [], []
    for extent in extents:
        supports += [_packed(extent), _packed(extent.T)]
        boxes.append(_pair_box(extent, side))
    words = -(-side * side // 64)
    return PairTables(np.array(supports, np.int64).reshape(-1, side * side, words), boxes)


def build_tables(side: int, places: Iterable[Booleans], pairs: PairTables) -> Tables:
    """`places` has the tiles that each relation to the room holds for."""
    place_rows, boxes = [], []
    for extent in places:
        place_rows.append(_packed(extent))
        boxes.append(_place_box(extent, side))
    before = _packed(all_tiles(side).T[:, None, :] < np.arange(side + 1)[:, None])
    words = before.shape[-1]
    return Tables(
        np.array(place_rows, np.int64).reshape(-1, words),
        pairs.supports,
        np.array(boxes + pairs.boxes, np.int64).reshape(-1, EXACT + 1),
        before,
    )


def _packed(members: Booleans) -> Integers:
    size = members.shape[-1]
    padded = np.zeros((*members.shape[:-1], -(-size // 64) * 64), np.bool_)
    padded[..., :size] = members
    return np.packbits(padded, axis=-1, bitorder="little").view("<i8").astype(np.int64)


_EMPTY_BOX = [1, 0, 1, 0, True]


def _place_box(extent: Booleans, side: int) -> list[int]:
    """The room counts as an object on tile (0, 0)."""
    rows, columns = np.nonzero(extent.reshape(side, side))
    if not rows.size:
        return _EMPTY_BOX
    exact = rows.size == (np.ptp(columns) + 1) * (np.ptp(rows) + 1)
    return [columns.min(), columns.max(), rows.min(), rows.max(), exact]


def _pair_box(extent: Booleans, side: int) -> list[int]:
    count = np.count_nonzero(extent)
    if not count:
        return _EMPTY_BOX
    by_a = extent.reshape(side, side, side * side)  # a's row, a's column, b's tile
    columns = np.asarray(by_a.any(axis=0)).reshape(side, side, side).any(axis=1)
    rows = np.asarray(by_a.any(axis=1)).reshape(side, side, side).any(axis=2)
    box, capacity = [], 1
    for met in (columns, rows):
        gaps = np.subtract(*np.nonzero(met))
        box += [gaps.min(), gaps.max()]
        capacity *= int((side - np.abs(np.arange(gaps.min(), gaps.max() + 1))).sum())
    return [*box, count == capacity]
