"""Calculi of regions, and their relation algebra as the tables that path consistency needs."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from roomspace.calculi.calculus import Calculus
from roomspace.calculi.domains import REGION
from roomspace.calculi.grid import Booleans, Integers


@dataclass(frozen=True, eq=False)
class Algebra:
    """Relations are indices into `codes`."""

    codes: tuple[str, ...]
    identity: int
    converse: Integers  # converse[r] holds from b to a, where r does from a to b.
    composition: Booleans  # [r, s, t]: whether a may be t of c, given a r b and b s c.

    @classmethod
    def observed(cls, codes: Sequence[str], related: NDArray[np.integer]) -> "Algebra":
        """The tables that a sample of shapes shows, where shape i is `related[i, j]` of j."""
        converse = np.zeros(len(codes), np.int64)
        converse[related] = related.T
        composition = np.zeros((len(codes),) * 3, np.bool_)
        for from_first in related:
            composition[from_first[:, None], related, from_first] = True
        return cls(tuple(codes), int(related[0, 0]), converse, composition)

    def compose(self, first: str, second: str) -> list[str]:
        implied = self.composition[self.codes.index(first), self.codes.index(second)]
        return list(compress(self.codes, implied))

    def converse_of(self, code: str) -> str:
        return self.codes[int(self.converse[self.codes.index(code)])]


class RegionCalculus(Calculus):
    """Relates regions of any shape, with no grid. The room's floor is one of them."""

    domain = REGION
    to_room = True

    @property
    def algebra(self) -> Algebra:
        raise NotImplementedError
