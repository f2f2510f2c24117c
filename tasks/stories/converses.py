"""The relation that says the same with its two objects swapped, where a calculus has one."""

from functools import lru_cache

import numpy as np

from roomspace.calculi.algebra import RegionCalculus
from roomspace.calculi.calculus import Calculus, PointCalculus
from roomspace.tasks.stories.kinds import StoryKind

_SIDE = 12


@lru_cache(maxsize=256)
def converses_of(calculus: Calculus) -> dict[str, str] | None:
    """By code. None if some relation has no converse, as in TPCC, or if that is not known."""
    codes = calculus.codes
    if isinstance(calculus, RegionCalculus):
        return {code: calculus.algebra.converse_of(code) for code in codes}
    if not isinstance(calculus, PointCalculus):
        return None
    table, converses = calculus.table(_SIDE), np.arange(len(codes), dtype=np.uint8)
    converses[table] = table.T
    if (converses[table] != table.T).any():
        return None
    return {code: codes[index] for code, index in zip(codes, converses.tolist(), strict=True)}


@lru_cache(maxsize=256)
def is_turnable(kind: StoryKind) -> bool:
    """Whether a pair says something else when it is told the other way round."""
    return any(converses_of(calculus) is None for calculus in kind.pairs)
