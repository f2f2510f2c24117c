"""Make StepGame items, answer first."""

from collections.abc import Iterator
from functools import cache
from string import ascii_uppercase
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import Field

from roomspace.core.compass import PAGE_WORDS, STEPS, STILL, Step, minus, plus
from roomspace.core.ranges import Numbers, Words
from roomspace.core.records import Row
from roomspace.core.seeding import Seed, one_of, shuffled
from roomspace.tasks.options import TaskOptions, among, within
from roomspace.tasks.suites.balancing import balanced_rows
from roomspace.tasks.suites.links import Link, facts_of, scrambled
from roomspace.tasks.suites.stepgame.wording import PHRASINGS, question_about, worded

NOISES = ("none", "irrelevant", "disconnected", "supporting", "mixed")

# A, I and O are left out because they read as words or as zero.
_LETTERS = [letter for letter in ascii_uppercase if letter not in "AIO"]
_NUMBERED = [f"{letter}{digit}" for letter in _LETTERS for digit in range(1, 10)]


class StepGameOptions(TaskOptions):
    hops: Annotated[Numbers, within(1, 100)] = Field(
        tuple(range(1, 11)), description="The lengths of the chain, from 1 to 100."
    )
    noise: Annotated[Words, among("noise", NOISES)] = Field(
        ("none", "mixed"), description=f"The kinds of extra sentence: {', '.join(NOISES)}."
    )
    distractors: int = Field(
        6, ge=4, le=50, description="How many extra sentences a noisy story has, from 4 to 50."
    )


class _StepGameSpec(NamedTuple):
    hops: int
    noise: str
    distractors: int
    answer: Step


def items(options: StepGameOptions, seed: Seed) -> Iterator[Row]:
    groups = [
        [
            _StepGameSpec(hops, noise, options.distractors * (noise != "none"), answer)
            for answer in (STEPS if hops == 1 else (*STEPS, STILL))
        ]
        for hops in options.hops
        for noise in options.noise
    ]
    return balanced_rows("stepgame", seed, groups, _item)


def _item(spec: _StepGameSpec, rng: np.random.Generator) -> Row:
    few = spec.hops + spec.distractors + 2 <= len(_LETTERS)
    names = iter(shuffled(_LETTERS if few else _NUMBERED, rng))
    agents = [next(names) for _ in range(spec.hops + 1)]
    chain = _walk(agents, _offset(spec, rng), rng)
    links = scrambled(chain + _noise(spec, chain, names, rng), rng)
    sentences = [one_of(PHRASINGS[step], rng).format(a=a, b=b) for a, step, b in links]
    return {
        "kind": "clean" if spec.noise == "none" else "noisy",
        **worded(sentences, question_about(agents[-1], agents[0])),
        "answer": [PAGE_WORDS[spec.answer]],
        "facts": facts_of(links, PAGE_WORDS),
        "subject": agents[-1],
        "object": agents[0],
        "hops": spec.hops,
        "noise": spec.noise,
        "distractors": spec.distractors,
    }


def _offset(spec: _StepGameSpec, rng: np.random.Generator) -> Step:
    """In the direction of the answer, and as far as a random walk would stray."""
    x, y = np.abs(rng.integers(-1, 2, (spec.hops, 2)).sum(axis=0)).tolist()
    return spec.answer[0] * max(x, 1), spec.answer[1] * max(y, 1)


def _walk(agents: list[str], offset: Step, rng: np.random.Generator) -> list[Link]:
    """Links that leave the last agent at `offset` from the first."""
    steps = []
    for remaining in reversed(range(len(agents) - 1)):
        steps.append(one_of(_steps_towards(offset, remaining), rng))
        offset = minus(offset, steps[-1])
    # The last steps head straight for the goal, which must not show.
    return list(map(Link, agents[1:], shuffled(steps, rng), agents))


@cache
def _steps_towards(offset: Step, remaining: int) -> list[Step]:
    """The steps after which exactly `remaining` more can cover what is left."""
    gaps = ((step, max(map(abs, minus(offset, step)))) for step in STEPS)
    return [step for step, gap in gaps if gap <= remaining and (gap, remaining) != (0, 1)]


def _noise(
    spec: _StepGameSpec, chain: list[Link], names: Iterator[str], rng: np.random.Generator
) -> list[Link]:
    sizes = {spec.noise: spec.distractors}
    if spec.noise == "mixed":
        extra = rng.multinomial(spec.distractors - 4, [1 / 3] * 3) + np.array([1, 1, 2])
        sizes = dict(zip(("irrelevant", "disconnected", "supporting"), extra.tolist(), strict=True))
    links = []
    if size := sizes.get("irrelevant"):
        roots = [chain[0].object, *(link.subject for link in chain)]
        links += _branches(roots, size, names, rng)
    if size := sizes.get("disconnected"):
        links += _branches([next(names)], size, names, rng)
    if size := sizes.get("supporting"):
        links += _detour(chain, size, names, rng)
    return links


def _branches(
    roots: list[str], size: int, names: Iterator[str], rng: np.random.Generator
) -> list[Link]:
    links: list[Link] = []
    for _ in range(size):
        parent = one_of([*roots, *(link.subject for link in links)], rng)
        links.append(Link(next(names), one_of(STEPS, rng), parent))
    return links


def _detour(
    chain: list[Link], size: int, names: Iterator[str], rng: np.random.Generator
) -> list[Link]:
    """A second way between two agents of the chain. It is the longer, so `hops` stays true."""
    span = one_of(range(1, min(len(chain), size - 1) + 1), rng)
    start = one_of(range(len(chain) - span + 1), rng)
    bypassed, offset = chain[start : start + span], STILL
    for link in bypassed:
        offset = plus(offset, link.step)
    between = [next(names) for _ in range(size - 1)]
    return _walk([bypassed[0].object, *between, bypassed[-1].subject], offset, rng)
