"""The solver for regions: path consistency with backtracking.

It decides any algebra in which a path-consistent network of base relations has a model, as
RCC-8, Allen's intervals and the cardinal directions do. The room is one more region, the last.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import cast

import numpy as np

from roomspace.calculi.algebra import RegionCalculus
from roomspace.calculi.calculus import ROOM
from roomspace.calculi.grid import Booleans, Integers
from roomspace.solver import limits
from roomspace.solver.closure import Bytes, decide_regions
from roomspace.solver.facts import Triple
from roomspace.solver.interface import Disjunction, MarkingSolver, count_with_room
from roomspace.solver.limits import decided
from roomspace.solver.witnesses import RegionWitness, Witness


class AlgebraicSolver(MarkingSolver):
    """An arrangement is `[a, b]`: the index of one relation for each pair."""

    def _prepare(self, relations: list[Disjunction]) -> None:
        (calculus,) = self.calculi
        algebra = self._algebra = cast(RegionCalculus, calculus).algebra
        single = np.eye(len(algebra.codes), dtype=np.bool_)
        sets = [single[[index for _, index in options]].any(axis=0) for options in relations[1:]]
        packed = _packed(np.array([single.any(axis=0), *sets]))
        composition = np.array([_by_byte(implied) for implied in algebra.composition])
        converse, width = _by_byte(single[algebra.converse]), (0,) * packed.shape[1]
        identity = self.numbers[(calculus, algebra.identity),]
        self._tables = composition, converse, packed, identity, width

    def _arrangement_shape(self, networks: Integers, n: int, a: int, b: int) -> tuple[int, ...]:
        return (count_with_room(networks, n, a, b),) * 2

    def _mark(
        self, networks: Integers, a: int, first: int, b: int, golds: Booleans, witnesses: Integers
    ) -> None:
        steps = limits.MAX_STEPS
        decided(decide_regions(*self._tables, networks, a, first, b, steps, golds, witnesses))

    def named(self, arrangement: Integers, objects: Mapping[str, int]) -> Witness:
        names = [*sorted(objects, key=objects.__getitem__), ROOM][: len(arrangement)]
        table, codes = arrangement.tolist(), self._algebra.codes
        pairs = combinations(range(len(names)), 2)
        return RegionWitness(tuple((names[a], codes[table[a][b]], names[b]) for a, b in pairs))

    def satisfies(self, witness: Witness, names: Sequence[str], facts: Sequence[Triple]) -> bool:
        if not isinstance(witness, RegionWitness):
            return False
        numbers = {name: number for number, name in enumerate(sorted((*names, ROOM)))}
        pairs = sorted(tuple(sorted(fact[::2])) for fact in witness.scenario)
        if pairs != list(combinations(numbers, 2)):
            return False
        rows = [(numbers[a], self.number[r], numbers[b]) for a, r, b in (*witness.scenario, *facts)]
        return self.possible(np.array(rows, np.int64), len(numbers))


def _packed(sets: Booleans) -> Bytes:
    return np.packbits(sets, axis=-1, bitorder="little")


def _by_byte(sets: Booleans) -> Bytes:
    """From a set for each relation, `[c, byte]`: the union of those whose bits byte c has."""
    packed = _packed(sets)
    unions = np.zeros((packed.shape[1], 256, packed.shape[1]), np.uint8)
    for relation, members in enumerate(packed):
        c, bit = divmod(relation, 8)
        unions[c, 1 << bit : 2 << bit] = unions[c, : 1 << bit] | members
    return unions
