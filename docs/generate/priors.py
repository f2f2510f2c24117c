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
from roomspace.tasks.pictures.visibility import VisibleScene
from roomspace.tasks.pictures.visual.choosing import comparable_pairs, with_centres
from roomspace.tasks.pictures.visual.contents import count, countable, plainly_absent, plainly_on
from roomspace.tasks.pictures.visual.directions import facing
from roomspace.tasks.pictures.visual.measures import larger
from roomspace.tasks.pictures.visual.perspective import nearer, on_the_floor
from roomspace.tasks.pictures.visual.places import zone
from roomspace.tasks.pictures.visual.priors import TABLE

ROOMS = 4000
FEWEST_SIGHTINGS = 10


def views() -> Iterator[VisibleScene]:
    for index in range(ROOMS):
        seed = Seed(split="priors", index=index)
        scene = sample_room(index, seed.generator("sample"))
        pictures = render(scene, seed.generator("render"), RenderSettings())
        yield from (VisibleScene(scene, picture) for picture in pictures.values())


def sightings(visible: VisibleScene) -> Iterator[tuple[str, str, Iterable[str], Iterable[str]]]:
    """The kind, the subject, the answers that are right, and those that could be offered."""
    for plural in countable(visible):
        if solution := count(visible, plural):
            yield "count", plural, [solution.answer], solution.options
    if not visible.overhead:
        for word, thing in visible.named.items():
            yield "on_top", word, plainly_on(visible, thing), plainly_absent(visible, thing)
        for pair in comparable_pairs(visible, Random(0), on_the_floor(visible)):
            if solution := nearer(visible, *pair):
                yield "nearer", "", [solution.answer], set(pair) - {solution.answer}
        return
    for kind, word in product((facing, zone), with_centres(visible)):
        if solution := kind(visible, word):
            yield kind.__name__, word, [solution.answer], solution.options
    for pair in combinations(sorted(with_centres(visible)), 2):
        if solution := larger(visible, *pair):
            yield "larger", " and ".join(pair), [solution.answer], solution.options


def write_odds(seen: Iterable[VisibleScene]) -> None:
    right, offered = Counter[tuple[str, str, str]](), Counter[tuple[str, str, str]]()
    for visible in seen:
        for kind, subject, answers, options in sightings(visible):
            right.update((kind, subject, answer) for answer in answers)
            offered.update((kind, subject, answer) for answer in options)
    common = sorted(key for key in right if min(right[key], offered[key]) >= FEWEST_SIGHTINGS)
    with TABLE.open("w", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(("kind", "subject", "answer", "odds"))
        table.writerows((*key, f"{right[key] / offered[key]:.3g}") for key in common)


if __name__ == "__main__":
    write_odds(views())
