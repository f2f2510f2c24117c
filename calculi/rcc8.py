"""The region connection calculus (Randell, Cui and Cohn 1992), on footprints."""

from collections.abc import Sequence
from functools import cached_property
from itertools import combinations

import numpy as np
import shapely

from roomspace.calculi.algebra import Algebra, RegionCalculus
from roomspace.calculi.calculus import RelationTable
from roomspace.calculi.geometry import SceneGeometry
from roomspace.calculi.grid import Integers
from roomspace.calculi.regions import Box, exact_regions

DC, EC, PO, TPP, NTPP, TPPI, NTPPI, EQ = range(8)
_CONVERSES = DC, EC, PO, TPPI, NTPPI, TPP, NTPP, EQ
_ALL = 1 - 1e-12  # A region that fills this share of its bounding box is that box.


def _relation(matrix: str) -> int:
    """Read a DE-9IM matrix, whose rows and columns are interior, boundary and exterior."""
    interiors_meet, edges_meet, a_sticks_out, b_sticks_out = (
        matrix[cell] != "F" for cell in (0, 4, 2, 6)
    )
    if not interiors_meet:
        return EC if edges_meet else DC
    if a_sticks_out == b_sticks_out:
        return PO if a_sticks_out else EQ
    if b_sticks_out:
        return TPP if edges_meet else NTPP
    return TPPI if edges_meet else NTPPI


def _between_boxes(a: Box, b: Box) -> int:
    """The same, more quickly, for two boxes that share a point."""
    if a[0] == b[2] or a[1] == b[3] or b[0] == a[2] or b[1] == a[3]:
        return EC
    margins = a[0] - b[0], a[1] - b[1], b[2] - a[2], b[3] - a[3]
    least, most = min(margins), max(margins)
    if least >= 0:
        return NTPP if least else TPP if most else EQ
    return PO if most > 0 else NTPPI if most else TPPI


def relate_regions(regions: Sequence[shapely.Polygon]) -> RelationTable:
    """`[a, b]` is the index of what region a is to region b."""
    shapes = np.array(regions, object)
    bounds = shapely.bounds(shapes)
    reaches = (bounds[:, None, :2] <= bounds[:, 2:]).all(axis=-1)
    a, b = np.nonzero(np.triu(reaches & reaches.T, 1))
    table = np.full(reaches.shape, DC, np.uint8)
    sizes = bounds[:, 2:] - bounds[:, :2]
    is_box, boxes = (shapely.area(shapes) > _ALL * sizes.prod(axis=1)).tolist(), bounds.tolist()
    for i, j in zip(a.tolist(), b.tolist(), strict=True):
        if is_box[i] and is_box[j]:
            relation = _between_boxes(boxes[i], boxes[j])
        else:
            relation = _relation(shapely.relate(shapes[i], shapes[j]))
        table[i, j], table[j, i] = relation, _CONVERSES[relation]
    np.fill_diagonal(table, EQ)
    return table


class _Rcc8(RegionCalculus):
    def read(self, geometry: SceneGeometry, side: int) -> Integers:
        table = relate_regions(geometry.form(exact_regions))
        return np.roll(table, (-1, -1), axis=(0, 1)).astype(np.int64)  # The room goes last.

    @cached_property
    def algebra(self) -> Algebra:
        """Derived from rectangles, enough of them to show every possible triple."""
        depths = (0, 5), (1, 4), (2, 3), (0, 2)
        boxes = [
            shapely.box(west, south, east, north)
            for west, east in combinations(range(6), 2)
            for south, north in depths
        ]
        return Algebra.observed(self.codes, relate_regions(boxes))


_WORDS = {
    "DC": ("apart", "apart from"),
    "EC": ("touching", "touching"),
    "PO": ("partly-overlapping", "partly overlapping"),
    "TPP": ("inside-at-edge", "inside and at the edge of"),
    "NTPP": ("strictly-inside", "strictly inside"),
    "TPPi": ("enclosing-at-edge", "enclosing and meeting the edge of"),
    "NTPPi": ("strictly-enclosing", "strictly enclosing"),
    "EQ": ("coinciding", "coinciding with"),
}

RCC8 = _Rcc8(
    name="rcc8",
    relations={code: phrase for code, (_, phrase) in _WORDS.items()},
    choices={code: choice for code, (choice, _) in _WORDS.items()},
    convention=(
        "Each thing stands for the region that it covers when seen from above, and the room for "
        "its floor. Heights play no part. Assume nothing about a region's size, shape or place, "
        "not even that it is in one piece or lies within the room. Exactly one relation holds from "
        "A to B. Apart: they share no point. Touching: their edges meet, but they share no area. "
        "Partly overlapping: they share some area, and each has area outside the other. Inside: A "
        "lies within B and is smaller, either at the edge (their edges meet) or strictly (they do "
        "not). Enclosing: B is inside A, in one of the same two ways. Coinciding: they are the "
        "same region."
    ),
)
