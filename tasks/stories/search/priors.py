"""Balance across rooms: choose so that each cue goes with Yes as often as with No.

A room often has no good twins, but what it leans towards can be made up for in other rooms. The
weights that do so are fitted by `tools/story_priors.py`, for some kinds at their default sizes.
"""

import math
import zlib
from functools import cache, lru_cache
from pathlib import Path
from typing import get_args

import numpy as np

from roomspace.calculi.grid import Integers
from roomspace.scenes.scene import Placement
from roomspace.tasks.stories.relations import SceneRelations
from roomspace.tasks.stories.search.aims import Aim
from roomspace.tasks.stories.search.compiled.cues import CUES, LACKING, choose_answers
from roomspace.tasks.stories.search.compiled.offers import USELESS, Floats
from roomspace.tasks.stories.search.pool import ChainPool, Offer
from roomspace.tasks.stories.settings import NetworkSpec

PRIORS = Path(__file__).with_name("priors.npz")
UNIT = 1 / 128
"""Weights are stored as whole numbers of these, so that their sums are exact."""

TABLES = PAIRS, PLACES, DISGUISE = range(3)
"""Of a kind's weights. Stories whose No needs the pairs are balanced apart from those whose No
needs the places. The Yes of the latter is also made to look like the No of the former, or a
learner would first tell the two sorts apart."""

_PARENTS = 8
_MANY_RELATIONS = 16
_TEMPERATURE = 0.3
_PLACEMENTS = get_args(Placement)


def priors_name(spec: NetworkSpec) -> str:
    return f"{spec.kind.name} n{spec.n} m{spec.m}"


def priors_for(spec: NetworkSpec) -> Floats | None:
    """`[table, slot]`"""
    return None if spec.hops else _stored().get(priors_name(spec))


@cache
def _stored() -> dict[str, Floats]:
    with np.load(PRIORS) as tables:
        return {name: table * UNIT for name, table in tables.items()}


class PriorPool(ChainPool):
    @staticmethod
    def _noise_for(count: int, rng: np.random.Generator) -> Floats:
        # The least of many costs with this noise is a softmax, so that small changes to the
        # weights, or to the rooms, make small changes to the balance.
        return -rng.gumbel(scale=_TEMPERATURE, size=count)

    def __init__(
        self,
        room: SceneRelations,
        spec: NetworkSpec,
        aim: Aim,
        rng: np.random.Generator,
        priors: Floats,
    ) -> None:
        super().__init__(room, spec, aim, rng)
        self._names = _names_in(room)
        self._weights = priors[PAIRS], priors[PAIRS]
        if aim.needs_places:
            self._weights = priors[PLACES], priors[PLACES] + priors[DISGUISE]
        self.cues = np.empty((self._size, 2, CUES), np.int64)
        """The slots of a chain's best No, and of its best Yes."""
        self._answers = np.full((self._size, 2), -1, np.int64)
        self._totals = np.empty(self._size)

    def candidates(self, turn: int) -> Integers:
        first = self._first_offered
        return first + np.flatnonzero(self._totals[first : self._count] < LACKING)

    def best(self, rows: Integers, turn: int) -> Offer | None:
        # One batch is choice enough where the No does not need the chain, or has many relations.
        is_enough = turn or self.aim.needs_places or len(self._whims) > _MANY_RELATIONS
        if not (rows.size and is_enough):
            return None
        totals = self._totals[rows]
        row = int(rows[totals.argmin()])
        if not self._totals[row] < LACKING:
            return None
        no, yes = self._answers[row].tolist()
        rivals = rows[self._sides[rows, 0, yes] & self._sides[rows, 1, no]]
        return Offer(
            row, yes, no, int(rivals[self._totals[rivals].argmin()]) if rivals.size else row
        )

    def promising(self, hops: int) -> Integers:
        start = self._starts[hops]
        totals = self._totals[start : self._count]
        rows = totals.argsort(kind="stable")[:_PARENTS]
        return start + rows[totals[rows] < USELESS]

    def _weigh(self, start: int, chains: Integers) -> None:
        choose_answers(
            start, chains, self._turned, self._facts, self._steps, self._bearings, self._names,
            self._weights, self._whims, self.aim.limit, self._sides,
            self._lacks, self._marks, self._costs, self._answers, self.cues, self._totals,
        )  # fmt: skip


@lru_cache(maxsize=1)
def _names_in(room: SceneRelations) -> Integers:
    """What each thing's name tells: its category, its rough size, and what it is placed on."""
    return np.array(
        [
            (
                zlib.crc32(thing.category.encode()),
                math.frexp(thing.size_x * thing.size_z)[1] // 2,
                _PLACEMENTS.index(thing.placement),
            )
            for thing in room.scene.objects
        ],
        np.int64,
    )
