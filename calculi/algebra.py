"""Calculi of regions, and their relation algebra as the tables that path consistency needs."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from roomspace.calculi.calculus import Calculus
from roomspace.calculi.domains import REGION
from roomspace.calculi.grid import Integers


@dataclass(frozen=True, eq=False)
class Algebra:
    """Relations are indices into `codes`, and a set of them is a bit mask."""

    codes: tuple[str, ...]
    identity: int
    converse: Integers  # converse[r] holds from b to a, where r does from a to b.
    composition: Integers  # composition[r, s] may hold from a to c, given a r b and b s c.

    @classmethod
    def observed(cls, codes: Sequence[str], related: NDArray[np.integer]) -> "Algebra":
        """The tables that a sample of shapes shows, where shape i is `related[i, j]` of j."""
        holds = np.array([related == index for index in range(len(codes))])
        converse = np.zeros(len(codes), np.int64)
        converse[related] = related.T
        bits = 1 << related.astype(np.int64)
        rows = np.packbits(holds, axis=2)
        columns = np.packbits(holds.transpose(0, 2, 1), axis=2)
        composition = [
            [np.bitwise_or.reduce(bits[(r[:, None] & s).any(axis=2)]) for s in columns]
            for r in rows
        ]
        return cls(tuple(codes), int(related[0, 0]), converse, np.array(composition, np.int64))

    def compose(self, first: str, second: str) -> list[str]:
        mask = self.composition[self.codes.index(first), self.codes.index(second)]
        return [code for index, code in enumerate(self.codes) if mask >> index & 1]

    def converse_of(self, code: str) -> str:
        return self.codes[int(self.converse[self.codes.index(code)])]


class RegionCalculus(Calculus):
    """Relates regions of any shape, with no grid. The room's floor is one of them."""

    domain = REGION
    to_room = True

    @property
    def algebra(self) -> Algebra:
        raise NotImplementedError
