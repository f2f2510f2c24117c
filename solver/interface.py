"""What every domain's solver offers, on numbered objects and relations.

`facts` is an int64 array with a row (a, relation, b) for each fact. Objects count from 0 to n − 1,
the room is `ROOM_INDEX`, and a differs from b. Nothing here checks that: `networks` does, for
facts that come from users. A set of a calculus's relations is a mask of their indices, in a Python
integer of any length. Every method that searches may raise `SearchLimit`.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from roomspace.calculi.calculus import Calculus
from roomspace.calculi.grid import Booleans, Integers
from roomspace.solver.facts import Triple
from roomspace.solver.limits import longest_run
from roomspace.solver.witnesses import Witness

ROOM_INDEX = -1
EVERY = -1  # The mask of all relations.

Disjunction = tuple[tuple[Calculus, int], ...]  # Relations, by calculus and index. One holds.
Claim = tuple[int, int, int]  # A fact that is asked about.


class Solution(NamedTuple):
    gold: int  # Bit i is set if the asked calculus's relation i can hold.
    witnesses: Integers  # Where bit i is set, entry i is an arrangement that `named` can read.


class Solver(ABC):
    """Knows the relations of `calculi`, and the given disjunctions of them."""

    numbers: dict[Disjunction, int]
    """What stands for each relation, and for each disjunction, in a row of facts."""

    def __init__(
        self, calculi: Sequence[Calculus], side: int, disjunctions: Sequence[Disjunction] = ()
    ) -> None:
        self.calculi, self.side = tuple(calculi), side
        singles: list[Disjunction] = [((c, i),) for c in calculi for i in range(len(c.codes))]
        self.numbers = self._prepare(list(dict.fromkeys([*singles, *disjunctions])))
        self.number = {c.codes[i]: self.numbers[(c, i),] for ((c, i),) in singles}
        """The same for single relations, by code."""

    @abstractmethod
    def _prepare(self, relations: list[Disjunction]) -> dict[Disjunction, int]:
        """Build the tables that the search reads, and number the relations."""

    @abstractmethod
    def solve(
        self, facts: Integers, n: int, a: int, b: int, calculus: Calculus, wanted: int = EVERY
    ) -> Solution:
        """The relations of `calculus` that can hold from a to b, among the bits of `wanted`."""

    @abstractmethod
    def witness(self, facts: Integers, n: int, claim: Claim | None = None) -> Integers | None:
        """An arrangement in which the facts and the claim hold, if there is one."""

    @abstractmethod
    def named(self, arrangement: Integers, objects: Mapping[str, int]) -> Witness:
        """An arrangement under its objects' names, which are given with their numbers."""

    @abstractmethod
    def satisfies(self, witness: Witness, names: Sequence[str], facts: Sequence[Triple]) -> bool:
        """Whether a stored witness arranges just these objects, so that the facts hold."""

    def possible(self, facts: Integers, n: int, claim: Claim | None = None) -> bool:
        return self.witness(facts, n, claim) is not None

    def golds(
        self, networks: Integers, n: int, a: int, b: int, calculus: Calculus, wanted: int = EVERY
    ) -> Booleans:
        """`[network, relation]` for a stack of networks. A fact of negative relation is absent."""
        each = (
            self.solve(facts[facts[:, 1] >= 0], n, a, b, calculus, wanted) for facts in networks
        )
        return members([solution.gold for solution in each], len(calculus.codes))

    def core(self, facts: Integers, n: int, claim: Claim | None = None) -> list[int]:
        """The rows of a minimal set of facts that rule out a claim, which must be impossible.

        With no claim, of facts that contradict each other. A run of facts is dropped if the
        others still do, the last first, and the runs shrink to single facts.
        """
        needed = np.ones(len(facts), np.bool_)
        run = longest_run(len(facts))
        while run:
            for start in reversed(np.flatnonzero(needed[::run]) * run):
                needed[start : start + run] = False
                needed[start : start + run] = self.possible(facts[needed], n, claim)
            run //= 2
        return [int(row) for row in np.flatnonzero(needed)]

    def cores(
        self, facts: Integers, n: int, a: int, b: int, calculus: Calculus, excluded: int
    ) -> dict[int, list[int]]:
        """`core` for each relation of `calculus` among the bits of `excluded`, by its index."""
        return {
            index: self.core(facts, n, (a, self.number[code], b))
            for index, code in enumerate(calculus.codes)
            if excluded >> index & 1
        }

    def fine_gold(
        self, facts: Integers, a: int, b: int, calculus: Calculus, solution: Solution
    ) -> int:
        """Gold on the finest grid, given what `solve` found. With no grid, that is all there is."""
        return solution.gold

    def is_stable(
        self, facts: Integers, a: int, b: int, calculus: Calculus, solution: Solution
    ) -> bool:
        """Whether gold is the same on the finest grid."""
        return self.fine_gold(facts, a, b, calculus, solution) == solution.gold


def members(masks: Sequence[int], size: int) -> Booleans:
    """`[mask, index]` says whether a mask has that bit."""
    length = -(-size // 8)
    packed = np.frombuffer(b"".join(mask.to_bytes(length, "little") for mask in masks), np.uint8)
    bits = np.unpackbits(packed.reshape(-1, length), axis=1, count=size, bitorder="little")
    return bits.view(np.bool_)
