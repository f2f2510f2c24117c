"""Gold on the finest grid where the stated pairs form a tree, by composing their tables.

Search is slow to refute a claim that closes a chain into a cycle, on a fine grid above all.
Composing is exact too, and takes the same short time whatever the answer.
"""

import numpy as np

from roomspace.calculi.grid import FINE_SIDE, Integers
from roomspace.core.compiling import entry, inner
from roomspace.solver.bits import leading_zeros, trailing_zeros

# Loops of a known length compile to a few vector instructions.
_TILES = FINE_SIDE**2
_WORDS = -(-_TILES // 64)
_LEVELS = 5  # The unions of 1, 2, 4, 8 and 16 tiles' rows are made ahead.


@inner
def _restrict(parent: Integers, one: Integers, other: Integers, child: Integers) -> None:
    """Keep the parent's tiles from which both relations reach a tile of the child's."""
    for tile in range(_TILES):
        met = 0
        for w in range(_WORDS):
            met |= one[tile, w] & other[tile, w] & child[w]
        parent[tile >> 6] &= ~((met == 0) << (tile & 63))


@inner
def _add_run(row: Integers, unions: Integers, start: int, stop: int) -> None:
    """Add the rows of the tiles from `start` up to `stop`, in overlapping pieces."""
    level = min(63 - leading_zeros(stop - start), _LEVELS - 1)
    last = stop - (1 << level)
    high = unions[level, last]
    for piece in range(start, max(last, start + 1), 1 << level):
        low = unions[level, piece]
        for w in range(_WORDS):
            row[w] |= low[w] | high[w]


@inner
def _fill_unions(unions: Integers, reach: Integers) -> None:
    for level in range(_LEVELS):
        half, source = (1 << level) >> 1, unions[level - 1] if level else reach
        for tile in range(_TILES - (1 << level) + 1):
            row, low, high = unions[level, tile], source[tile], source[tile + half]
            for w in range(_WORDS):
                row[w] = low[w] | high[w]


@entry
def tree_gold(supports: Integers, arcs: Integers, hops: int, first: int, count: int) -> int:
    """Which of the directed relations `first`, `first + 2` … can hold from object 0 to `hops`.

    Arc i is (parent, relation, relation): both hold from that earlier object to object i + 1.
    The first `hops` arcs are the chain.
    """
    domains = np.empty((len(arcs) + 1, _WORDS), np.int64)
    for i in range(len(domains)):
        for w in range(_WORDS):
            domains[i, w] = -1
    for i in range(len(arcs) - 1, hops - 1, -1):
        _restrict(domains[arcs[i, 0]], supports[arcs[i, 1]], supports[arcs[i, 2]], domains[i + 1])
    # `reach[t]` is where the last object can be, with the present one on tile t.
    reach = np.empty((_TILES, _WORDS), np.int64)
    unions = np.empty((_LEVELS, _TILES, _WORDS), np.int64)
    for hop in range(hops - 1, -1, -1):
        one, other = supports[arcs[hop, 1]], supports[arcs[hop, 2]]
        for tile in range(_TILES):
            row, held = reach[tile], -(domains[hop, tile >> 6] >> (tile & 63) & 1)
            last = held * (hop == hops - 1)
            for w in range(_WORDS):
                row[w] = one[tile, w] & other[tile, w] & domains[hops, w] & last
            for w in range(_WORDS if hop < hops - 1 else 0):
                bits = one[tile, w] & other[tile, w] & held
                while bits:
                    start = trailing_zeros(bits)
                    beyond = ~bits & -1 << start
                    _add_run(row, unions, 64 * w + start, 64 * w + trailing_zeros(beyond))
                    bits &= -(beyond & -beyond)
        if hop:
            _fill_unions(unions, reach)
    gold = 0
    for index in range(count):
        met = tile = 0
        while tile < _TILES and not met:
            for w in range(_WORDS):
                met |= reach[tile, w] & supports[first + 2 * index, tile, w]
            tile += 1
        gold |= (met != 0) << index
    return gold
