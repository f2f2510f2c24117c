"""The algebraic solver: path consistency with backtracking.

It decides any algebra in which a path-consistent network of base relations has a model, as
RCC-8, Allen's intervals and the cardinal directions do. `facts` is an int64 array with a row
(a, mask, b) for each fact, where the mask's bits are the relations of which one holds.
Every method may raise `SearchLimit`.
"""

from functools import cache

import numpy as np

from roomspace.calculi.algebra import Algebra
from roomspace.calculi.grid import Integers
from roomspace.solver import limits
from roomspace.solver.closure import allowed
from roomspace.solver.grid import Claim
from roomspace.solver.limits import decided, longest_run


class AlgebraicSolver:
    def __init__(self, algebra: Algebra) -> None:
        self.algebra = algebra
        size = len(algebra.codes)
        assert size <= 15, "a set of relations must fit a 16-bit mask"
        members = np.arange(1 << size)[:, None] >> np.arange(size) & 1
        converse = np.bitwise_or.reduce(members << algebra.converse, axis=1)
        composition = np.bitwise_or.reduce(members * algebra.composition[:, None, :], axis=2)
        self._tables = composition, converse, 1 << algebra.identity

    def gold(self, facts: Integers, n: int, a: int, b: int) -> int:
        """The mask of the relations that can hold from a to b."""
        every = (1 << len(self.algebra.codes)) - 1
        return decided(allowed(*self._tables, facts, a, every, b, limits.MAX_STEPS, _scenario(n)))

    def golds(self, networks: Integers, n: int, a: int, b: int) -> Integers:
        """Gold for each of a stack of networks. A mask of −1 says nothing."""
        return np.array([self.gold(facts, n, a, b) for facts in networks], np.int64)

    def witness(self, facts: Integers, n: int, claim: Claim | None = None) -> Integers | None:
        """`[a, b]` is the index of one relation for each pair, such that all hold together."""
        a, mask, b = claim or (0, self._tables[2], 0)
        scenario = _scenario(n)
        found = allowed(*self._tables, facts, a, mask, b, limits.MAX_STEPS, scenario)
        return scenario if decided(found) else None

    def possible(self, facts: Integers, n: int, claim: Claim | None = None) -> bool:
        return self.witness(facts, n, claim) is not None

    def core(self, facts: Integers, n: int, claim: Claim | None = None) -> list[int]:
        """The rows of a minimal set of facts that rule out a claim, which must be impossible."""
        needed = np.ones(len(facts), np.bool_)
        run = longest_run(len(facts))
        while run:
            for start in reversed(np.flatnonzero(needed[::run]) * run):
                needed[start : start + run] = False
                needed[start : start + run] = self.possible(facts[needed], n, claim)
            run //= 2
        return [int(row) for row in np.flatnonzero(needed)]


@cache
def algebraic_solver(algebra: Algebra) -> AlgebraicSolver:
    return AlgebraicSolver(algebra)


def _scenario(n: int) -> Integers:
    return np.empty((n, n), np.int64)
