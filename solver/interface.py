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
ABSENT = -1  # In the place of a relation, it leaves the fact out.
EVERY = -1  # The mask of all relations.

Disjunction = tuple[tuple[Calculus, int], ...]  # Relations, by calculus and index. One holds.
Claim = tuple[int, int, int]  # A fact that is asked about.


class Solution(NamedTuple):
    gold: int  # Bit i is set if the asked calculus's relation i can hold.
    witnesses: Integers  # Where bit i is set, entry i is an arrangement that `named` can read.


class Core(NamedTuple):
    relations: int  # The mask of those that it rules out.
    rows: list[int]  # Of the facts. None can be spared for any of the relations.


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
        self, networks: Integers, first: Claim, wanted: Sequence[int], witnesses: Integers
    ) -> list[int]:
        """For each network, the bits i of its `wanted` mask for which the claim can hold, if its
        relation is the i-th after that of `first`.

        `witnesses[i]` gets an arrangement, for the last network in which it can.
        """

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
        first, size = (a, self.number[calculus.codes[0]], b), len(calculus.codes)
        (gold,), witnesses = self._searched(facts[None], n, first, size, [wanted])
        return Solution(gold, witnesses)

    def gold_masks(
        self, networks: Integers, n: int, a: int, b: int, calculus: Calculus, wanted: int = EVERY
    ) -> list[int]:
        """The same for each of a stack of networks. A fact of negative relation is absent."""
        first, size = (a, self.number[calculus.codes[0]], b), len(calculus.codes)
        return self._searched(networks, n, first, size, [wanted] * len(networks))[0]

    def golds(
        self, networks: Integers, n: int, a: int, b: int, calculus: Calculus, wanted: int = EVERY
    ) -> Booleans:
        """`gold_masks` as `[network, relation]`."""
        return members(self.gold_masks(networks, n, a, b, calculus, wanted), len(calculus.codes))

    def witness(self, facts: Integers, n: int, claim: Claim | None = None) -> Integers | None:
        """An arrangement in which the facts and the claim hold, if there is one."""
        (gold,), witnesses = self._searched(facts[None], n, claim or self._no_claim, 1, [1])
        return witnesses[0] if gold else None

    def possible(self, facts: Integers, n: int, claim: Claim | None = None) -> bool:
        return self.witness(facts, n, claim) is not None

    def _searched(
        self, networks: Integers, n: int, first: Claim, size: int, wanted: Sequence[int]
    ) -> tuple[list[int], Integers]:
        shape = self._arrangement_shape(networks, n, first[0], first[2])
        witnesses = np.empty((size, *shape), np.int64)
        return self._decide(np.ascontiguousarray(networks), first, wanted, witnesses), witnesses

    def core(self, facts: Integers, n: int, claim: Claim | None = None) -> list[int]:
        """The rows of a minimal set of facts that rule out a claim, which must be impossible.

        With no claim, of facts that contradict each other.
        """
        return self._cores(facts, n, claim or self._no_claim, 1)[0].rows

    def cores(
        self, facts: Integers, n: int, a: int, b: int, calculus: Calculus, excluded: int
    ) -> list[Core]:
        """`core` for each relation of `calculus` among the bits of `excluded`."""
        excluded &= (1 << len(calculus.codes)) - 1
        first = a, self.number[calculus.codes[0]], b
        return self._cores(facts, n, first, excluded) if excluded else []

    def _cores(self, facts: Integers, n: int, first: Claim, excluded: int) -> list[Core]:
        """A run of facts is dropped if the others still rule a relation out, the last run first,
        and the runs shrink to single facts. Relations go together while they drop the same."""
        size, run = excluded.bit_length(), longest_run(len(facts))
        networks, masks = facts[None].repeat(excluded.bit_count(), axis=0), [excluded]
        while run:
            for start in reversed(range(0, len(facts), run)):
                trials = networks[: len(masks)].copy()
                trials[:, start : start + run, 1] = ABSENT
                for k, found in enumerate(self._searched(trials, n, first, size, masks)[0]):
                    if found and found != masks[k]:
                        networks[len(masks)] = networks[k]
                        masks.append(found)
                    if found != masks[k]:
                        networks[k], masks[k] = trials[k], masks[k] & ~found
            run //= 2
        return cores_in(networks, masks)

    def fine_gold(
        self, facts: Integers, a: int, b: int, calculus: Calculus, solution: Solution
    ) -> int:
        """Gold on the finest grid, given what `solve` found. With no grid, that is all there is."""
        return solution.gold


class MarkingSolver(Solver):
    """Its compiled search takes relations as rows of marks, so there may be any number."""

    @abstractmethod
    def _mark(
        self, networks: Integers, a: int, first: int, b: int, golds: Booleans, witnesses: Integers
    ) -> None:
        """As `_decide`, by clearing marks in `golds[network, i]`."""

    def _decide(
        self, networks: Integers, first: Claim, wanted: Sequence[int], witnesses: Integers
    ) -> list[int]:
        golds = members(wanted, len(witnesses))
        self._mark(networks, *first, golds, witnesses)
        packed = np.packbits(golds, axis=1, bitorder="little").tolist()
        return [int.from_bytes(row, "little") for row in packed]


def cores_in(networks: Integers, masks: Sequence[int]) -> list[Core]:
    """The facts that are left in each network that has a mask."""
    return [
        Core(mask, [row for row, relation in enumerate(relations) if relation != ABSENT])
        for mask, relations in zip(masks, networks[: len(masks), :, 1].tolist(), strict=True)
    ]


def members(masks: Sequence[int], size: int) -> Booleans:
    """`[mask, index]` says whether a mask has that bit."""
    length, every = -(-size // 8), (1 << size) - 1
    packed = b"".join([(mask & every).to_bytes(length, "little") for mask in masks])
    rows = np.ndarray((len(masks), length), np.uint8, packed)
    return np.unpackbits(rows, axis=1, count=size, bitorder="little").view(np.bool_)


def count_with_room(networks: Integers, n: int, a: int, b: int) -> int:
    """How many things there are off the grid, where the room is one if it is spoken of."""
    return n + bool(ROOM_INDEX in (a, b) or networks[..., ::2].min(initial=0) == ROOM_INDEX)
