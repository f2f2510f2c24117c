"""The balanced protocol: search a room for a network whose answer nothing gives away.

Every candidate has the same shape, so the shape says nothing. A relation is asked about only if
the candidates include a stable Yes and a stable No for it, and a coin picks between the two.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from roomspace.calculi.grid import Booleans, Integers
from roomspace.questions.networks import (
    OBJECT,
    SUBJECT,
    Network,
    Pair,
    Shape,
    chain,
    shuffled,
    spare_pairs,
)
from roomspace.questions.reasoning import Verdict, reasoner_for
from roomspace.questions.settings import Spec
from roomspace.questions.survey import UNSTATED, Survey
from roomspace.questions.weights import Floats, weigh

_CANDIDATES = 32
_ATTEMPTS = 12
_DRAWS = 4
_MIDDLE_IMPORTANCE = 0.25
_DULLNESS = 0.1
_CHOOSINESS = 6.0
_BEARINGS = np.array([(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)])


class Drawn(NamedTuple):
    network: Network
    asked: str
    verdict: Verdict


def draw_balanced(
    survey: Survey, spec: Spec, rng: np.random.Generator, closed: bool = False
) -> Drawn | None:
    """With `closed`, the question's own pair is stated too, and its fact is the asked one."""
    for _ in range(_ATTEMPTS):
        if drawn := _Pool(survey, spec, rng, closed).draw():
            return drawn
    return None


class _Pool:
    """Candidates of one shape, each with its gold."""

    def __init__(self, survey: Survey, spec: Spec, rng: np.random.Generator, closed: bool) -> None:
        self._survey, self._rng, self._must_be_stable = survey, rng, spec.kind.is_classic
        self._reasoner = reasoner_for(spec.kind, spec.side)
        hops = int(rng.integers(2, spec.n))
        tree = _tree(spec.n, hops, rng) if spec.m else []
        pairs = shuffled(tree + _extra_pairs(spec, tree, rng), rng)
        if closed:
            pairs.insert(int(rng.integers(len(pairs) + 1)), (SUBJECT, OBJECT))
        self._shape = Shape(spec, rng.permutation(spec.n).tolist(), pairs)
        self._asked_link = [
            link == (SUBJECT, spec.kind.asked, OBJECT) for link in self._shape.links
        ]
        if spec.kind.of_regions:
            self._casts = _touching_casts(survey, spec, tree, rng)
        else:
            self._casts = _ordered_casts(survey, spec, chain(hops) if spec.m else [], rng)
        self._relations = self._shape.relations(survey, self._casts)
        self._relations[:, self._asked_link] = UNSTATED
        self._golds = self._reasoner.golds(self._shape, self._relations)
        self._offered = self._offered_by_one_sentence() if closed else self._reasoner.offered

    def _offered_by_one_sentence(self) -> Integers:
        """So as never to state "on the same tile, at a far distance"."""
        elsewhere = (self._shape.ends != (SUBJECT, OBJECT)).any(axis=1)
        return self._reasoner.golds(self._shape, np.where(elsewhere, UNSTATED, self._relations))

    def draw(self) -> Drawn | None:
        indices = np.arange(len(self._reasoner.calculus.codes))
        masks = np.array([self._offered & ~self._golds, self._golds])
        sides: Booleans = (masks[..., None] >> indices & 1).astype(np.bool_)
        askable = np.flatnonzero(sides.any(axis=1).all(axis=0))
        if not askable.size:
            return None
        importance = np.where(self._shape.ends.min(axis=1) <= OBJECT, 1, _MIDDLE_IMPORTANCE)
        dullness = _DULLNESS * (self._golds == self._reasoner.offered)
        weights = weigh(
            self._relations, importance / importance.sum(), dullness, sides[..., askable]
        )
        choice = _ranked(np.exp(-_CHOOSINESS * weights.flaws), self._rng)[0]
        answer, other = weights.sides[self._rng.permutation(2), :, choice]
        if self._must_be_stable and not self._drawn(other, askable[choice]):
            return None
        return self._drawn(answer, askable[choice])

    def _drawn(self, weights: Floats, asked: int) -> Drawn | None:
        for candidate in _ranked(weights, self._rng)[:_DRAWS]:
            cast, relations = self._casts[candidate], self._relations[candidate]
            network = self._shape.filled(self._survey, cast, relations)
            verdict = self._reasoner.verdict(network)
            if not (verdict.unstable and self._must_be_stable):
                if any(self._asked_link):
                    relations = np.where(self._asked_link, asked, relations)
                    network = self._shape.filled(self._survey, cast, relations)
                return Drawn(network, self._reasoner.calculus.codes[asked], verdict)
        return None


def _ranked(weights: Floats, rng: np.random.Generator) -> list[int]:
    """The indices that have weight, as if drawn by it one after another."""
    order = np.argsort(-weights / rng.exponential(size=len(weights)), kind="stable")
    return list(order[: np.count_nonzero(weights)].tolist())


def _tree(n: int, hops: int, rng: np.random.Generator) -> list[Pair]:
    """A chain from subject to object, and the other slots hung on it. Parents come first."""
    return [*pairwise(chain(hops)), *((int(rng.integers(s)), s) for s in range(hops + 1, n))]


def _extra_pairs(spec: Spec, tree: list[Pair], rng: np.random.Generator) -> list[Pair]:
    count = spec.m - len(tree)
    return shuffled(spare_pairs(spec.n, tree), rng)[:count] if count else []


def _ordered_casts(
    survey: Survey, spec: Spec, path: list[int], rng: np.random.Generator
) -> Integers:
    """A chain that wanders allows everything, so most are sorted along some bearing."""
    things = survey.subjects(spec.kind)
    casts: Integers = things[rng.random((_CANDIDATES, len(things))).argsort()[:, : spec.n]]
    if path:
        count = 3 * _CANDIDATES // 4
        on_path = casts[:count, path]
        along = survey.centres[on_path] @ _BEARINGS[rng.integers(len(_BEARINGS))]
        casts[:count, path] = np.take_along_axis(on_path, along.argsort(kind="stable"), axis=1)
    return casts


def _touching_casts(
    survey: Survey, spec: Spec, tree: list[Pair], rng: np.random.Generator
) -> Integers:
    """Most regions are apart, which says little, so each step favours the rarer relations."""
    relations = survey.relations(spec.kind.asked, spec.side)[:-1, :-1]
    rarity = 1 / np.bincount(relations.ravel())[relations]
    np.fill_diagonal(rarity, 0)
    casts = np.empty((_CANDIDATES, spec.n), np.int64)
    chances = rng.exponential(size=(spec.n, _CANDIDATES, len(rarity)))
    free, each = np.ones(chances.shape[1:]), np.arange(_CANDIDATES)
    for step, (parent, slot) in enumerate([(None, SUBJECT), *tree]):
        odds = rarity.sum(axis=1) if parent is None else rarity[casts[:, parent]]
        casts[:, slot] = (free * odds / chances[step]).argmax(axis=1)
        free[each, casts[:, slot]] = 0
    return casts
