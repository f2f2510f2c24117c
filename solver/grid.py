"""The grid solver, on numbered objects and relations.

`facts` is an int64 array with a row (a, relation, b) for each fact. Objects count from 0, b is
`ROOM_INDEX` for the room, and a differs from b. Nothing here checks that: `networks` does, for
facts that come from users. Every method may raise `SearchLimit`.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache, reduce
from typing import NamedTuple, cast

import numpy as np

from roomspace.calculi.calculus import Calculus, GridCalculus, PlaceCalculus, PointCalculus, Rules
from roomspace.calculi.grid import FINE_SIDE, Booleans, Integers, all_tiles
from roomspace.calculi.registry import BUILT_IN
from roomspace.solver import limits
from roomspace.solver.limits import decided, longest_run
from roomspace.solver.queries import allowed, allowed_each, minimal_cores
from roomspace.solver.tables import build_tables

ROOM_INDEX = -1
EVERY = (1 << 63) - 1
_PLACES = tuple(calculus for calculus in BUILT_IN if isinstance(calculus, PlaceCalculus))
_ANYWHERE = 0  # The number of a relation to the room that always holds.

Disjunction = tuple[tuple[Calculus, int], ...]
Claim = tuple[int, int, int]


class Solution(NamedTuple):
    gold: int  # Bit i is set if the asked calculus's relation i can hold.
    witnesses: Integers  # Row i has each object's tile number, where bit i is set.


class GridSolver:
    """Knows the relations to the room, those of `calculi`, and the given disjunctions."""

    def __init__(
        self,
        calculi: Sequence[PointCalculus],
        side: int,
        rules: Rules = "standard",
        disjunctions: Sequence[Disjunction] = (),
    ) -> None:
        self.calculi, self.side, self.rules = tuple(calculi), side, rules
        options = [((c, i),) for c in (*_PLACES, *calculi) for i in range(len(c.codes))]
        every: list[Disjunction] = list(dict.fromkeys([*options, *disjunctions]))
        places = [(), *(d for d in every if isinstance(d[0][0], PlaceCalculus))]
        pairs = [d for d in every if not isinstance(d[0][0], PlaceCalculus)]
        self.numbers = {d: number for number, d in enumerate(places + pairs)}
        self.number = {c.codes[i]: self.numbers[(c, i),] for ((c, i),) in options}
        self.first = {c.name: self.number[c.codes[0]] for c in (*_PLACES, *calculi)}
        self._chains: dict[tuple[object, ...], int] = {}
        # A plain tuple unpacks faster than a named one.
        self._tables = (*build_tables(side, map(self._extent, places), map(self._extent, pairs)),)

    def _extent(self, options: Disjunction) -> Booleans:
        if not options:
            return np.ones(self.side**2, np.bool_)
        extents = (cast(GridCalculus, c).extent(i, self.side, self.rules) for c, i in options)
        return reduce(np.logical_or, extents)

    def solve(
        self, facts: Integers, n: int, a: int, b: int, calculus: Calculus, wanted: int = EVERY
    ) -> Solution:
        """The relations of `calculus` that can hold from a to b, among the bits of `wanted`."""
        witnesses = np.empty((len(calculus.codes), n), np.int64)
        first = self.first[calculus.name]
        gold = allowed(*self._tables, facts, a, first, b, wanted, 0, 0, limits.MAX_STEPS, witnesses)
        return Solution(decided(gold), witnesses)

    def golds(
        self, networks: Integers, n: int, a: int, b: int, calculus: Calculus, wanted: int = EVERY
    ) -> Integers:
        """Gold for each of a stack of networks. A fact whose relation is negative is absent."""
        if n == 3 and b != ROOM_INDEX and networks.shape[1] == 2:
            known = [self._chain_gold(facts, a, b, calculus) for facts in networks.tolist()]
            return np.array(known, np.int64) & wanted
        tiles, golds = (
            np.empty((len(calculus.codes), n), np.int64),
            np.empty(len(networks), np.int64),
        )
        query = a, self.first[calculus.name], b, wanted
        decided(allowed_each(*self._tables, networks, *query, limits.MAX_STEPS, tiles, golds))
        return golds

    def witness(self, facts: Integers, n: int, claim: Claim | None = None) -> Integers | None:
        """Each object's tile number in a placement where the facts and the claim hold, if any."""
        a, relation, b = claim or (0, _ANYWHERE, ROOM_INDEX)
        tiles = np.empty((1, n), np.int64)
        found = allowed(*self._tables, facts, a, relation, b, 1, 0, 0, limits.MAX_STEPS, tiles)
        return tiles[0] if decided(found) else None

    def possible(self, facts: Integers, n: int, claim: Claim | None = None) -> bool:
        return self.witness(facts, n, claim) is not None

    def core(self, facts: Integers, n: int, claim: Claim | None = None) -> list[int]:
        """The rows of a minimal set of facts that rule out a claim, which must be impossible.

        With no claim, of facts that contradict each other.
        """
        a, relation, b = claim or (0, _ANYWHERE, ROOM_INDEX)
        return self._cores(facts, n, (a, relation, b), 1)[0]

    def cores(
        self, facts: Integers, n: int, a: int, b: int, calculus: Calculus, excluded: int
    ) -> dict[int, list[int]]:
        """`core` for each relation of `calculus` among the bits of `excluded`, by its index."""
        excluded &= (1 << len(calculus.codes)) - 1
        return self._cores(facts, n, (a, self.first[calculus.name], b), excluded)

    def _cores(self, facts: Integers, n: int, first: Claim, excluded: int) -> dict[int, list[int]]:
        size = excluded.bit_length()
        tiles, needed = np.empty((size, n), np.int64), np.ones((size, len(facts)), np.int64)
        effort = longest_run(len(facts)), limits.MAX_STEPS
        decided(minimal_cores(*self._tables, facts, *first, excluded, *effort, tiles, needed))
        return {
            index: [row for row, stays in enumerate(marks) if stays]
            for index, marks in enumerate(needed.tolist())
            if excluded >> index & 1
        }

    def fine_gold(
        self,
        facts: Integers,
        a: int,
        b: int,
        calculus: Calculus,
        solution: Solution,
        wanted: int = EVERY,
    ) -> int:
        """Gold on the finest grid, given what `solve` found on this one."""
        return self._refined(facts, a, b, calculus, solution, wanted, 0)

    def is_stable(
        self, facts: Integers, a: int, b: int, calculus: Calculus, solution: Solution
    ) -> bool:
        """Whether gold is the same on the finest grid. It stops at the first new relation."""
        gold = solution.gold
        return self._refined(facts, a, b, calculus, solution, EVERY, EVERY & ~gold) == gold

    def _refined(
        self,
        facts: Integers,
        a: int,
        b: int,
        calculus: Calculus,
        solution: Solution,
        wanted: int,
        enough: int,
    ) -> int:
        if self.side == FINE_SIDE:
            return solution.gold & wanted
        fine = self._fine
        if solution.witnesses.shape[1] == 3 and b != ROOM_INDEX and len(facts) == 2:
            return fine._chain_gold(facts.tolist(), a, b, calculus) & wanted
        hints = self._fine_tiles.take(solution.witnesses, mode="clip")  # Unused rows hold junk.
        gold = allowed(
            *fine._tables, facts, a, fine.first[calculus.name], b,
            wanted, solution.gold, enough, limits.MAX_STEPS, hints,
        )  # fmt: skip
        return decided(gold)

    def _chain_gold(self, facts: list[list[int]], a: int, b: int, calculus: Calculus) -> int:
        """Gold for two facts on three objects. These are a composition table's few cells, which
        builds ask for again and again, so each is solved once."""
        renamed = {3 - a - b: 2, a: 0, b: 1, ROOM_INDEX: ROOM_INDEX}
        rows = sorted(self._upright(renamed[i], r, renamed[j]) for i, r, j in facts if r >= 0)
        key = calculus, *rows
        if key not in self._chains:
            chain = np.array(rows, np.int64).reshape(-1, 3)
            self._chains[key] = self.solve(chain, 3, 0, 1, calculus).gold
        return self._chains[key]

    def _upright(self, a: int, relation: int, b: int) -> Claim:
        """The same fact with its lower object first, where its relation has a converse."""
        converse = self._converses.get(relation) if a > b else None
        return (a, relation, b) if converse is None else (b, converse, a)

    @cached_property
    def _converses(self) -> dict[int, int]:
        places, supports, *_ = self._tables
        forward = {table.tobytes(): r for r, table in enumerate(supports[::2], len(places))}
        backward = enumerate((table.tobytes() for table in supports[1::2]), len(places))
        return {r: forward[table] for r, table in backward if table in forward}

    @cached_property
    def _fine(self) -> "GridSolver":
        return grid_solver(self.calculi, FINE_SIDE, self.rules)

    @cached_property
    def _fine_tiles(self) -> Integers:
        """For each tile, the fine one at its centre."""
        tiles = (2 * all_tiles(self.side) + 1) * FINE_SIDE // (2 * self.side)
        return tiles[:, 1] * FINE_SIDE + tiles[:, 0]


def grid_solver(calculi: Iterable[Calculus], side: int, rules: Rules = "standard") -> GridSolver:
    """A shared solver for networks of these calculi, the asked one included."""
    points = {calculus for calculus in calculi if isinstance(calculus, PointCalculus)}
    return _shared_solver(tuple(sorted(points, key=lambda c: c.name)), side, rules)


@lru_cache(maxsize=64)
def _shared_solver(calculi: tuple[PointCalculus, ...], side: int, rules: Rules) -> GridSolver:
    return GridSolver(calculi, side, rules)
