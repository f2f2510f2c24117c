"""The protocols that take a network as it comes: `paired` and `original`."""

from itertools import pairwise

from roomspace.calculi.compass import DIRECTIONS
from roomspace.core.seeding import Seed
from roomspace.tasks.stories.networks import Network, Pair, Shape, chain, shuffled, spare_pairs
from roomspace.tasks.stories.reasoning import reasoner_for
from roomspace.tasks.stories.settings import Spec
from roomspace.tasks.stories.survey import Survey


def draw_paired(survey: Survey, spec: Spec, seed: Seed) -> tuple[Network, str]:
    """A network and the code to ask about. No draw depends on the kind, on m or on d."""
    cast = seed.generator("paired", "cast").permutation(survey.furniture)[: spec.n]
    rng = seed.generator("paired", "shape", spec.n)
    links = shuffled(list(pairwise(chain(spec.n - 1))), rng)
    pairs = links + shuffled(spare_pairs(spec.n, links), rng)
    told = [pairs[i] for i in rng.permutation(len(pairs)).tolist() if i < spec.m]
    shape = Shape(spec, rng.permutation(spec.n).tolist(), told)
    codes, offered = spec.kind.asked.codes, reasoner_for(spec.kind, spec.side).choices
    order = seed.generator("paired", "asked").permutation(len(codes)).tolist()
    return shape.filled(survey, cast), next(codes[i] for i in order if codes[i] in offered)


def draw_original(survey: Survey, spec: Spec, seed: Seed) -> tuple[Network, str]:
    asked = DIRECTIONS[seed.generator("original", spec.n).integers(len(DIRECTIONS))]
    return original_network(survey, spec), asked


def original_network(survey: Survey, spec: Spec) -> Network:
    """The first n objects: neighbours in the list are related, then those two apart, and so on."""
    slots = chain(spec.n - 1)
    pairs: list[Pair] = [
        pair for gap in range(1, spec.n) for pair in zip(slots, slots[gap:], strict=False)
    ]
    cast = survey.furniture[[slots.index(slot) for slot in range(spec.n)]]
    return Shape(spec, slots, pairs[: spec.m]).filled(survey, cast)
