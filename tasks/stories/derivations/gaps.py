"""Derive how far apart objects must be along each axis.

Facts bound gaps, gaps add up along paths, and a distance or a wall narrows one axis by what is
known of the other. Where that stalls short of a contradiction, a gap is split into two cases.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import permutations
from typing import cast

import numpy as np

from roomspace.calculi.calculus import ROOM, GridCalculus
from roomspace.calculi.grid import all_tiles
from roomspace.calculi.registry import find_relation
from roomspace.solver.facts import Triple
from roomspace.tasks.stories.derivations.steps import Gap, Step

_MAX_CASES = 5  # Splits in one refutation.

# The least gap eastward from b to a and from a to b, and then the same northward.
Box = tuple[int, ...]
_Key = tuple[int, str, str]


@lru_cache(maxsize=256)
def offsets_of(code: str, side: int) -> tuple[tuple[int, int], ...]:
    """How far east and north of b the relation lets a be."""
    calculus, index = find_relation(code)
    tiles, extent = all_tiles(side), cast(GridCalculus, calculus).extent(index, side)
    if extent.ndim == 2:  # From the four corners, every offset is in reach.
        corners = [0, side - 1, -side, -1]
        tiles, extent = tiles[:, None] - tiles[corners], extent[:, corners]
    return tuple((east, north) for east, north in np.unique(tiles[extent], axis=0).tolist())


@lru_cache(maxsize=1 << 14)
def narrowed(code: str, side: int, box: Box) -> Box | None:
    """The smallest box round the relation's offsets within a box, if it has any there."""
    west, east, south, north = box[0], -box[1], box[2], -box[3]
    found = [(x, y) for x, y in offsets_of(code, side) if west <= x <= east and south <= y <= north]
    if not found:
        return None
    xs, ys = zip(*found, strict=True)
    return min(xs), -max(xs), min(ys), -max(ys)


class _Contradiction(Exception):
    def __init__(self, step: Step) -> None:
        self.step = step


class GapBounds:
    """All that some facts give without cases."""

    def __init__(self, facts: Sequence[Triple], side: int) -> None:
        self._facts, self._side = facts, side
        self._names = list(dict.fromkeys([*(name for fact in facts for name in fact[::2]), ROOM]))
        self._best: dict[_Key, Step] = {}
        self._least: dict[_Key, int] = {}
        self.found: list[Step] = []
        """Every bound that was ever the best, in order."""
        for axis in range(2):
            for a, b in permutations(self._names, 2):
                self._least[axis, a, b] = self._free(b)

    def _free(self, b: str) -> int:
        """The least gap from b that the grid allows."""
        return 0 if b == ROOM else 1 - self._side

    def _step(self, key: _Key) -> Step:
        if key not in self._best:
            self._best[key] = Step("grid", Gap(*key, self._least[key]))
        return self._best[key]

    def settle(self, *cases: Step) -> Step | None:
        """Derive until nothing changes. Returns the contradiction, if one is met."""
        try:
            for case in cases:
                self._note(case)
            # What the facts say by themselves comes first, since that takes no premises.
            for fact in self._facts:
                self._apply(fact, alone=True)
            self._add_up()
            count = -1
            while count != (count := len(self.found)):
                for fact in self._facts:
                    before = len(self.found)
                    self._apply(fact, alone=False)
                    if len(self.found) > before:
                        self._add_up()
        except _Contradiction as contradiction:
            return contradiction.step
        return None

    def _note(self, step: Step) -> None:
        axis, a, b, least = cast(Gap, step.conclusion)
        self._best[axis, a, b], self._least[axis, a, b] = step, least
        self.found.append(step)
        if least + self._least[axis, b, a] > 0:
            raise _Contradiction(Step("sum", None, (step, self._step((axis, b, a)))))

    def _add_up(self) -> None:
        least = self._least
        for axis in range(2):
            for via, a, b in permutations(self._names, 3):
                if (total := least[axis, a, via] + least[axis, via, b]) > least[axis, a, b]:
                    parts = self._step((axis, a, via)), self._step((axis, via, b))
                    path = (s for p in parts for s in (p.premises if p.rule == "sum" else [p]))
                    self._note(Step("sum", Gap(axis, a, b, total), tuple(path)))

    def _apply(self, fact: Triple, alone: bool) -> None:
        a, code, b = fact
        keys = [(0, a, b), (0, b, a), (1, a, b), (1, b, a)]
        free = tuple(self._free(key[2]) for key in keys)
        for i, key in enumerate(keys):
            box = free if alone else tuple(self._least[key] for key in keys)
            tight = narrowed(code, self._side, box)
            if tight and tight[i] <= self._least[key]:
                continue
            for j in range(len(keys)):  # Do without each bound that makes no difference.
                looser = (*box[:j], free[j], *box[j + 1 :])
                found = narrowed(code, self._side, looser)
                if found == tight or (found and tight and found[i] == tight[i]):
                    box = looser
            used = (self._step(k) for k, x, y in zip(keys, box, free, strict=True) if x != y)
            step = Step("fact", Gap(*key, tight[i]) if tight else None, tuple(used), fact)
            if not tight:
                raise _Contradiction(step)
            self._note(step)

    def _copy(self) -> "GapBounds":
        copy = GapBounds((), self._side)
        copy._facts, copy._names = self._facts, self._names
        copy._best, copy._least = self._best.copy(), self._least.copy()
        return copy

    def by_cases(self, splits: int = _MAX_CASES) -> Step | None:
        """Cut off the widest range of some gap that leads to a contradiction, and go on."""
        cuts = list(self._cuts()) if splits else []
        if not cuts:
            return None
        _, case, closed = max(cuts, key=lambda cut: (cut[0], -cut[2].size))
        other, rest = Step("case", cast(Gap, case.conclusion).denied()), self._copy()
        if not (also_closed := rest.settle(other) or rest.by_cases(splits - 1)):
            return None
        if other not in also_closed.assumes:
            return also_closed
        return Step("cases", None, (case, other, closed, also_closed))

    def _cuts(self) -> Iterator[tuple[float, Step, Step]]:
        """For each stated gap, the share of its range that one case disposes of, and how."""
        pairs = dict.fromkeys(ends for a, _, b in self._facts for ends in ((a, b), (b, a)))
        for axis, (a, b) in ((axis, pair) for pair in pairs for axis in range(2)):
            low, high, cut = self._least[axis, a, b], -self._least[axis, b, a], None
            for least in range(high, low, -1):
                case = Step("case", Gap(axis, a, b, least))
                if not (closed := self._copy().settle(case)):
                    break
                cut = (high - least + 1) / (high - low), case, closed
            if cut:
                yield cut


def refute_on_grid(facts: Sequence[Triple], side: int) -> Step | None:
    """A contradiction from the facts, unless it would take too many cases.

    The fact that is used first decides much of a proof's length, so each has a turn.
    """
    trials = [GapBounds([*facts[i:], *facts[:i]], side) for i in range(len(facts))]
    if not (first := trials[0].settle()):
        return trials[0].by_cases()
    return min([first, *filter(None, (t.settle() for t in trials[1:]))], key=lambda step: step.size)


def forced_gaps(trials: Sequence[Sequence[Triple]], side: int, a: str, b: str) -> list[Step]:
    """On each axis, the shortest proof that a is beyond b or not short of it, and likewise of b.

    Each trial is some of the story's facts, since fewer facts give plainer proofs.
    """
    best: dict[_Key, tuple[int, int, Step]] = {}
    for facts in trials:
        bounds = GapBounds(facts, side)
        bounds.settle()
        for step in bounds.found:
            axis, first, second, least = cast(Gap, step.conclusion)
            if least >= 0 and {first, second} == {a, b}:
                rank = min(least, 1), -step.size
                if rank > best.get((axis, first, second), (-1, 0))[:2]:
                    best[axis, first, second] = *rank, step
    return [step for _, _, step in best.values()]
