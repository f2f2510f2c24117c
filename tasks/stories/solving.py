"""Solve a story's network with the solver of its kind: what it allows, and the proof."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from roomspace.calculi.calculus import ROOM
from roomspace.calculi.geometry import UNSTATED
from roomspace.calculi.grid import Booleans, Integers
from roomspace.calculi.registry import CALCULI
from roomspace.calculi.wall import WALL
from roomspace.solver.interface import ROOM_INDEX
from roomspace.solver.registry import domain_solver
from roomspace.solver.witnesses import Witness
from roomspace.tasks.stories.kinds import DISTANCES, StoryKind
from roomspace.tasks.stories.networks import OBJECT, SUBJECT, ConstraintGraph, StoryNetwork, Triple
from roomspace.tasks.stories.stability import fine_gold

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
        self._offered_mask = self._mask(self.choices)
        # By calculus and index. The last column stays `UNSTATED`, which solvers read as no fact.
        width = max(len(calculus.codes) for calculus in kind.calculi) + 1
        self.numbered = np.full((len(kind.calculi), width), UNSTATED, np.int64)
        for row, calculus in zip(self.numbered, kind.calculi, strict=True):
            row[: len(calculus.codes)] = [self.solver.number[code] for code in calculus.codes]

    def golds(self, graph: ConstraintGraph, relations: Integers) -> Booleans:
        """`[network, relation]`, for each way of filling a graph."""
        return self.solver.golds(self._stack(graph, relations), graph.spec.n, *self._query)

    def golds_with(self, network: StoryNetwork, kept: Booleans, codes: Sequence[str]) -> Booleans:
        """`[trial, relation]` among `codes`, with only the facts that are `kept[trial]`."""
        stack = self._rows(network, network.facts)[None].repeat(len(kept), axis=0)
        stack[~kept, 1] = UNSTATED
        return self.solver.golds(stack, len(network.names), *self._query, self._mask(codes))

    def solve(self, network: StoryNetwork) -> SolvedQuery:
        return self._solved(self._rows(network, network.facts), len(network.names))

    def solve_graph(self, graph: ConstraintGraph, relations: Integers) -> SolvedQuery:
        return self._solved(self._stack(graph, relations)[relations != UNSTATED], graph.spec.n)

    def _solved(self, rows: Integers, n: int) -> SolvedQuery:
        solution = self.solver.solve(rows, n, *self._query)
        changed = fine_gold(self.solver, rows, n, self.calculus, solution) ^ solution.gold
        return SolvedQuery(self.calculus.codes_in(solution.gold), self.calculus.codes_in(changed))

    def proof(self, network: StoryNetwork, only: Sequence[str] = ()) -> QueryProof:
        """For every choice, or `only` for some."""
        wanted = self._mask(only) if only else self._offered_mask
        # A core sheds the last facts first, and is plainer without walls and distances.
        facts = sorted(network.facts, key=lambda fact: fact[1] in _DETAILS)
        rows, slots, codes = self._rows(network, facts), network.slots, self.calculus.codes
        gold, arrangements = self.solver.solve(rows, len(slots), *self._query, wanted)
        cores = self.solver.cores(rows, len(slots), *self._query, wanted & ~gold)
        objects = {name: slots.index(name) for name in network.names}
        return QueryProof(
            {
                code: self.solver.named(arrangements[index], objects)
                for index, code in enumerate(codes)
                if gold >> index & 1
            },
            {
                codes[index]: tuple(sorted((facts[f] for f in core), key=network.facts.index))
                for index, core in cores.items()
            },
        )

    def is_core(self, network: StoryNetwork, core: Sequence[Triple], codes: Sequence[str]) -> bool:
        """Whether these facts rule out each of the codes, and none can be spared for any."""
        stack = np.repeat(self._rows(network, core)[None], len(core) + 1, axis=0)
        dropped = np.arange(len(core))
        stack[dropped + 1, dropped, 1] = UNSTATED
        golds = self.solver.golds(stack, len(network.names), *self._query, self._mask(codes))
        return not golds[0].any() and np.count_nonzero(golds) == len(core) * len(codes)

    def _mask(self, codes: Sequence[str]) -> int:
        return sum(1 << index for index, code in enumerate(self.calculus.codes) if code in codes)

    def _stack(self, graph: ConstraintGraph, relations: Integers) -> Integers:
        stack = np.empty((*relations.shape, 3), np.int64)
        stack[..., ::2] = np.where(graph.ends == graph.spec.n, ROOM_INDEX, graph.ends)
        stack[..., 1] = self.numbered[graph.calculi, relations]
        return stack

    def _rows(self, network: StoryNetwork, facts: Sequence[Triple]) -> Integers:
        slots = {name: slot for slot, name in enumerate(network.slots)} | {ROOM: ROOM_INDEX}
        rows = [(slots[a], self.solver.number[code], slots[b]) for a, code, b in facts]
        return np.array(rows, np.int64).reshape(-1, 3)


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
    return math.fsum(shares[code] for _, code, _ in facts) / len(facts) if shares else None
