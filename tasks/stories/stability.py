"""Gold on the finest grid, which tells whether an answer rests on the counting of tiles."""

import math
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from typing import cast

import numpy as np

from roomspace.calculi.calculus import Calculus
from roomspace.calculi.cardinal import CARDINAL
from roomspace.calculi.domains import TILE
from roomspace.calculi.grid import FINE_SIDE, Integers
from roomspace.solver.grid import GridSolver
from roomspace.solver.interface import Solution, Solver
from roomspace.solver.limits import MASK_BITS
from roomspace.solver.trees import tree_gold
from roomspace.tasks.stories.networks import OBJECT, SUBJECT
from roomspace.tasks.stories.search.link_tables import (
    LinkTables,
    depends_on_offset,
    link_numbers,
    link_tables,
)

_FEW_CHAINS = 8192  # So few recur, and are worth remembering.

TreeArc = tuple[int, int, int]  # As `tree_gold` takes it.


class FineGrid:
    """For one solver's questions in one calculus.

    Places and exact directions are quick to search. Other pairs of tiles are slow to refute, so
    where they form a tree they are composed instead.
    """

    def __init__(self, solver: Solver, asked: Calculus) -> None:
        self._solver, self._asked = solver, asked
        self._calculi = (asked, *(other for other in solver.calculi if other is not asked))
        self._is_slow = (
            all(calculus.domain is TILE and calculus.between_objects for calculus in self._calculi)
            and solver.calculi != (CARDINAL,)
            and solver.side < FINE_SIDE
            and len(asked.codes) <= MASK_BITS
        )
        self._link_count = math.prod(2 * len(calculus.codes) for calculus in self._calculi)
        self._remembered = lru_cache(_FEW_CHAINS)(lambda *chain: self._composed(chain, len(chain)))
        self._link = cache(self._link_number)

    def gold(self, facts: Integers, n: int, solution: Solution) -> int:
        """Given what was found on the solver's own grid."""
        query = SUBJECT, OBJECT, self._asked
        if not (self._is_slow and (tree := _as_tree(facts.tolist(), n))):
            return self._solver.fine_gold(facts, *query, solution)
        arcs, hops = tree
        if self._at_most(arcs[:hops]) == solution.gold:
            return cast(GridSolver, self._solver).fine_gold(facts, *query, solution, solution.gold)
        return self._composed(arcs, hops)

    def _composed(self, arcs: Sequence[TreeArc], hops: int) -> int:
        fine, codes = cast(GridSolver, self._solver).fine, self._asked.codes
        first = _directed(fine.number[codes[0]])
        return tree_gold(fine.tables[1], np.array(arcs, np.int64), hops, first, len(codes))

    def _at_most(self, chain: Sequence[TreeArc]) -> int | None:
        """What the chain alone allows, or a little more, where that is quick to find."""
        if self._atoms:
            return self._atoms.gold(np.array([self._link(*arc[1:]) for arc in chain], np.int64))
        return self._remembered(*chain) if self._link_count ** len(chain) <= _FEW_CHAINS else None

    @cached_property
    def _atoms(self) -> LinkTables | None:
        is_by_offset = all(map(depends_on_offset, self._calculi))
        tables = link_tables(self._calculi, FINE_SIDE) if is_by_offset else None
        return tables if tables and tables.start else None

    def _link_number(self, one: int, other: int) -> int:
        """Of two directed relations. One that runs against the first is left out."""
        indices = []
        for calculus in self._calculi:
            first = _directed(self._solver.number[calculus.codes[0]]) + one % 2
            told = range(first, first + 2 * len(calculus.codes), 2)
            indices.append(next((told.index(r) for r in (one, other) if r in told), -1))
        return int(link_numbers(self._calculi, list(np.array(indices)))) + one % 2


def _directed(number: int) -> int:
    """A relation's row of supports, where the only relation to the room is `ALWAYS`."""
    return 2 * (number - 1)


def _as_tree(facts: list[list[int]], n: int) -> tuple[list[TreeArc], int] | None:
    """The arcs and hops that `tree_gold` takes, if it can take these facts."""
    stated: list[dict[int, list[int]]] = [{} for _ in range(n)]
    for a, relation, b in facts:
        stated[a].setdefault(b, []).append(_directed(relation))
        stated[b].setdefault(a, []).append(_directed(relation) + 1)
    paths = {SUBJECT: [SUBJECT]}
    for here in (reached := [SUBJECT]):
        for there, relations in stated[here].items():
            if len(relations) > 2:
                return None
            if there not in paths:
                paths[there] = [*paths[here], there]
                reached.append(there)
    if (len(paths), sum(map(len, stated))) != (n, 2 * n - 2):
        return None
    order = list(dict.fromkeys(paths[OBJECT] + reached))
    links = [(paths[b][-2], b) for b in order[1:]]
    arcs = [(order.index(a), stated[a][b][0], stated[a][b][-1]) for a, b in links]
    return arcs, len(paths[OBJECT]) - 1
