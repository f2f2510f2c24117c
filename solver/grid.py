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
    Core,
    Disjunction,
    Solution,
    Solver,
    cores_in,
)
from roomspace.solver.limits import MASK_BITS, decided, longest_run
from roomspace.solver.queries import decide_tiles
from roomspace.solver.tables import PairTables, build_tables, pair_tables
from roomspace.solver.witnesses import TileWitness, Witness

_FULL_MASK = (1 << MASK_BITS) - 1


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
        self,
        networks: Integers,
        first: Claim,
        wanted: Sequence[int],
        witnesses: Integers,
        hinted: int = 0,
    ) -> list[int]:
        if len(witnesses) > MASK_BITS:
            (a, number, b), later = first, [mask >> MASK_BITS for mask in wanted]
            low = self._decide(networks, first, wanted, witnesses[:MASK_BITS], hinted)
            rest = a, number + MASK_BITS, b
            high = self._decide(networks, rest, later, witnesses[MASK_BITS:], hinted >> MASK_BITS)
            return [x | y << MASK_BITS for x, y in zip(low, high, strict=True)]
        masks, steps = np.array([mask & _FULL_MASK for mask in wanted], np.int64), limits.MAX_STEPS
        hinted &= _FULL_MASK
        decided(decide_tiles(self.tables, networks, first, hinted, 0, steps, masks, witnesses))
        return cast(list[int], masks.tolist())

    def gold_masks(
        self, networks: Integers, n: int, a: int, b: int, calculus: Calculus, wanted: int = EVERY
    ) -> list[int]:
        if n == 3 and b != ROOM_INDEX and networks.shape[1] == 2:
            return [self._chain_gold(f, a, b, calculus) & wanted for f in networks.tolist()]
        return super().gold_masks(networks, n, a, b, calculus, wanted)

    def named(self, arrangement: Integers, objects: Mapping[str, int]) -> Witness:
        tiles, places = arrangement.tolist(), self._places
        return TileWitness({name: places[tiles[i]] for name, i in objects.items()})

    @cached_property
    def _places(self) -> list[tuple[int, int]]:
        return [(column, row) for column, row in all_tiles(self.side).tolist()]

    def satisfies(self, witness: Witness, names: Sequence[str], facts: Sequence[Triple]) -> bool:
        """By the calculi's own tables, with no search."""
        side = self.side
        if not (isinstance(witness, TileWitness) and tuple(witness.tiles) == tuple(names)):
            return False
        if not all(0 <= column < side > row >= 0 for column, row in witness.tiles.values()):
            return False
        at = {name: row * side + column for name, (column, row) in witness.tiles.items()}
        extents = self._extents
        return all(extents[r].item(at[a] if b == ROOM else (at[a], at[b])) for a, r, b in facts)

    @cached_property
    def _extents(self) -> dict[str, Booleans]:
        return {
            code: _extent(((calculus, index),), self.side)
            for calculus in self.calculi
            for index, code in enumerate(calculus.codes)
        }

    def _cores(self, facts: Integers, n: int, first: Claim, excluded: int) -> list[Core]:
        if excluded > _FULL_MASK:
            return super()._cores(facts, n, first, excluded)
        networks = facts[None].repeat(excluded.bit_count(), axis=0)
        masks = np.zeros(len(networks), np.int64)
        tiles = np.empty((excluded.bit_length(), n), np.int64)
        masks[0], effort = excluded, (longest_run(len(facts)), limits.MAX_STEPS)
        decided(decide_tiles(self.tables, networks, first, 0, *effort, masks, tiles))
        return cores_in(networks, [mask for mask in masks.tolist() if mask])

    def fine_gold(
        self,
        facts: Integers,
        a: int,
        b: int,
        calculus: Calculus,
        solution: Solution,
        wanted: int = EVERY,
    ) -> int:
        """Only the relations that are `wanted` are looked for."""
        if self.side == FINE_SIDE:
            return solution.gold
        fine = self.fine
        if solution.witnesses.shape[1] == 3 and b != ROOM_INDEX and len(facts) == 2:
            return fine._chain_gold(facts.tolist(), a, b, calculus)
        hints = self.fine_tiles.take(solution.witnesses, mode="clip")  # Unused rows hold junk.
        first = a, self.number[calculus.codes[0]], b
        networks = np.ascontiguousarray(facts[None])
        return fine._decide(networks, first, [wanted], hints, solution.gold)[0]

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
