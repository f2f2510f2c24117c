"""Make every cardinal item once, in rounds of one for each answer."""

from collections.abc import Iterator
from itertools import product
from typing import Annotated

from pydantic import Field

from roomspace.core.compass import STEPS, STRAIGHT_STEPS, Step, opposite
from roomspace.core.ranges import Numbers, Words
from roomspace.core.records import Row
from roomspace.core.seeding import Seed, shuffled
from roomspace.tasks.options import TaskOptions, among, within
from roomspace.tasks.suites.cardinal.wording import (
    CUES,
    LOCOMOTIONS,
    PERSONS,
    SETTINGS,
    Journey,
    row_for,
)

_SURROUNDED = ("island", "plateau", "clearing")
_EIGHTHS_FROM_LANDMARK_TO_HEADING = {"left": 2, "right": -2}


class CardinalOptions(TaskOptions):
    settings: Annotated[Words, among("setting", tuple(SETTINGS))] = Field(
        tuple(SETTINGS), description=f"Where the traveller is: {', '.join(SETTINGS)}."
    )
    cues: Annotated[Words, among("cue", CUES)] = Field(
        CUES, description="What is told: the compass side, or the hand that the landmark is on."
    )
    turns: Annotated[Numbers, within(0, 2)] = Field(
        (0, 1), description="How often the traveller turns round, from 0 to 2."
    )
    diagonals: bool = Field(True, description="Whether answers such as north-east occur.")


def across(setting: str, direction: Step) -> Step:
    """The landmark's direction from the side that the traveller is on, or the reverse."""
    return direction if setting in _SURROUNDED else opposite(direction)


def items(options: CardinalOptions, seed: Seed) -> Iterator[Row]:
    rng = seed.generator("cardinal")
    answers = STEPS if options.diagonals else STRAIGHT_STEPS
    turns_by_hand = _EIGHTHS_FROM_LANDMARK_TO_HEADING
    factors = list(
        product(options.settings, options.cues, options.turns, LOCOMOTIONS, PERSONS, turns_by_hand)
    )
    for drawn in zip(*(shuffled(factors, rng) for _ in answers), strict=True):
        for answer, chosen in shuffled(list(zip(answers, drawn, strict=True)), rng):
            setting, cue, turns, locomotion, person, hand = chosen
            heading = STEPS[(STEPS.index(answer) + turns_by_hand[hand]) % len(STEPS)]
            side = across(setting, answer)
            journey = Journey(setting, cue, turns, locomotion, person, hand, heading, side)
            yield row_for(journey, answer)
