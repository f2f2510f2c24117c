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
    lengths, ids = np.diff(starts, append=flat.size), flat[starts]
    order = np.argsort(ids, kind="stable")
    lengths, (rows, columns) = lengths[order], np.divmod(starts[order], width)
    values, firsts = np.unique(ids[order], return_index=True)
    figures = np.column_stack([
        np.add.reduceat(lengths, firsts),
        np.minimum.reduceat(columns, firsts),
        np.maximum.reduceat(columns + lengths, firsts),
        np.minimum.reduceat(rows, firsts),
        np.maximum.reduceat(rows + 1, firsts),
    ])  # fmt: skip
    return {n: Patch(*row) for n, row in zip(values.tolist(), figures.tolist(), strict=True) if n}
