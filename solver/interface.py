"""What every domain's solver offers, on numbered objects and relations.

`facts` is an int64 array with a row (a, relation, b) for each fact. Objects count from 0 to n − 1,
the room is `ROOM_INDEX`, and a differs from b. Nothing here checks that: `networks` does, for
facts that come from users. A set of a calculus's relations is a mask of their indices, in a Python
integer of any length. Every method that searches may raise `SearchLimit`.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple, Self

import numpy as np

from roomspace.calculi.calculus import Calculus
from roomspace.calculi.grid import Booleans, Integers
from roomspace.solver.facts import Triple
from roomspace.solver.limits import longest_run
from roomspace.solver.witnesses import Witness

ROOM_INDEX = -1
ALWAYS = 0  # The number of a relation that always holds.
EVERY = -1  # The mask of all relations.

Disjunction = tuple[tuple[Calculus, int], ...]  # Relations, by calculus and index. One holds.
Claim = tuple[int, int, int]  # A fact that is asked about.


class Solution(NamedTuple):
    gold: int  # Bit i is set if the asked calculus's relation i can hold.
    witnesses: Integers  # Where bit i is set, entry i is an arrangement that `named` can read.


class Solver(ABC):
    """Knows the relations of `calculi`, and the given disjunctions of them."""

    _no_claim: ClassVar[Claim] = 0, ALWAYS, 0

    def __init__(
        self, calculi: Sequence[Calculus], side: int, disjunctions: Sequence[Disjunction] = ()
    ) -> None:
        self.calculi, self.side, self._disjunctions = tuple(calculi), side, disjunctions
        self.relation = {code: (c, i) for c in calculi for i, code in enumerate(c.codes)}
        """Each code's calculus, and its index there."""
        known = dict.fromkeys([*((option,) for option in self.relation.values()), *disjunctions])
        relations = [(), *sorted(known, key=lambda options: options[0][0].between_objects)]
        self.numbers = {options: number for number, options in enumerate(relations)}
        """What stands in a row of facts for each relation and disjunction. Those to the room come
        first, and a calculus's relations are consecutive."""
        self.number = {code: self.numbers[option,] for code, option in self.relation.items()}
        """The same for single relations, by code."""
        self._prepare(relations)

    def on_side(self, side: int) -> Self:
        """The same relations, under the same numbers, on another grid."""
        return type(self)(self.calculi, side, self._disjunctions)

    @abstractmethod
    def _prepare(self, relations: list[Disjunction]) -> None:
        """Build the tables that the search reads. The first relation, `ALWAYS`, has no options."""

    @abstractmethod
    def _arrangement_shape(self, networks: Integers, n: int, a: int, b: int) -> tuple[int, ...]: ...

    @abstractmethod
    def _decide(
        self, networks: Integers, a: int, first: int, b: int, golds: Booleans, witnesses: Integers
    ) -> None:
        """Of the marks `golds[network, i]`, keep those where relation `first + i` can hold from a
        to b. `witnesses[i]` gets an arrangement, for the last network in which it can."""

    @abstractmethod
    def named(self, arrangement: Integers, objects: Mapping[str, int]) -> Witness:
        """An arrangement under its objects' names, which are given with their numbers."""

    @abstractmethod
    def satisfies(self, witness: Witness, names: Sequence[str], facts: Sequence[Triple]) -> bool:
        """Whether a stored witness arranges just these objects, so that the facts hold."""

    def solve(
        self, facts: Integers, n: int, a: int, b: int, calculus: Calculus, wanted: int = EVERY
    ) -> Solution:
        """The relations of `calculus` that can hold from a to b, among the bits of `wanted`."""
        golds = members([wanted], len(calculus.codes))
        witnesses = self._searched(facts[None], n, (a, self.number[calculus.codes[0]], b), golds)
        return Solution(mask_of(golds[0]), witnesses)

    def golds(
        self, networks: Integers, n: int, a: int, b: int, calculus: Calculus, wanted: int = EVERY
    ) -> Booleans:
        """`[network, relation]` for a stack of networks. A fact of negative relation is absent."""
        golds = members([wanted], len(calculus.codes)).repeat(len(networks), axis=0)
        self._searched(networks, n, (a, self.number[calculus.codes[0]], b), golds)
        return golds

    def witness(self, facts: Integers, n: int, claim: Claim | None = None) -> Integers | None:
        """An arrangement in which the facts and the claim hold, if there is one."""
        golds = np.ones((1, 1), np.bool_)
        witnesses = self._searched(facts[None], n, claim or self._no_claim, golds)
        return witnesses[0] if golds[0, 0] else None

    def possible(self, facts: Integers, n: int, claim: Claim | None = None) -> bool:
        return self.witness(facts, n, claim) is not None

    def _searched(self, networks: Integers, n: int, first: Claim, golds: Booleans) -> Integers:
        shape = self._arrangement_shape(networks, n, first[0], first[2])
        witnesses = np.empty((golds.shape[1], *shape), np.int64)
        self._decide(np.ascontiguousarray(networks), *first, golds, witnesses)
        return witnesses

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
    length, every = -(-size // 8), (1 << size) - 1
    packed = b"".join([(mask & every).to_bytes(length, "little") for mask in masks])
    rows = np.frombuffer(packed, np.uint8).reshape(-1, length)
    return np.unpackbits(rows, axis=1, count=size, bitorder="little").view(np.bool_)


def mask_of(marks: Booleans) -> int:
    return int.from_bytes(np.packbits(marks, bitorder="little").tobytes(), "little")


def count_with_room(networks: Integers, n: int, a: int, b: int) -> int:
    """How many things there are off the grid, where the room is one if it is spoken of."""
    return n + bool(ROOM_INDEX in (a, b) or networks[..., ::2].min(initial=0) == ROOM_INDEX)
