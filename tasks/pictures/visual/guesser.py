"""Ask only so that a guesser, which sees cheap cues and no more, is right half the time.

A cue is a fact about one option that takes no reasoning, such as "a sofa, facing north" or "lower
in the picture". Each has a weight, fitted on built-in rooms by `tools/priors.py`.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from roomspace.core.records import read_records
from roomspace.tasks.pictures.visibility import VisibleScene
from roomspace.tasks.pictures.visual.choosing import reordered
from roomspace.tasks.pictures.visual.kind import Candidate

WEIGHTS = Path(__file__).with_name("priors.csv")

_LEAST_CHANCE = 0.03  # Smaller chances are poorly measured, and mostly stand for "never".

Cues = Mapping[str, float]


class CuedQuestion(NamedTuple):
    words: tuple[str, ...]
    answer: str
    options: Mapping[str, Cues]
    """The answer and the plainly wrong choices, each with its cues."""


@dataclass(frozen=True)
class Balanced:
    """Proposes some of `questions`, each with its answer and one wrong choice."""

    questions: Callable[[VisibleScene, Random], Iterable[CuedQuestion]]
    names_choices: bool = False
    """Whether the two choices fill the sentence's last blanks."""

    @property
    def name(self) -> str:
        return self.questions.__name__.removesuffix("_questions")

    def __call__(self, visible: VisibleScene, rng: Random) -> Iterator[Candidate]:
        for words, answer, options in self.questions(visible, rng):
            if wrong := wrong_choice(rng, chances(_weights()[self.name], options), answer):
                choices = tuple(reordered(rng, (answer, wrong)))
                yield Candidate(words + choices * self.names_choices, choices)


def chances(weights: Mapping[str, float], options: Mapping[str, Cues]) -> dict[str, float]:
    """The guesser's belief in each option."""
    odds = {
        option: math.exp(sum([weights.get(cue, 0) * value for cue, value in cues.items()]))
        for option, cues in options.items()
    }
    total = sum(odds.values())
    return {option: value / total for option, value in odds.items()}


def wrong_choice(rng: Random, chance: Mapping[str, float], answer: str) -> str | None:
    """Drawn so that a pair of choices is offered as often with one right as with the other.

    That leaves no wrong choice for most answers that the guesser expects.
    """
    draw = rng.random()
    for option in sorted(chance.keys() - {answer}):
        if (lesser := min(chance[option], chance[answer])) >= _LEAST_CHANCE:
            draw -= chance[option] / (1 - lesser)
            if draw < 0:
                return option
    return None


def present(*cues: str) -> dict[str, float]:
    return dict.fromkeys(cues, 1.0)


@cache
def _weights() -> Mapping[str, Mapping[str, float]]:
    table: dict[str, dict[str, float]] = {}
    for _, row in read_records(WEIGHTS):
        table.setdefault(row["kind"], {})[row["cue"]] = float(row["weight"])
    return table
