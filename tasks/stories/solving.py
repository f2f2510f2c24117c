"""Solve a story's network with the solver of its kind: what it allows, and the proof."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from roomspace.calculi.calculus import MAX_RELATIONS, ROOM, GridCalculus, Rules
from roomspace.calculi.grid import Integers, numbered_tile
from roomspace.calculi.rcc8 import RegionCalculus
from roomspace.calculi.wall import WALL
from roomspace.solver.algebraic import algebraic_solver
from roomspace.solver.grid import EVERY, ROOM_INDEX, grid_solver
from roomspace.solver.networks import Placement
from roomspace.tasks.stories.kinds import DISTANCES, StoryKind
from roomspace.tasks.stories.networks import OBJECT, SUBJECT, ConstraintGraph, StoryNetwork, Triple
from roomspace.tasks.stories.relations import UNSTATED

_DETAILS = {code for calculus in (WALL, *DISTANCES) for code in calculus.codes}

Witness = Placement | list[Triple]


class QueryProof(NamedTuple):
    """For each code on offer, how it can hold or the facts that rule it out."""

    witnesses: dict[str, Witness]
    cores: dict[str, tuple[Triple, ...]]


class SolvedQuery(NamedTuple):
    gold: list[str]
    unstable: list[str]
    """The codes that are possible on this grid or on the finest, but not on both."""


class KindSolver(ABC):
    """Answers questions of one kind on one grid. Sets of relations are masks of their indices."""

    def __init__(self, kind: StoryKind, side: int, numbers: dict[str, int]) -> None:
        self.calculus = kind.asked
        self.choices = self.calculus.codes_on(side)
        self.offered = self.mask(self.choices)
        self._numbers = numbers
        # By calculus and index. The last column stays `UNSTATED`, which solvers read as no fact.
        self._numbered = np.full((len(kind.calculi), MAX_RELATIONS + 1), UNSTATED, np.int64)
        for row, calculus in zip(self._numbered, kind.calculi, strict=True):
            row[: len(calculus.codes)] = [numbers[code] for code in calculus.codes]

    def mask(self, codes: Sequence[str]) -> int:
        return sum(1 << index for index, code in enumerate(self.calculus.codes) if code in codes)

    def golds(self, graph: ConstraintGraph, relations: Integers) -> Integers:
        """Gold for each way of filling a graph."""
        return self._golds(self._stack(graph, relations), graph.spec.n, EVERY)

    def is_stable(self, graph: ConstraintGraph, relations: Integers) -> bool:
        """Whether one way of filling a graph has the same gold on the finest grid."""
        return True

    def is_core(self, network: StoryNetwork, core: Sequence[Triple], codes: Sequence[str]) -> bool:
        """Whether these facts rule out each of the codes, and none can be spared for any."""
        stack = np.repeat(self._rows(network, core)[None], len(core) + 1, axis=0)
        dropped = np.arange(len(core))
        stack[dropped + 1, dropped, 1] = UNSTATED
        wanted = self.mask(codes)
        whole, *parts = self._golds(stack, len(network.names), wanted).tolist()
        return not whole and all(part == wanted for part in parts)

    def _stack(self, graph: ConstraintGraph, relations: Integers) -> Integers:
        n = graph.spec.n
        stack = np.empty((*relations.shape, 3), np.int64)
        stack[..., ::2] = np.where(graph.ends == n, self._room(n), graph.ends)
        stack[..., 1] = self._numbered[graph.calculi, relations]
        return stack

    def _rows(self, network: StoryNetwork, facts: Sequence[Triple]) -> Integers:
        slots = {name: slot for slot, name in enumerate(network.slots)}
        slots[ROOM] = self._room(len(slots))
        rows = [(slots[a], self._numbers[code], slots[b]) for a, code, b in facts]
        return np.array(rows, np.int64).reshape(-1, 3)

    @abstractmethod
    def solve(self, network: StoryNetwork) -> SolvedQuery: ...

    @abstractmethod
    def proof(self, network: StoryNetwork) -> QueryProof: ...

    @abstractmethod
    def _room(self, n: int) -> int: ...

    @abstractmethod
    def _golds(self, stack: Integers, n: int, wanted: int) -> Integers: ...


class _GridKindSolver(KindSolver):
    def __init__(self, kind: StoryKind, side: int, rules: Rules) -> None:
        self._solver = grid_solver(kind.calculi, side, rules)
        super().__init__(kind, side, self._solver.number)

    def is_stable(self, graph: ConstraintGraph, relations: Integers) -> bool:
        rows, query = self._stack(graph, relations), (SUBJECT, OBJECT, self.calculus)
        rows = rows[relations != UNSTATED]
        return self._solver.is_stable(rows, *query, self._solver.solve(rows, graph.spec.n, *query))

    def solve(self, network: StoryNetwork) -> SolvedQuery:
        rows, query = self._rows(network, network.facts), (SUBJECT, OBJECT, self.calculus)
        solution = self._solver.solve(rows, len(network.names), *query)
        changed = self._solver.fine_gold(rows, *query, solution) ^ solution.gold
        return SolvedQuery(self.calculus.codes_in(solution.gold), self.calculus.codes_in(changed))

    def proof(self, network: StoryNetwork) -> QueryProof:
        # A core sheds the last facts first, and is plainer without walls and distances.
        facts = sorted(network.facts, key=lambda fact: fact[1] in _DETAILS)
        rows, query = self._rows(network, facts), (SUBJECT, OBJECT, self.calculus)
        slots, codes, side = network.slots, self.calculus.codes, self._solver.side
        gold, tiles = self._solver.solve(rows, len(slots), *query)
        cores = self._solver.cores(rows, len(slots), *query, self.offered & ~gold)
        listed = tiles[:, [slots.index(name) for name in network.names]].tolist()
        return QueryProof(
            {
                code: {n: numbered_tile(t, side) for n, t in zip(network.names, row, strict=True)}
                for index, (code, row) in enumerate(zip(codes, listed, strict=True))
                if gold >> index & 1
            },
            {
                codes[index]: tuple(sorted((facts[f] for f in core), key=network.facts.index))
                for index, core in cores.items()
            },
        )

    def _room(self, n: int) -> int:
        return ROOM_INDEX

    def _golds(self, stack: Integers, n: int, wanted: int) -> Integers:
        return self._solver.golds(stack, n, SUBJECT, OBJECT, self.calculus, wanted)


class _RegionKindSolver(KindSolver):
    """The room is one more region."""

    def __init__(self, kind: StoryKind, calculus: RegionCalculus) -> None:
        self._solver = algebraic_solver(calculus.algebra)
        super().__init__(kind, 0, {code: 1 << i for i, code in enumerate(calculus.codes)})

    def solve(self, network: StoryNetwork) -> SolvedQuery:
        (gold,) = self._golds(self._rows(network, network.facts)[None], len(network.names), EVERY)
        return SolvedQuery(self.calculus.codes_in(gold), [])

    def proof(self, network: StoryNetwork) -> QueryProof:
        rows, names = self._rows(network, network.facts), [*network.slots, ROOM]
        proof, codes = QueryProof({}, {}), self.calculus.codes
        for code in codes:
            claim = SUBJECT, self._numbers[code], OBJECT
            if (found := self._solver.witness(rows, len(names), claim)) is None:
                core = self._solver.core(rows, len(names), claim)
                proof.cores[code] = tuple(network.facts[f] for f in core)
            else:
                table, pairs = found.tolist(), combinations(range(len(names)), 2)
                proof.witnesses[code] = [(names[a], codes[table[a][b]], names[b]) for a, b in pairs]
        return proof

    def _room(self, n: int) -> int:
        return n

    def _golds(self, stack: Integers, n: int, wanted: int) -> Integers:
        return self._solver.golds(stack, n + 1, SUBJECT, OBJECT) & wanted


@lru_cache(maxsize=256)
def solver_for(kind: StoryKind, side: int, rules: Rules = "standard") -> KindSolver:
    if isinstance(kind.asked, RegionCalculus):
        return _RegionKindSolver(kind, kind.asked)
    return _GridKindSolver(kind, side, rules)


@lru_cache(maxsize=256)
def _tightness(kind: StoryKind, side: int, rules: Rules) -> dict[str, float]:
    return {
        code: share
        for calculus in kind.calculi
        if isinstance(calculus, GridCalculus)
        for code, share in zip(calculus.codes, calculus.tightness(side, rules), strict=True)
    }


def tightness(kind: StoryKind, side: int, rules: Rules, facts: Sequence[Triple]) -> float | None:
    """The mean share of placements that a fact forbids. Regions have none."""
    shares = _tightness(kind, side, rules)
    return math.fsum(shares[code] for _, code, _ in facts) / len(facts) if shares else None
