"""Candidate assignments of a room's objects to a graph's slots, as `[candidate, slot]`."""

from collections.abc import Sequence

import numpy as np

from roomspace.calculi.grid import Integers
from roomspace.tasks.stories.networks import SUBJECT, Pair
from roomspace.tasks.stories.relations import SceneRelations
from roomspace.tasks.stories.settings import NetworkSpec

_CANDIDATES = 32
_SORTED = 24
_BEARINGS = np.array([(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)])


def ordered_assignments(
    scene_relations: SceneRelations, spec: NetworkSpec, path: list[int], rng: np.random.Generator
) -> Integers:
    """A chain that wanders allows everything, so most are sorted along some bearing."""
    things = scene_relations.subjects(spec.kind)
    assignments: Integers = things[rng.random((_CANDIDATES, len(things))).argsort()[:, : spec.n]]
    if path:
        on_path = assignments[:_SORTED, path]
        along = scene_relations.centres[on_path] @ _BEARINGS[rng.integers(len(_BEARINGS))]
        assignments[:_SORTED, path] = on_path[
            np.arange(_SORTED)[:, None], along.argsort(kind="stable")
        ]
    return assignments


def touching_assignments(
    scene_relations: SceneRelations,
    spec: NetworkSpec,
    tree: Sequence[Pair],
    rng: np.random.Generator,
) -> Integers:
    """Most regions are apart, which says little, so each step favours the rarer relations."""
    relations = scene_relations.table(spec.kind.asked, spec.side)[:-1, :-1]
    rarity = 1 / np.bincount(relations.ravel())[relations]
    np.fill_diagonal(rarity, 0)
    assignments = np.empty((_CANDIDATES, spec.n), np.int64)
    chances = rng.exponential(size=(spec.n, _CANDIDATES, len(rarity)))
    free, each = np.ones(chances.shape[1:]), np.arange(_CANDIDATES)
    for step, (parent, slot) in enumerate([(None, SUBJECT), *tree]):
        odds = rarity.sum(axis=1) if parent is None else rarity[assignments[:, parent]]
        assignments[:, slot] = (free * odds / chances[step]).argmax(axis=1)
        free[each, assignments[:, slot]] = 0
    return assignments
