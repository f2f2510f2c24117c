"""A relation between boxes, as a union of convex parts.

A part confines each of a's six ends to a run of the five positions that it can have against b.
That is a conjunction of ≤ and <, which needs no search.
"""

import numpy as np

from roomspace.calculi.boxes import POSITIONS
from roomspace.calculi.grid import Booleans, Integers

FREE, AT_MOST, LESS = range(3)  # What is known of one end against another, weakest first.

_IMPOSSIBLE, _IN, _OUT = range(3)  # Of six positions. No box has its ends in the wrong order.
# Indexes a table of six positions by [order on x, on y, on z].
_ORDERS = tuple(POSITIONS[order, end] for order in np.ix_(*[range(13)] * 3) for end in (0, 1))


def convex_parts(extent: Booleans) -> Integers:
    """Cover the orders in which a relation holds, `[on x, on y, on z]`.

    In the result, `[part, axis, a's end, b's end]` has how a's end precedes b's, then how b's
    precedes a's.
    """
    cells = np.full((5,) * 6, _IMPOSSIBLE, np.int8)
    cells[_ORDERS] = np.where(extent, _IN, _OUT)
    uncovered, runs = cells == _IN, []
    while uncovered.any():
        part = _grown(cells, np.unravel_index(uncovered.argmax(), cells.shape))
        uncovered[tuple(part)] = False
        runs.append([(run.start, run.stop - 1) for run in part])
    least, most = np.moveaxis(np.array(runs, np.int64).reshape(-1, 3, 2, 1, 2), -1, 0)
    at = np.array([1, 3])  # The positions of b's own ends.
    return np.stack([at + 1 - most, least - at + 1], axis=-1).clip(FREE, LESS)


def _grown(cells: np.ndarray, start: tuple[np.intp, ...]) -> list[slice]:
    """Widen one cell, a layer at a time, for as long as that adds only cells of the relation."""
    part = [slice(int(position), int(position) + 1) for position in start]
    growing = True
    while growing:
        growing = False
        for end in range(len(part)):
            for layer in (part[end].start - 1, part[end].stop):
                added = *part[:end], slice(layer, layer + 1), *part[end + 1 :]
                if 0 <= layer < 5 and cells[added].max() == _IN:
                    part[end] = slice(min(part[end].start, layer), max(part[end].stop, layer + 1))
                    growing = True
    return part
