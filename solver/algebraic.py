"""The solver for regions: path consistency with backtracking.

It decides any algebra in which a path-consistent network of base relations has a model, as
RCC-8, Allen's intervals and the cardinal directions do. The room is one more region, the last.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import cast

import numpy as np

from roomspace.calculi.algebra import RegionCalculus
from roomspace.calculi.calculus import ROOM, Calculus
from roomspace.calculi.grid import Booleans, Integers
from roomspace.solver import limits
from roomspace.solver.closure import allowed
from roomspace.solver.facts import Triple
from roomspace.solver.interface import (
    EVERY,
    ROOM_INDEX,
    Claim,
    Disjunction,
    Solution,
    Solver,
    members,
)
from roomspace.solver.limits import decided
from roomspace.solver.witnesses import RegionWitness, Witness


class AlgebraicSolver(Solver):
    """A relation's number is its mask. An arrangement is `[a, b]`: one relation for each pair."""

    def _prepare(self, relations: list[Disjunction]) -> dict[Disjunction, int]:
        (calculus,) = self.calculi
        algebra = self._algebra = cast(RegionCalculus, calculus).algebra
        size = len(algebra.codes)
        assert size <= 15, "a set of relations must fit a 16-bit mask"
        sets = np.arange(1 << size)[:, None] >> np.arange(size) & 1
        converse = np.bitwise_or.reduce(sets << algebra.converse, axis=1)
        composition = np.bitwise_or.reduce(sets * algebra.composition[:, None, :], axis=2)
        self._tables = composition, converse, 1 << algebra.identity
        return {options: sum(1 << index for _, index in options) for options in relations}

    def solve(
        self, facts: Integers, n: int, a: int, b: int, calculus: Calculus, wanted: int = EVERY
    ) -> Solution:
        size, gold = _regions(facts, n, a, b), 0
        scenarios = np.empty((len(calculus.codes), size, size), np.int64)
        for index, scenario in enumerate(scenarios):
            if wanted >> index & 1:
                gold |= self._allowed(facts, a, 1 << index, b, scenario)
        return Solution(gold, scenarios)

    def golds(
        self, networks: Integers, n: int, a: int, b: int, calculus: Calculus, wanted: int = EVERY
    ) -> Booleans:
        scenario = np.empty((_regions(networks, n, a, b),) * 2, np.int64)
        wanted &= (1 << len(calculus.codes)) - 1
        masks = [self._allowed(facts, a, wanted, b, scenario) for facts in networks]
        return members(masks, len(calculus.codes))

    def witness(self, facts: Integers, n: int, claim: Claim | None = None) -> Integers | None:
        a, mask, b = claim or (0, self._tables[2], 0)
        scenario = np.empty((_regions(facts, n, a, b),) * 2, np.int64)
        return scenario if self._allowed(facts, a, mask, b, scenario) else None

    def _allowed(self, facts: Integers, a: int, wanted: int, b: int, scenario: Integers) -> int:
        a, b = a % len(scenario), b % len(scenario)
        return decided(allowed(*self._tables, facts, a, wanted, b, limits.MAX_STEPS, scenario))

    def named(self, arrangement: Integers, objects: Mapping[str, int]) -> Witness:
        names = [*sorted(objects, key=objects.__getitem__), ROOM][: len(arrangement)]
        table, codes = arrangement.tolist(), self._algebra.codes
        pairs = combinations(range(len(names)), 2)
        return RegionWitness(tuple((names[a], codes[table[a][b]], names[b]) for a, b in pairs))

    def satisfies(self, witness: Witness, names: Sequence[str], facts: Sequence[Triple]) -> bool:
        if not isinstance(witness, RegionWitness):
            return False
        numbers = {name: number for number, name in enumerate(sorted((*names, ROOM)))}
        pairs = sorted(tuple(sorted(fact[::2])) for fact in witness.scenario)
        if pairs != list(combinations(numbers, 2)):
            return False
        rows = [(numbers[a], self.number[r], numbers[b]) for a, r, b in (*witness.scenario, *facts)]
        return self.possible(np.array(rows, np.int64), len(numbers))


def _regions(facts: Integers, n: int, a: int, b: int) -> int:
    """How many there are: the room counts if it is spoken of."""
    return n + bool(ROOM_INDEX in (a, b) or (facts[..., ::2] == ROOM_INDEX).any())
