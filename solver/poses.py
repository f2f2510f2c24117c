"""The solver for poses: a search over headings, with the solver for tiles beneath it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, reduce
from itertools import product
from typing import cast

import numpy as np

from roomspace.calculi.calculus import ROOM, Calculus, GridCalculus, RelationTable
from roomspace.calculi.domains import POSE
from roomspace.calculi.grid import FINE_SIDE, Booleans, Integers
from roomspace.solver import limits
from roomspace.solver.facts import Triple
from roomspace.solver.interface import (
    ALWAYS,
    ROOM_INDEX,
    Disjunction,
    MarkingSolver,
    Solution,
    Solver,
)
from roomspace.solver.limits import decided
from roomspace.solver.pose_search import NEVER, decide_poses
from roomspace.solver.tables import build_tables, pair_tables
from roomspace.solver.witnesses import PoseWitness, Witness


class PoseSolver(MarkingSolver):
    """An arrangement has a row (tile number, heading) for each object."""

    _no_claim = 0, ALWAYS, ROOM_INDEX

    def _prepare(self, relations: list[Disjunction]) -> None:
        # Many pairs of headings give the same relation between tiles, which is tabulated once.
        side = self.side
        places, pairs = _DistinctExtents(), _DistinctExtents()
        turned = np.full((len(relations), 4, 4), NEVER, np.int64)
        turned[ALWAYS] = places.number(np.ones(side * side, np.bool_))
        between_objects = np.zeros(turned.shape, np.bool_)
        for number, options in enumerate(relations[1:], 1):
            between_objects[number] = is_pair = options[0][0].between_objects
            for headings in product(range(4), repeat=2):
                extent = _extent(options, side, *headings)
                turned[number][headings] = (pairs if is_pair else places).number(extent)
        turned[between_objects & (turned != NEVER)] += len(places.packed)
        between = pair_tables(side, pairs.extents((side * side,) * 2))
        self._tables = (*build_tables(side, places.extents((side * side,)), between),), turned

    def _arrangement_shape(self, networks: Integers, n: int, a: int, b: int) -> tuple[int, ...]:
        return n, 2

    def _mark(
        self, networks: Integers, a: int, first: int, b: int, golds: Booleans, witnesses: Integers
    ) -> None:
        steps = limits.MAX_STEPS
        decided(decide_poses(*self._tables, networks, a, first, b, steps, golds, witnesses))

    def fine_gold(
        self, facts: Integers, a: int, b: int, calculus: Calculus, solution: Solution
    ) -> int:
        return self._fine.solve(facts, solution.witnesses.shape[1], a, b, calculus).gold

    @cached_property
    def _fine(self) -> Solver:
        return self if self.side == FINE_SIDE else self.on_side(FINE_SIDE)

    def named(self, arrangement: Integers, objects: Mapping[str, int]) -> Witness:
        side = self.side
        poses = [(tile % side, tile // side, heading) for tile, heading in arrangement.tolist()]
        return PoseWitness({name: poses[number] for name, number in objects.items()})

    def satisfies(self, witness: Witness, names: Sequence[str], facts: Sequence[Triple]) -> bool:
        """By the calculi's own tables, with no search."""
        side = self.side
        if not (isinstance(witness, PoseWitness) and tuple(witness.poses) == tuple(names)):
            return False
        poses = witness.poses | {ROOM: (0, 0, 0)}
        if not all(0 <= c < side and 0 <= r < side and 0 <= h < 4 for c, r, h in poses.values()):
            return False
        at = {name: row * side + column for name, (column, row, _) in poses.items()}
        for a, code, b in facts:
            calculus, index = self.relation[code]
            table = _tile_table(calculus, side, poses[a][2], poses[b][2])
            if table[(at[a], at[b])[: table.ndim]] != index:
                return False
        return True


class _DistinctExtents:
    """Numbers each different set of tiles, or of pairs of tiles."""

    def __init__(self) -> None:
        self.packed: dict[bytes, int] = {}

    def number(self, extent: Booleans) -> int:
        if not extent.any():
            return NEVER
        return self.packed.setdefault(np.packbits(extent).tobytes(), len(self.packed))

    def extents(self, shape: tuple[int, ...]) -> Iterator[Booleans]:
        for packed in self.packed:
            bits = np.unpackbits(np.frombuffer(packed, np.uint8), count=math.prod(shape))
            yield bits.view(np.bool_).reshape(shape)


def _extent(options: Disjunction, side: int, first: int, second: int) -> Booleans:
    """Where a relation holds, if a and b have these headings."""
    extents = (
        _tile_table(calculus, side, first, second) == index
        if calculus.domain is POSE
        else cast(GridCalculus, calculus).extent(index, side)
        for calculus, index in options
    )
    return cast(Booleans, reduce(np.logical_or, extents))


def _tile_table(calculus: Calculus, side: int, first: int, second: int) -> RelationTable:
    table = cast(GridCalculus, calculus).table(side)
    if calculus.domain is not POSE:
        return table
    return np.asarray(table[first, second] if calculus.between_objects else table[first])
