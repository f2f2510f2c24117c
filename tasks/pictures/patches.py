"""Where each object lies in a mask."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Patch(NamedTuple):
    """An object's pixels: how many, and their bounds. `right` and `bottom` lie just outside."""

    pixels: int
    left: int
    right: int
    top: int
    bottom: int


def patches_of(mask: NDArray[np.integer]) -> dict[int, Patch]:
    """By id. Runs of equal pixels are some fifty times fewer than pixels."""
    flat, width = mask.ravel(), mask.shape[1]
    begins = np.empty(flat.size, bool)
    np.not_equal(flat[1:], flat[:-1], out=begins[1:])
    begins[::width] = True
    starts = np.flatnonzero(begins)
    ids = flat[starts]
    kept = np.flatnonzero(ids)
    if not len(kept):
        return {}
    kept = kept[np.argsort(ids[kept], kind="stable")]
    ids, stops, starts = ids[kept], np.append(starts, flat.size)[kept + 1], starts[kept]
    rows = starts // width
    firsts = np.append(0, np.flatnonzero(ids[1:] != ids[:-1]) + 1)
    figures = (
        np.add.reduceat(stops - starts, firsts),
        np.minimum.reduceat(starts - rows * width, firsts),
        np.maximum.reduceat(stops - rows * width, firsts),
        rows[firsts],
        np.maximum.reduceat(rows, firsts) + 1,
    )
    patches = map(Patch, *(figure.tolist() for figure in figures))
    return dict(zip(ids[firsts].tolist(), patches, strict=True))
