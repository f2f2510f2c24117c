"""Gold on the finest grid, which tells whether an answer rests on the counting of tiles."""

import math
from functools import lru_cache
from typing import cast

import numpy as np

from roomspace.calculi.calculus import Calculus
from roomspace.calculi.cardinal import CARDINAL
from roomspace.calculi.domains import TILE
from roomspace.calculi.grid import FINE_SIDE, Integers
from roomspace.solver.grid import GridSolver
from roomspace.solver.interface import Solution, Solver
from roomspace.solver.trees import tree_gold
from roomspace.tasks.stories.networks import OBJECT, SUBJECT, Pair
from roomspace.tasks.stories.search.link_tables import depends_on_offset, link_numbers, link_tables

_FEW_CHAINS = 8192  # So few recur, and are worth remembering.


def fine_gold(solver: Solver, facts: Integers, n: int, asked: Calculus, solution: Solution) -> int:
    """Given what was found on the solver's own grid.

    Places and exact directions are quick to search. Other pairs of tiles are slow to refute, so
    where they form a tree they are composed instead.
    """
    query, places = (SUBJECT, OBJECT, asked), [c for c in solver.calculi if not c.between_objects]
    is_slow = not places and solver.calculi != (CARDINAL,) and 0 < solver.side < FINE_SIDE
    if not (is_slow and all(calculus.domain is TILE for calculus in solver.calculi)):
        return solver.fine_gold(facts, *query, solution)
    fine = cast(GridSolver, solver).fine
    if not (tree := _as_tree(facts.tolist(), n, len(fine.tables[0]))):
        return solver.fine_gold(facts, *query, solution)
    arcs, hops = tree
    if _at_most(fine, asked, arcs[:hops]) == solution.gold:
        return cast(GridSolver, solver).kept_on_fine_grid(facts, *query, solution)
    return _composed(fine, asked, arcs, hops)


def _composed(solver: GridSolver, asked: Calculus, arcs: Integers, hops: int) -> int:
    places, supports, *_ = solver.tables
    first = 2 * (solver.number[asked.codes[0]] - len(places))
    return tree_gold(supports, arcs, hops, first, len(asked.codes))


@lru_cache(maxsize=_FEW_CHAINS)
def _remembered(solver: GridSolver, asked: Calculus, chain: bytes) -> int:
    arcs = np.frombuffer(chain, np.int64).reshape(-1, 3).copy()
    return _composed(solver, asked, arcs, len(arcs))


def _at_most(solver: GridSolver, asked: Calculus, chain: Integers) -> int | None:
    """What the chain alone allows, or a little more, where that is quick to find."""
    calculi = (asked, *(calculus for calculus in solver.calculi if calculus is not asked))
    tables = link_tables(calculi, FINE_SIDE) if all(map(depends_on_offset, calculi)) else None
    if not (tables and tables.start):
        are_few = math.prod(2 * len(c.codes) for c in calculi) ** len(chain) <= _FEW_CHAINS
        return _remembered(solver, asked, chain.tobytes()) if are_few else None
    relations = chain[:, 1:] // 2 + len(solver.tables[0])
    indices = []
    for calculus in calculi:
        index = relations - solver.number[calculus.codes[0]]
        indices.append(np.where(index < len(calculus.codes), index, -1).max(axis=1).clip(-1))
    return tables.gold(link_numbers(calculi, indices) + chain[:, 1] % 2)


def _as_tree(facts: list[list[int]], n: int, places: int) -> tuple[Integers, int] | None:
    """The arcs and hops that `tree_gold` takes, if it can take these facts."""
    stated: dict[Pair, list[int]] = {}
    for a, relation, b in facts:
        stated.setdefault((a, b), []).append(2 * (relation - places))
        stated.setdefault((b, a), []).append(2 * (relation - places) + 1)
    paths = {SUBJECT: [SUBJECT]}
    for here in (reached := [SUBJECT]):
        for a, b in stated:
            if a == here and b not in paths:
                paths[b] = [*paths[a], b]
                reached.append(b)
    if (len(paths), len(stated)) != (n, 2 * n - 2) or max(map(len, stated.values())) > 2:
        return None
    order = list(dict.fromkeys(paths[OBJECT] + reached))
    links = [(paths[b][-2], b) for b in order[1:]]
    arcs = [(order.index(a), stated[a, b][0], stated[a, b][-1]) for a, b in links]
    return np.array(arcs, np.int64), len(paths[OBJECT]) - 1
