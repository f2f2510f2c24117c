"""The part of a picture where a point counts as right.

A region is stored as text, such as `4x2:1 2 2 2`: the picture's width and height, then the
lengths of runs of pixels in reading order, outside and inside by turns. The first is outside.
"""

import json
import re
from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Region(NamedTuple):
    width: int
    height: int
    edges: tuple[int, ...]
    """The pixel, counted in reading order, at which each run ends."""

    def holds(self, x: float, y: float) -> bool:
        """x and y are shares of the width and the height, from the top left corner."""
        if not (0 <= x <= 1 and 0 <= y <= 1):
            return False
        pixel = pixel_at(y, self.height) * self.width + pixel_at(x, self.width)
        return bisect_right(self.edges, pixel) % 2 == 1


def pixel_at(share: float, side: int) -> int:
    return min(int(share * side + 1e-9), side - 1)  # 0.29 × 100 falls just short of 29.


@lru_cache(maxsize=64)  # A trainer marks several replies to each question.
def read_region(text: str) -> Region:
    size, _, runs = text.partition(":")
    width, height = map(int, size.split("x"))
    lengths = json.loads(f"[{runs.replace(' ', ',')}]")  # Faster than int() on each.
    return Region(width, height, tuple(accumulate(lengths)))


def stored_region(mask: "NDArray[np.bool_]") -> str:
    """The `region` column for a mask indexed [row, column]."""
    height, width = mask.shape
    inside = re.finditer(b"\1+", mask.astype(bool).tobytes())
    edges = [0, *(edge for run in inside for edge in run.span())]
    return f"{width}x{height}:{' '.join(str(end - start) for start, end in pairwise(edges))}"


def innermost_point(mask: "NDArray[np.bool_]") -> tuple[float, float] | None:
    """The point of two decimals that lies deepest in a mask, or None if none lies in it."""
    height, width = mask.shape
    rows, columns = ([pixel_at(n / 100, side) for n in range(100)] for side in (height, width))
    inside = mask[rows][:, columns].astype(bool)
    if not inside.any():
        return None
    while True:
        core = inside & False
        core[1:-1, 1:-1] = (
            inside[1:-1, 1:-1] & inside[:-2, 1:-1] & inside[2:, 1:-1]
            & inside[1:-1, :-2] & inside[1:-1, 2:]
        )  # fmt: skip
        if not core.any():
            ys, xs = inside.nonzero()
            return int(xs[len(xs) // 2]) / 100, int(ys[len(ys) // 2]) / 100
        inside = core
