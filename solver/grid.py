"""The solver for tiles: bounds along each axis, then arc consistency with backtracking."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache, reduce
from typing import cast

import numpy as np

from roomspace.calculi.calculus import ROOM, Calculus, GridCalculus
from roomspace.calculi.grid import FINE_SIDE, Booleans, Integers, all_tiles
from roomspace.solver import limits
from roomspace.solver.facts import Triple
from roomspace.solver.interface import (
    ALWAYS,
    EVERY,
    ROOM_INDEX,
    Claim,
    Disjunction,
    Solution,
    Solver,
    mask_of,
    members,
)
from roomspace.solver.limits import decided, longest_run
from roomspace.solver.queries import allowed, allowed_each, minimal_cores
from roomspace.solver.tables import PairTables, build_tables, pair_tables
from roomspace.solver.witnesses import TileWitness, Witness

_RUN = 62  # Compiled code takes this many relations at once, as the bits of a signed number.
_ONE_RUN = (1 << _RUN) - 1


class GridSolver(Solver):
    """An arrangement has each object's tile number."""

    _no_claim = 0, ALWAYS, ROOM_INDEX

    def _prepare(self, relations: list[Disjunction]) -> None:
        pairs = tuple(options for options in relations[1:] if options[0][0].between_objects)
        is_shared = all(len(options) == 1 for options in pairs)
        between = (_shared_pair_tables if is_shared else _pair_tables)(pairs, self.side)
        places = (_extent(o, self.side) for o in relations[: len(relations) - len(pairs)])
        # A plain tuple unpacks faster than a named one.
        self.tables = (*build_tables(self.side, places, between),)
        self._chains: dict[tuple[object, ...], int] = {}

    def _arrangement_shape(self, networks: Integers, n: int, a: int, b: int) -> tuple[int, ...]:
        return (n,)

    def _decide(
        self, networks: Integers, a: int, first: int, b: int, golds: Booleans, witnesses: Integers
    ) -> None:
        masks = np.empty(len(networks), np.int64)
        for start in range(0, len(witnesses), _RUN):
            marks, tiles = golds[:, start : start + _RUN], witnesses[start : start + _RUN]
            query = a, first + start, b, mask_of(np.asarray(marks.any(axis=0)))
            decided(allowed_each(*self.tables, networks, *query, limits.MAX_STEPS, tiles, masks))
            marks &= masks[:, None] >> np.arange(len(tiles)) & 1 == 1

    def solve(
        self, facts: Integers, n: int, a: int, b: int, calculus: Calculus, wanted: int = EVERY
    ) -> Solution:
        witnesses = np.empty((len(calculus.codes), n), np.int64)
        first = a, self.number[calculus.codes[0]], b
        return Solution(self._allowed(facts, first, wanted, 0, 0, witnesses), witnesses)

    def golds(
        self, networks: Integers, n: int, a: int, b: int, calculus: Calculus, wanted: int = EVERY
    ) -> Booleans:
        if n == 3 and b != ROOM_INDEX and networks.shape[1] == 2:
            known = [self._chain_gold(f, a, b, calculus) & wanted for f in networks.tolist()]
            return members(known, len(calculus.codes))
        return super().golds(networks, n, a, b, calculus, wanted)

    def witness(self, facts: Integers, n: int, claim: Claim | None = None) -> Integers | None:
        tiles = np.empty((1, n), np.int64)
        return tiles[0] if self._allowed(facts, claim or self._no_claim, 1, 0, 0, tiles) else None

    def _allowed(
        self, facts: Integers, first: Claim, wanted: int, hinted: int, enough: int, tiles: Integers
    ) -> int:
        """`allowed`, for any number of relations."""
        (a, number, b), gold = first, 0
        for start in range(0, len(tiles), _RUN):
            gold |= decided(allowed(
                *self.tables, facts, a, number + start, b,
                wanted >> start & _ONE_RUN, hinted >> start & _ONE_RUN, enough >> start & _ONE_RUN,
                limits.MAX_STEPS, tiles[start : start + _RUN],
            )) << start  # fmt: skip
        return gold

    def named(self, arrangement: Integers, objects: Mapping[str, int]) -> Witness:
        tiles, side = arrangement.tolist(), self.side
        return TileWitness({name: divmod(tiles[i], side)[::-1] for name, i in objects.items()})

    def satisfies(self, witness: Witness, names: Sequence[str], facts: Sequence[Triple]) -> bool:
        """By the calculi's own tables, with no search."""
        side = self.side
        if not (isinstance(witness, TileWitness) and tuple(witness.tiles) == tuple(names)):
            return False
        if not all(0 <= column < side > row >= 0 for column, row in witness.tiles.values()):
            return False
        at = {name: row * side + column for name, (column, row) in witness.tiles.items()}
        return all(self._extents[r][at[a] if b == ROOM else (at[a], at[b])] for a, r, b in facts)

    @cached_property
    def _extents(self) -> dict[str, Booleans]:
        return {
            code: _extent(((calculus, index),), self.side)
            for calculus in self.calculi
            for index, code in enumerate(calculus.codes)
        }

    def core(self, facts: Integers, n: int, claim: Claim | None = None) -> list[int]:
        return self._cores(facts, n, claim or self._no_claim, 1)[0]

    def cores(
        self, facts: Integers, n: int, a: int, b: int, calculus: Calculus, excluded: int
    ) -> dict[int, list[int]]:
        excluded &= (1 << len(calculus.codes)) - 1
        return self._cores(facts, n, (a, self.number[calculus.codes[0]], b), excluded)

    def _cores(self, facts: Integers, n: int, first: Claim, excluded: int) -> dict[int, list[int]]:
        (a, number, b), size = first, excluded.bit_length()
        tiles, needed = np.empty((size, n), np.int64), np.ones((size, len(facts)), np.int64)
        effort = longest_run(len(facts)), limits.MAX_STEPS
        for start in range(0, size, _RUN):
            query = a, number + start, b, excluded >> start & _ONE_RUN
            run = slice(start, start + _RUN)
            decided(minimal_cores(*self.tables, facts, *query, *effort, tiles[run], needed[run]))
        return {
            index: [row for row, stays in enumerate(marks) if stays]
            for index, marks in enumerate(needed.tolist())
            if excluded >> index & 1
        }

    def fine_gold(
        self, facts: Integers, a: int, b: int, calculus: Calculus, solution: Solution
    ) -> int:
        return self._refined(facts, a, b, calculus, solution, 0)

    def is_stable(
        self, facts: Integers, a: int, b: int, calculus: Calculus, solution: Solution
    ) -> bool:
        """It stops at the first new relation."""
        return self._refined(facts, a, b, calculus, solution, ~solution.gold) == solution.gold

    def kept_on_fine_grid(
        self, facts: Integers, a: int, b: int, calculus: Calculus, solution: Solution
    ) -> int:
        """Gold on the finest grid, where it is known to gain nothing there."""
        return self._refined(facts, a, b, calculus, solution, 0, solution.gold)

    def _refined(
        self,
        facts: Integers,
        a: int,
        b: int,
        calculus: Calculus,
        solution: Solution,
        enough: int,
        wanted: int = EVERY,
    ) -> int:
        if self.side == FINE_SIDE:
            return solution.gold
        fine = self.fine
        if solution.witnesses.shape[1] == 3 and b != ROOM_INDEX and len(facts) == 2:
            return fine._chain_gold(facts.tolist(), a, b, calculus)
        hints = self.fine_tiles.take(solution.witnesses, mode="clip")  # Unused rows hold junk.
        first = a, self.number[calculus.codes[0]], b
        return fine._allowed(facts, first, wanted, solution.gold, enough, hints)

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
        places, supports, *_ = self.tables
        forward = {table.tobytes(): r for r, table in enumerate(supports[::2], len(places))}
        backward = enumerate((table.tobytes() for table in supports[1::2]), len(places))
        return {r: forward[table] for r, table in backward if table in forward}

    @cached_property
    def fine(self) -> "GridSolver":
        return self.on_side(FINE_SIDE)

    @cached_property
    def fine_tiles(self) -> Integers:
        """For each tile, the fine one at its centre."""
        tiles = (2 * all_tiles(self.side) + 1) * FINE_SIDE // (2 * self.side)
        return tiles[:, 1] * FINE_SIDE + tiles[:, 0]


def _extent(options: Disjunction, side: int) -> Booleans:
    if not options:
        return np.ones(side * side, np.bool_)
    return reduce(np.logical_or, (cast(GridCalculus, c).extent(i, side) for c, i in options))


def _pair_tables(pairs: tuple[Disjunction, ...], side: int) -> PairTables:
    return pair_tables(side, (_extent(options, side) for options in pairs))


# These are large, and the same whatever relations to the room a solver also knows.
_shared_pair_tables = lru_cache(maxsize=64)(_pair_tables)
