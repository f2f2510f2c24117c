"""Measure each answer's odds in the picture questions that names could give away.

Run it after a change to the sampler, the models or the cameras. It takes a few minutes.
"""

import csv
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations, product
from random import Random

from roomspace.core.seeding import Seed
from roomspace.render.renderers import render
from roomspace.render.settings import RenderSettings
from roomspace.scenes.sampling.sampler import sample_room
from roomspace.tasks.pictures.visual.bearings import FACING
from roomspace.tasks.pictures.visual.contents import COUNTED, count, plainly_absent, plainly_on
from roomspace.tasks.pictures.visual.kind import compact, peers
from roomspace.tasks.pictures.visual.measures import LARGER
from roomspace.tasks.pictures.visual.perspective import NEARER, standing
from roomspace.tasks.pictures.visual.places import ZONE
from roomspace.tasks.pictures.visual.priors import TABLE
from roomspace.tasks.pictures.visual.sight import Sight

ROOMS = 4000
FEWEST_SIGHTINGS = 10


def sights() -> Iterator[Sight]:
    for index in range(ROOMS):
        seed = Seed(split="priors", index=index)
        scene = sample_room(index, seed.generator("sample"))
        pictures = render(scene, seed.generator("render"), RenderSettings())
        yield from (Sight(scene, view, picture) for view, picture in pictures.items())


def sightings(sight: Sight) -> Iterator[tuple[str, str, Iterable[str], Iterable[str]]]:
    """The kind, the subject, the answers that are right, and those that could be offered."""
    for plural in COUNTED[sight.view]:
        if verdict := count(sight, plural):
            yield "count", plural, [verdict.answer], verdict.offer
    if sight.view == "north_facing":
        for word, thing in sight.named.items():
            yield "on_top", word, plainly_on(sight, thing), plainly_absent(sight, thing)
        for pair in peers(sight, Random(0), standing(sight)):
            if verdict := NEARER.judge(sight, *pair):
                yield "nearer", "", [verdict.answer], set(pair) - {verdict.answer}
        return
    for kind, word in product((FACING, ZONE), compact(sight)):
        if verdict := kind.judge(sight, word):
            yield kind.name, word, [verdict.answer], verdict.offer
    for pair in combinations(sorted(compact(sight)), 2):
        if verdict := LARGER.judge(sight, *pair):
            yield "larger", " and ".join(pair), [verdict.answer], verdict.offer


def write_odds(seen: Iterable[Sight]) -> None:
    right, offered = Counter[tuple[str, str, str]](), Counter[tuple[str, str, str]]()
    for sight in seen:
        for kind, subject, answers, rivals in sightings(sight):
            right.update((kind, subject, answer) for answer in answers)
            offered.update((kind, subject, answer) for answer in rivals)
    common = sorted(key for key in right if min(right[key], offered[key]) >= FEWEST_SIGHTINGS)
    with TABLE.open("w", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(("kind", "subject", "answer", "odds"))
        table.writerows((*key, f"{right[key] / offered[key]:.3g}") for key in common)


if __name__ == "__main__":
    write_odds(sights())
