"""The relation that says the same with its two objects swapped, where a calculus has one."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from roomspace.calculi.algebra import RegionCalculus
from roomspace.calculi.boxes import CONVERSE_ORDERS, BoxCalculus
from roomspace.calculi.calculus import Calculus, PointCalculus
from roomspace.calculi.poses import PoseCalculus
from roomspace.tasks.stories.kinds import StoryKind

_SIDE = 12


@lru_cache(maxsize=256)
def converses_of(calculus: Calculus) -> dict[str, str] | None:
    """By code. None if some relation has no converse, as in TPCC."""
    codes = calculus.codes
    if isinstance(calculus, RegionCalculus):
        return {code: calculus.algebra.converse_of(code) for code in codes}
    table: NDArray[np.integer]
    swapped: NDArray[np.integer]
    if isinstance(calculus, BoxCalculus):
        table, swapped = calculus.table, calculus.table[np.ix_(*[CONVERSE_ORDERS] * 3)]
    elif isinstance(calculus, PoseCalculus):
        table, swapped = calculus.table(_SIDE), calculus.table(_SIDE).transpose(1, 0, 3, 2)
    elif isinstance(calculus, PointCalculus):
        table, swapped = calculus.table(_SIDE), calculus.table(_SIDE).T
    else:
        return None
    converses = np.arange(len(codes))
    converses[table] = swapped
    if (converses[table] != swapped).any():
        return None
    return {code: codes[index] for code, index in zip(codes, converses.tolist(), strict=True)}


@lru_cache(maxsize=256)
def is_turnable(kind: StoryKind) -> bool:
    """Whether a pair says something else when it is told the other way round."""
    return any(converses_of(calculus) is None for calculus in kind.pairs)
