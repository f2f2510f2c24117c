"""Fit the weights that balance some kinds of story across rooms.

Run it after a change to the cues, the search or the sampler. It takes a few minutes. Given the
names of kinds, it fits only those.

Room by room, it searches with the weights so far. It then raises the weights of the cues that the
Yes had and lowers those of the No, which makes the next search lean the other way.
"""

import sys
from collections.abc import Sequence

import numpy as np

from roomspace.core.seeding import Seed
from roomspace.scenes.sampling.sampler import sample_room
from roomspace.tasks.stories.relations import SceneRelations
from roomspace.tasks.stories.search.balanced import searches
from roomspace.tasks.stories.search.compiled.cues import CUES, GROUPS, SLOTS
from roomspace.tasks.stories.search.compiled.offers import Floats
from roomspace.tasks.stories.search.priors import PRIORS, UNIT, PriorPool, priors_name
from roomspace.tasks.stories.settings import NetworkSpec, TextSettings

# In the other default kinds, most rooms hold good twins, and those leak less.
KINDS = "layout", "o2+layout", "o2+d2+layout", "o2+d3+layout", "cone", "rcc8", "tpcc"
ROOMS = 4000
STEP = 0.06
# By group. A cue that cannot be balanced would otherwise gain weight until it upset the others.
SHRINKAGE = np.repeat([0.002, 0.02, 0.1], GROUPS)


def fit(spec: NetworkSpec, rooms: Sequence[SceneRelations], weights: Floats, cues: int) -> None:
    """Change the weights of the first so many cues, and leave their mean over the last half."""
    rng, sightings = Seed(split="priors").generator(spec.label, cues), np.full(SLOTS, 4)
    total, count = np.zeros(SLOTS), 0
    for number, room in enumerate(rooms):
        for search in searches(room, spec, rng, weights):
            if found := search.find():
                assert isinstance(search.pool, PriorPool)
                for slots, sign in zip(
                    search.pool.cues[found[0].row, :, :cues], (-1, 1), strict=True
                ):
                    sightings[slots] += 1
                    rarity = np.sqrt((number + 50) / sightings[slots])
                    pull = sign - SHRINKAGE[:cues] * rarity * weights[slots]
                    weights[slots] += STEP * pull / np.sqrt(sightings[slots])
                break
        if 2 * number >= len(rooms):
            total, count = total + weights, count + 1
    weights[:] = total / count


def fitted(spec: NetworkSpec, rooms: Sequence[SceneRelations]) -> np.ndarray:
    weights, rooms = np.zeros(SLOTS), [r for r in rooms if len(r.subjects(spec)) >= spec.n]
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
