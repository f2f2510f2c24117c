"""Balance within a room: find two chains that give two relations opposite answers.

A coin picks one of these twins, so neither a story nor a relation says anything alone. It needs
nothing fitted, and so serves every kind and size.
"""

import numpy as np

from roomspace.calculi.grid import Integers
from roomspace.tasks.stories.relations import SceneRelations
from roomspace.tasks.stories.search.aims import Aim
from roomspace.tasks.stories.search.compiled import twin_costs
from roomspace.tasks.stories.search.compiled.offers import GUESSES, Floats
from roomspace.tasks.stories.search.guesses import guess_weights
from roomspace.tasks.stories.search.pool import ChainPool, Offer
from roomspace.tasks.stories.settings import NetworkSpec

_GOOD_ENOUGH = 0.8  # The cost at which the first round ends the search.
_PATIENCE = 0.4  # How much more each later round accepts.
_SHORTLISTED = 36  # About this many chains are paired in the first round, and more in each later.
_NOISE = 0.18
_MARGIN = 4.0  # A chain that costs this much more than the best is passed over.


class TwinPool(ChainPool):
    @staticmethod
    def _noise_for(count: int, rng: np.random.Generator) -> Floats:
        return _NOISE * rng.random(count)

    def __init__(
        self, room: SceneRelations, spec: NetworkSpec, aim: Aim, rng: np.random.Generator
    ) -> None:
        super().__init__(room, spec, aim, rng)
        size, codes = self._size, len(self._whims)
        # Tossed once, so that no twin gains from being the easier to confirm.
        self._takes_second = rng.random() < 0.5
        self._weights = guess_weights(spec.kind)
        self._bags, self._rows = np.empty((2, size), np.int64)
        self._errors = np.empty((size, codes, GUESSES))
        self._promise = np.empty((size, 2, codes))
        """What the story costs with the best use of each relation, as a No and as a Yes."""

    def candidates(self, turn: int) -> Integers:
        return self._shortlist(self._first_offered, _SHORTLISTED * (turn + 1))

    def best(self, rows: Integers, turn: int) -> Offer | None:
        limit = _GOOD_ENOUGH + turn * _PATIENCE if turn < self.aim.rounds - 1 else self.aim.limit
        best = np.empty(4, np.int64)
        if not twin_costs.best_twins(
            rows, self._hops, self._sides, self._lacks, self._errors, self._bags, self._costs,
            self._weights, self._whims, limit, best,
        ):  # fmt: skip
            return None
        row, twin, yes, no = best.tolist()
        is_second = self._takes_second and row != twin
        return Offer(twin, no, yes, row) if is_second else Offer(row, yes, no, twin)

    def promising(self, hops: int) -> Integers:
        return self._shortlist(self._starts[hops], _SHORTLISTED)

    def _shortlist(self, start: int, about: int) -> Integers:
        each = about // (2 * len(self._whims)) + 1
        count = twin_costs.shortlist(self._promise[start : self._count], each, _MARGIN, self._rows)
        return start + self._rows[:count]

    def _weigh(self, start: int, chains: Integers) -> None:
        twin_costs.rate(
            start, chains, self._turned, self._facts, self._codes, self._steps, self._bearings,
            self._weights, self._sides, self._lacks, self._costs, self._errors, self._bags,
            self._promise,
        )  # fmt: skip
