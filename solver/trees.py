"""Gold on the finest grid where the stated pairs form a tree, by composing their tables.

Search is slow to refute a claim that closes a chain into a cycle, on a fine grid above all.
Composing is exact too, and takes the same short time whatever the answer.
"""

import numpy as np

from roomspace.calculi.grid import FINE_SIDE, Integers
from roomspace.core.compiling import entry, inner
from roomspace.solver.bits import leading_zeros, row_uniter, trailing_zeros

# Loops of a known length compile to a few vector instructions.
_TILES = FINE_SIDE**2
_WORDS = -(-_TILES // 64)
_LEVELS = 6  # The unions of 1, 2, 4 … 32 tiles' rows are made ahead.
_unite = row_uniter(_WORDS)


@inner
def _restrict(parent: Integers, one: Integers, other: Integers, child: Integers) -> None:
    """Keep the parent's tiles from which both relations reach a tile of the child's."""
    for tile in range(_TILES):
        met = 0
        for w in range(_WORDS):
            met |= one[tile, w] & other[tile, w] & child[w]
        parent[tile >> 6] &= ~((met == 0) << (tile & 63))


@inner
def _fill_unions(unions: Integers) -> None:
    """From level 0, make each row of a level the union of twice as many as in the one below."""
    for level in range(1, _LEVELS):
        source, target = unions[level - 1], unions[level]
        later = source[_WORDS << level - 1 :]
        for w in range(len(later)):
            target[w] = source[w] | later[w]


@inner
def _cover(one: Integers, other: Integers, pieces: Integers) -> int:
    """List rows of the unions that cover just the tiles in both sets, two for each run of tiles."""
    count = 0
    for w in range(_WORDS):
        bits = one[w] & other[w]
        while bits:
            beyond = ~bits & -1 << trailing_zeros(bits)
            start, stop = trailing_zeros(bits), trailing_zeros(beyond)
            level = min(63 - leading_zeros(stop - start), _LEVELS - 1)
            pieces[count] = level * _TILES + 64 * w + start
            pieces[count + 1] = level * _TILES + 64 * w + stop - (1 << level)
            count += 2
            bits &= -(beyond & -beyond)
    return count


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
    reach, pieces = np.empty((_TILES, _WORDS), np.int64), np.empty(_TILES, np.int64)
    unions = np.empty((_LEVELS, _TILES * _WORDS), np.int64)
    for hop in range(hops - 1, -1, -1):
        one, other = supports[arcs[hop, 1]], supports[arcs[hop, 2]]
        for tile in range(_TILES):
            held = -(domains[hop, tile >> 6] >> (tile & 63) & 1)
            if hop == hops - 1:
                for w in range(_WORDS):
                    reach[tile, w] = one[tile, w] & other[tile, w] & domains[hops, w] & held
            else:
                _unite(reach[tile], unions, pieces, _cover(one[tile], other[tile], pieces) & held)
        if hop:
            for tile in range(_TILES):
                for w in range(_WORDS):
                    unions[0, tile * _WORDS + w] = reach[tile, w]
            _fill_unions(unions)
    gold = 0
    for index in range(count):
        met = tile = 0
        while tile < _TILES and not met:
            for w in range(_WORDS):
                met |= reach[tile, w] & supports[first + 2 * index, tile, w]
            tile += 1
        gold |= (met != 0) << index
    return gold
