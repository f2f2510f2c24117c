"""Fit the weights that balance some kinds of story across rooms.

Run it after a change to the cues, the search or the sampler. It takes a few minutes. Given the
names of kinds, it fits only those.

Room by room, it searches with the weights so far. It then raises the weights of the cues that the
Yes had and lowers those of the No, which makes the next search lean the other way.
"""

import sys
from collections.abc import Iterator, Sequence

import numpy as np

from roomspace.calculi.grid import Integers
from roomspace.core.seeding import Seed
from roomspace.scenes.sampling.sampler import sample_room
from roomspace.tasks.stories.relations import SceneRelations
from roomspace.tasks.stories.search.balanced import searches
from roomspace.tasks.stories.search.compiled.cues import CUES, GROUPS, SLOTS
from roomspace.tasks.stories.search.compiled.offers import Floats
from roomspace.tasks.stories.search.priors import (
    DISGUISE,
    PAIRS,
    PLACES,
    PRIORS,
    TABLES,
    UNIT,
    PriorPool,
    priors_name,
)
from roomspace.tasks.stories.settings import NetworkSpec, TextSettings

# In the other default kinds, most rooms hold good twins, and those leak less.
KINDS = "layout", "o2+layout", "o2+d2+layout", "o2+d3+layout", "cone", "rcc8", "tpcc"
ROOMS = 4000
STEP = 0.06
# By group. A cue that cannot be balanced would otherwise gain weight until it upset the others.
SHRINKAGE = np.repeat([0.002, 0.02, 0.1], GROUPS)


def updates(spec: NetworkSpec, pool: PriorPool, row: int) -> Iterator[tuple[int, Integers, int]]:
    """For the chosen chain: a table, the slots in it to change, and which way."""
    (no, yes), needs_places = pool.cues[row], pool.aim.needs_places
    yield PLACES if needs_places else PAIRS, no, -1
    yield PLACES if needs_places else PAIRS, yes, 1
    if spec.kind.places and spec.kind.pairs:
        yield (DISGUISE, yes, 1) if needs_places else (DISGUISE, no, -1)


def fit(spec: NetworkSpec, rooms: Sequence[SceneRelations], weights: Floats, cues: int) -> None:
    """Change the weights of the first so many cues, and leave their mean over the last half."""
    rng, sightings = Seed(split="priors").generator(spec.label, cues), np.full(weights.shape, 4)
    total, count = np.zeros(weights.shape), 0
    for number, room in enumerate(rooms):
        for search in searches(room, spec, rng, weights):
            if found := search.find():
                assert isinstance(search.pool, PriorPool)
                for table, slots, sign in updates(spec, search.pool, found[0].row):
                    cells = table, slots[:cues]
                    sightings[cells] += 1
                    rarity = np.sqrt((number + 50) / sightings[cells])
                    pull = sign - SHRINKAGE[:cues] * rarity * weights[cells]
                    weights[cells] += STEP * pull / np.sqrt(sightings[cells])
                break
        if 2 * number >= len(rooms):
            total, count = total + weights, count + 1
    weights[:] = total / count


def fitted(spec: NetworkSpec, rooms: Sequence[SceneRelations]) -> np.ndarray:
    rooms = [room for room in rooms if len(room.subjects(spec)) >= spec.n]
    weights = np.zeros((len(TABLES), SLOTS))
    fit(spec, rooms, weights, CUES)
    fit(spec, rooms[::2], weights, 1)  # Above all, the relation that is asked must tell nothing.
    return (weights / UNIT).round().astype(np.int16)


def main(kinds: Sequence[str]) -> None:
    seeds = (Seed(split="priors", index=index) for index in range(ROOMS))
    rooms = [SceneRelations(sample_room(s.index, s.generator("sample"))) for s in seeds]
    tables = dict(np.load(PRIORS)) if kinds else {}
    for spec in TextSettings(kinds=tuple(kinds or KINDS)).plan().specs:
        tables[priors_name(spec)] = fitted(spec, rooms)
    np.savez_compressed(PRIORS, **tables)


if __name__ == "__main__":
    main(sys.argv[1:])
