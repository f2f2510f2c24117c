"""Fit the weights of the guesser against which picture questions are balanced.

Run it after a change to the cues, the sampler, the models or the cameras. It takes a few minutes.
"""

import csv
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from random import Random

import numpy as np
from scipy import optimize, sparse

from roomspace.core.seeding import Seed
from roomspace.render.renderers import render
from roomspace.render.settings import RenderSettings
from roomspace.scenes.sampling.sampler import sample_room
from roomspace.tasks.pictures.visibility import VisibleScene
from roomspace.tasks.pictures.visual.guesser import WEIGHTS, Balanced, CuedQuestion
from roomspace.tasks.pictures.visual.kinds import KINDS

ROOMS = 4000
FEWEST_SIGHTINGS = 10
SHRINKAGE = 0.3
LEAST_WEIGHT = 0.05


def rooms() -> Iterator[dict[str, VisibleScene]]:
    for index in range(ROOMS):
        seed = Seed(split="priors", index=index)
        scene = sample_room(index, seed.generator("sample"))
        pictures = render(scene, seed.generator("render"), RenderSettings())
        yield {view: VisibleScene(scene, picture) for view, picture in pictures.items()}


def fitted(questions: list[CuedQuestion]) -> dict[str, float]:
    """A softmax regression over each question's options."""
    options = [cues for question in questions for cues in question.options.values()]
    right = np.array([option == q.answer for q in questions for option in q.options])
    owner = np.repeat(np.arange(len(questions)), [len(q.options) for q in questions])
    firsts = np.flatnonzero(np.diff(owner, prepend=-1))
    seen = Counter(cue for cues in options for cue in cues)
    names = sorted(cue for cue in seen if seen[cue] >= FEWEST_SIGHTINGS)
    columns = {cue: column for column, cue in enumerate(names)}
    cells = [
        (float(value), row, columns[cue])
        for row, cues in enumerate(options)
        for cue, value in cues.items()
        if cue in columns
    ]
    values, *places = zip(*cells, strict=True)
    table = sparse.csr_array((values, places), shape=(len(options), len(names)))

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = table @ weights
        scores -= np.logaddexp.reduceat(scores, firsts)[owner]
        chances = np.exp(scores)
        cost = SHRINKAGE * weights @ weights / 2 - scores[right].sum()
        return cost, SHRINKAGE * weights + table.T @ (chances - right)

    best = optimize.minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B")
    return {cue: w for cue, w in zip(names, best.x, strict=True) if abs(w) >= LEAST_WEIGHT}


def write_weights(seen: Iterable[Mapping[str, VisibleScene]]) -> None:
    questions, rng = defaultdict(list), Random(0)
    for views in seen:
        for kind in KINDS:
            if isinstance(balanced := kind.candidates, Balanced):
                questions[balanced.name] += balanced.questions(views[kind.view], rng)
    rows = [
        (name, cue, f"{weight:.2f}")
        for name in sorted(questions)
        for cue, weight in fitted(questions[name]).items()
    ]
    with WEIGHTS.open("w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([("kind", "cue", "weight"), *rows])


if __name__ == "__main__":
    write_weights(rooms())
