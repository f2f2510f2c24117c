"""The solver for boxes, which is exact over the real line. The room is one more box, the last."""

from collections.abc import Mapping, Sequence
from functools import reduce
from typing import cast

import numpy as np

from roomspace.calculi.boxes import BoxCalculus
from roomspace.calculi.grid import Booleans, Integers
from roomspace.solver import limits
from roomspace.solver.box_search import decide_boxes
from roomspace.solver.convex import FREE, convex_parts
from roomspace.solver.facts import Triple
from roomspace.solver.interface import Disjunction, MarkingSolver, count_with_room
from roomspace.solver.limits import decided
from roomspace.solver.witnesses import BoxWitness, Witness


class BoxSolver(MarkingSolver):
    """An arrangement is `[box, axis, end]`, in whole numbers."""

    def _prepare(self, relations: list[Disjunction]) -> None:
        always = np.full((1, 3, 2, 2, 2), FREE, np.int64)
        parts = [always, *(convex_parts(_extent(options)) for options in relations[1:])]
        self._tables = np.concatenate(parts), np.cumsum([0, *map(len, parts)], dtype=np.int64)

    def _arrangement_shape(self, networks: Integers, n: int, a: int, b: int) -> tuple[int, ...]:
        return count_with_room(networks, n, a, b), 3, 2

    def _mark(
        self, networks: Integers, a: int, first: int, b: int, golds: Booleans, witnesses: Integers
    ) -> None:
        steps = limits.MAX_STEPS
        decided(decide_boxes(*self._tables, networks, a, first, b, steps, golds, witnesses))

    def named(self, arrangement: Integers, objects: Mapping[str, int]) -> Witness:
        """The ends on each axis are renumbered from 0, with no gaps."""
        axes = []
        for extents in arrangement.transpose(1, 0, 2).tolist():
            rank = {end: i for i, end in enumerate(sorted({e for ends in extents for e in ends}))}
            axes.append([(rank[low], rank[high]) for low, high in extents])
        x, y, z = axes
        return BoxWitness({name: (x[i], y[i], z[i]) for name, i in objects.items()})

    def satisfies(self, witness: Witness, names: Sequence[str], facts: Sequence[Triple]) -> bool:
        """By the calculi's own functions, with no search."""
        if not (isinstance(witness, BoxWitness) and tuple(witness.boxes) == tuple(names)):
            return False
        boxes = {name: np.array([box], np.float64) for name, box in witness.boxes.items()}
        if not all((box[..., 0] < box[..., 1]).all() for box in boxes.values()):
            return False
        for a, code, b in facts:
            calculus, index = self.relation[code]
            if cast(BoxCalculus, calculus).relate(boxes[a], boxes[b])[0] != index:
                return False
        return True


def _extent(options: Disjunction) -> Booleans:
    extents = (cast(BoxCalculus, calculus).table == index for calculus, index in options)
    return cast(Booleans, reduce(np.logical_or, extents))
