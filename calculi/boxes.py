"""Calculi of boxes, which see only the order of two boxes' ends along each axis.

A box is `[axis, end]`: its low and high end on x, y and z. An end of a has one of five positions
against b: 0 before it, 1 at its low end, 2 within it, 3 at its high end, and 4 beyond it. The
positions of a's two ends make one of 13 orders, which are Allen's relations.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from roomspace.calculi.calculus import Calculus
from roomspace.calculi.domains import BOX
from roomspace.calculi.geometry import SceneGeometry
from roomspace.calculi.grid import Integers
from roomspace.calculi.scene_boxes import exact_boxes

Boxes = NDArray[np.float64]

ORDERS = {
    "b": (0, 0), "m": (0, 1), "o": (0, 2), "s": (1, 2), "d": (2, 2), "f": (2, 3), "eq": (1, 3),
    "bi": (4, 4), "mi": (3, 4), "oi": (2, 4), "si": (1, 4), "di": (0, 4), "fi": (0, 3),
}  # fmt: skip
POSITIONS = np.array(list(ORDERS.values()))  # [order, end]
CONVERSE_ORDERS = [*range(7, 13), 6, *range(6)]  # The same orders, from b's side.

_ORDER_OF = np.full((5, 5), -1)
_ORDER_OF[tuple(POSITIONS.T)] = range(len(ORDERS))
# With b from 2 to 5, where each position puts a's low end and its high end.
_B_ENDS, _A_ENDS = (2, 5), np.array([(0, 1), (2, 2), (3, 4), (5, 5), (6, 7)])


def orders(a: Boxes, b: Boxes) -> Integers:
    """`[..., axis]` is the index in `ORDERS` of a's extent against b's."""
    positions = (np.sign(a - b[..., :1]) + np.sign(a - b[..., 1:])).astype(np.int64) + 2
    return np.asarray(_ORDER_OF[positions[..., 0], positions[..., 1]])


def every_order() -> tuple[Integers, Integers]:
    """Boxes a and b, with ends from 0 to 7, for each `[order on x, on y, on z]`."""
    by_axis = np.moveaxis(np.indices((len(ORDERS),) * 3), 0, -1)
    a = _A_ENDS[POSITIONS, (0, 1)][by_axis]
    return a, np.broadcast_to(_B_ENDS, a.shape).copy()


def share_length(a: Boxes, b: Boxes) -> NDArray[np.bool_]:
    """`[..., axis]` says whether the two extents have more than a point in common."""
    return np.asarray((a[..., 0] < b[..., 1]) & (b[..., 0] < a[..., 1]))


@dataclass(frozen=True, kw_only=True, eq=False)
class BoxCalculus(Calculus):
    """Relates two upright boxes whose sides face the compass points.

    `relate(a, b)` takes arrays of shape (..., 3, 2), the low and high end on x, y and z, and gives
    the index in `relations` of what a is to b. It may depend only on the order of the ends on
    each axis.
    """

    domain = BOX

    relate: Callable[[Boxes, Boxes], Integers]

    @cached_property
    def table(self) -> Integers:
        """The index of the relation that holds, by `[order on x, on y, on z]`."""
        a, b = every_order()
        return np.asarray(self.relate(a.astype(np.float64), b.astype(np.float64)), np.int64)

    def codes_on(self, side: int) -> tuple[str, ...]:
        return tuple(self.codes[index] for index in np.unique(self.table))

    def read(self, geometry: SceneGeometry, side: int) -> Integers:
        facts, boxes = geometry.no_facts(), geometry.form(exact_boxes)
        facts[:-1, :-1] = self.table[tuple(np.moveaxis(orders(boxes[:, None], boxes), -1, 0))]
        return facts
