"""Candidate casts for a shape: `[candidate, slot]` is a thing of the room."""

from collections.abc import Sequence

import numpy as np

from roomspace.calculi.grid import Integers
from roomspace.tasks.stories.networks import SUBJECT, Pair
from roomspace.tasks.stories.settings import Spec
from roomspace.tasks.stories.survey import Survey

_CANDIDATES = 32
_SORTED = 24
_BEARINGS = np.array([(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)])


def ordered_casts(
    survey: Survey, spec: Spec, path: list[int], rng: np.random.Generator
) -> Integers:
    """A chain that wanders allows everything, so most are sorted along some bearing."""
    things = survey.subjects(spec.kind)
    casts: Integers = things[rng.random((_CANDIDATES, len(things))).argsort()[:, : spec.n]]
    if path:
        on_path = casts[:_SORTED, path]
        along = survey.centres[on_path] @ _BEARINGS[rng.integers(len(_BEARINGS))]
        casts[:_SORTED, path] = on_path[np.arange(_SORTED)[:, None], along.argsort(kind="stable")]
    return casts


def touching_casts(
    survey: Survey, spec: Spec, tree: Sequence[Pair], rng: np.random.Generator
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
