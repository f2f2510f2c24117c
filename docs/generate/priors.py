"""Measure the odds of each answer to the `count` and `on_top` questions, in built-in rooms.

Run it after a change to the sampler, the models or the cameras. It takes a few minutes.
"""

import csv
from collections import Counter
from collections.abc import Iterable, Iterator

from roomspace.core.seeding import Seed
from roomspace.questions.visual.contents import COUNTED, PRIORS, count, plainly_absent, plainly_on
from roomspace.questions.visual.sight import Sight
from roomspace.render.renderers import render
from roomspace.render.settings import RenderSettings
from roomspace.scenes.sampler import sample_room

ROOMS = 4000
FEWEST_SIGHTINGS = 10


def sights() -> Iterator[Sight]:
    for index in range(ROOMS):
        seed = Seed(split="priors", index=index)
        scene = sample_room(index, seed.generator("sample"))
        pictures = render(scene, seed.generator("render"), RenderSettings())
        yield from (Sight(scene, view, picture) for view, picture in pictures.items())


def odds(seen: Iterable[Sight]) -> Iterator[tuple[str, str, str]]:
    """How often each answer is right, over how often it could be offered as wrong."""
    right, wrong = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for sight in seen:
        for plural in COUNTED[sight.view]:
            if verdict := count(sight, plural):
                right[plural, verdict.answer] += 1
                wrong.update((plural, number) for number in verdict.offer)
        for base, support in sight.named.items() if sight.view == "north_facing" else ():
            right.update((base, word) for word in plainly_on(sight, support))
            wrong.update((base, word) for word in plainly_absent(sight, support))
    for key in sorted(right):
        if min(right[key], wrong[key]) >= FEWEST_SIGHTINGS:
            yield *key, f"{right[key] / wrong[key]:.3g}"


if __name__ == "__main__":
    rows = [("subject", "answer", "odds"), *odds(sights())]
    with PRIORS.open("w", newline="") as table:
        csv.writer(table, lineterminator="\n").writerows(rows)
