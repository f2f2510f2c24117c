"""The protocols that take a network as it comes: `paired` and `original`."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from roomspace.core.compass import DIRECTIONS
from roomspace.core.seeding import Seed
from roomspace.tasks.stories.networks import (
    ConstraintGraph,
    Pair,
    StoryNetwork,
    chain,
    unstated_pairs,
)
from roomspace.tasks.stories.relations import SceneRelations
from roomspace.tasks.stories.settings import NetworkSpec
from roomspace.tasks.stories.solving import solver_for


def draw_paired(
    scene_relations: SceneRelations, spec: NetworkSpec, seed: Seed
) -> tuple[StoryNetwork, str]:
    """A network and the code to ask about. No draw depends on the kind, on m or on d."""
    assignment = seed.generator("paired", "cast").permutation(scene_relations.furniture)[: spec.n]
    rng = seed.generator("paired", "shape", spec.n)
    links = _scrambled(list(pairwise(chain(spec.n - 1))), rng)
    pairs = links + _scrambled(unstated_pairs(spec.n, links), rng)
    told = [pairs[i] for i in rng.permutation(len(pairs)).tolist() if i < spec.m]
    graph = ConstraintGraph(spec, rng.permutation(spec.n).tolist(), told)
    codes, offered = spec.kind.asked.codes, solver_for(spec.kind, spec.side).choices
    order = seed.generator("paired", "asked").permutation(len(codes)).tolist()
    return graph.filled(scene_relations, assignment), next(
        codes[i] for i in order if codes[i] in offered
    )


def _scrambled(pairs: Sequence[Pair], rng: np.random.Generator) -> list[Pair]:
    """In a random order, each in a random direction."""
    keys = rng.random((len(pairs), 2)).tolist()
    ordered = sorted(zip(keys, pairs, strict=True))
    return [(a, b) if turn < 0.5 else (b, a) for (_, turn), (a, b) in ordered]


def draw_original(
    scene_relations: SceneRelations, spec: NetworkSpec, seed: Seed
) -> tuple[StoryNetwork, str]:
    asked = DIRECTIONS[seed.generator("original", spec.n).integers(len(DIRECTIONS))]
    return original_network(scene_relations, spec), asked


def original_network(scene_relations: SceneRelations, spec: NetworkSpec) -> StoryNetwork:
    """The first n objects: neighbours in the list are related, then those two apart, and so on."""
    slots = chain(spec.n - 1)
    pairs: list[Pair] = [
        pair for gap in range(1, spec.n) for pair in zip(slots, slots[gap:], strict=False)
    ]
    assignment = scene_relations.furniture[[slots.index(slot) for slot in range(spec.n)]]
    return ConstraintGraph(spec, slots, pairs[: spec.m]).filled(scene_relations, assignment)
