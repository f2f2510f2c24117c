"""Solve a story's network with the solver of its kind: what it allows, and the proof."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from roomspace.calculi.calculus import ROOM
from roomspace.calculi.geometry import UNSTATED
from roomspace.calculi.grid import Booleans, Integers
from roomspace.calculi.registry import CALCULI
from roomspace.calculi.wall import WALL
from roomspace.solver.interface import ABSENT, ROOM_INDEX, Solution, members
from roomspace.solver.registry import domain_solver
from roomspace.solver.witnesses import Witness
from roomspace.tasks.stories.kinds import DISTANCES, StoryKind
from roomspace.tasks.stories.networks import OBJECT, SUBJECT, ConstraintGraph, StoryNetwork, Triple
from roomspace.tasks.stories.stability import FineGrid

_DETAILS = {code for name in (WALL.name, *DISTANCES) for code in CALCULI[name].codes}


class QueryProof(NamedTuple):
    """For each code on offer, how it can hold or the facts that rule it out."""

    witnesses: dict[str, Witness]
    cores: dict[str, tuple[Triple, ...]]


class SolvedQuery(NamedTuple):
    gold: list[str]
    unstable: list[str]
    """The codes that are possible on this grid or on the finest, but not on both."""


class KindSolver:
    """Answers questions of one kind on one grid."""

    def __init__(self, kind: StoryKind, side: int) -> None:
        self.calculus = kind.asked
        self.choices = self.calculus.codes_on(side)
        self.offered: Booleans = np.isin(self.calculus.codes, self.choices)
        self.solver = domain_solver(kind.calculi, side)
        self.satisfies = self.solver.satisfies
        self._query = SUBJECT, OBJECT, self.calculus
        self.bits = {code: 1 << index for index, code in enumerate(self.calculus.codes)}
        self.offered_mask = self.mask(self.choices)
        self._fine_grid = FineGrid(self.solver, self.calculus)
        # By calculus and index. The last column stays `UNSTATED`, which solvers read as no fact.
        width = max(len(calculus.codes) for calculus in kind.calculi) + 1
        self.numbered = np.full((len(kind.calculi), width), UNSTATED, np.int64)
        for row, calculus in zip(self.numbered, kind.calculi, strict=True):
            row[: len(calculus.codes)] = [self.solver.number[code] for code in calculus.codes]

    def golds(self, graph: ConstraintGraph, relations: Integers) -> Booleans:
        """`[network, relation]`, for each way of filling a graph."""
        return self.solver.golds(self._stack(graph, relations), graph.spec.n, *self._query)

    def allowed(self, rows: Integers, n: int) -> list[str]:
        """The choices that these facts allow, with no look at the finest grid."""
        gold = self.solver.solve(rows, n, *self._query, self.offered_mask).gold
        return self.calculus.codes_in(gold)

    def golds_without(
        self, rows: Integers, n: int, dropped: Sequence[int], wanted: int
    ) -> list[int]:
        """For each mask of rows to drop, the mask of `wanted` relations that the rest allow."""
        stack = rows[None].repeat(len(dropped), axis=0)
        np.putmask(stack[..., 1], _marks(tuple(dropped), len(rows)), ABSENT)
        return self.solver.gold_masks(stack, n, *self._query, wanted)

    def solve(self, network: StoryNetwork) -> SolvedQuery:
        rows, n = self.rows(network, network.facts), len(network.names)
        return self.refined(rows, n, self.solution(rows, n))

    def graph_rows(self, graph: ConstraintGraph, relations: Integers) -> Integers:
        """The facts of a filled graph, as the solver takes them."""
        codes, n = self.solver.number, graph.spec.n
        cells = [
            cell
            for (a, calculus, b), index in zip(graph.links, relations.tolist(), strict=True)
            if index != UNSTATED
            for cell in (a, codes[calculus.codes[index]], ROOM_INDEX if b == n else b)
        ]
        return np.array(cells, np.int64).reshape(-1, 3)

    def solution(self, rows: Integers, n: int) -> Solution:
        """On the story's own grid alone."""
        return self.solver.solve(rows, n, *self._query)

    def refined(self, rows: Integers, n: int, solution: Solution) -> SolvedQuery:
        """With what the finest grid would change."""
        codes_in = self.calculus.codes_in
        changed = self._fine_grid.gold(rows, n, solution) ^ solution.gold
        return SolvedQuery(codes_in(solution.gold), codes_in(changed) if changed else [])

    def proof(self, network: StoryNetwork, only: Sequence[str] = ()) -> QueryProof:
        """For every choice, or `only` for some."""
        wanted = self.mask(only) if only else self.offered_mask
        # A core sheds the last facts first, and is plainer without walls and distances.
        facts, slots = network.facts, network.slots
        order = sorted(range(len(facts)), key=lambda f: facts[f][1] in _DETAILS)
        rows = self.rows(network, [facts[f] for f in order])
        gold, arrangements = self.solver.solve(rows, len(slots), *self._query, wanted)
        cores = [
            (relations, tuple([facts[f] for f in sorted([order[row] for row in core])]))
            for relations, core in self.solver.cores(rows, len(slots), *self._query, wanted & ~gold)
        ]
        objects, named = {name: slots[name] for name in network.names}, self.solver.named
        bits = self.bits.items()
        return QueryProof(
            {c: named(arrangements[i], objects) for i, (c, bit) in enumerate(bits) if gold & bit},
            {code: core for code, bit in bits for relations, core in cores if relations & bit},
        )

    def is_core(self, network: StoryNetwork, core: Sequence[Triple], codes: Sequence[str]) -> bool:
        """Whether these facts rule out each of the codes, and none can be spared for any."""
        rows, wanted = self.rows(network, core), self.mask(codes)
        dropped = [0, *(1 << row for row in range(len(core)))]
        golds = self.golds_without(rows, len(network.names), dropped, wanted)
        return golds == [0, *[wanted] * len(core)]

    def mask(self, codes: Iterable[str]) -> int:
        return sum({self.bits[code] for code in codes})

    def rows(self, network: StoryNetwork, facts: Sequence[Triple]) -> Integers:
        """Facts about a network's objects, as the solver takes them."""
        slots, number = network.slots | {ROOM: ROOM_INDEX}, self.solver.number
        cells = [cell for a, code, b in facts for cell in (slots[a], number[code], slots[b])]
        return np.array(cells, np.int64).reshape(-1, 3)

    def _stack(self, graph: ConstraintGraph, relations: Integers) -> Integers:
        stack = np.empty((*relations.shape, 3), np.int64)
        stack[..., ::2] = np.where(graph.ends == graph.spec.n, ROOM_INDEX, graph.ends)
        stack[..., 1] = self.numbered[graph.calculi, relations]
        return stack


_marks = lru_cache(maxsize=512)(members)  # Stories of one kind mostly drop the same rows.
solver_for = lru_cache(maxsize=256)(KindSolver)


@lru_cache(maxsize=256)
def _tightness(kind: StoryKind, side: int) -> dict[str, float]:
    return {
        code: share
        for calculus in kind.calculi
        for code, share in zip(calculus.codes, calculus.tightness(side) or (), strict=False)
    }


def tightness(kind: StoryKind, side: int, facts: Sequence[Triple]) -> float | None:
    """The mean share of placements that a fact forbids. None where there is no grid."""
    shares = _tightness(kind, side)
    return math.fsum([shares[code] for _, code, _ in facts]) / len(facts) if shares else None
