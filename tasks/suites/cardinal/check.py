"""Solve a cardinal prompt by putting the traveller and the landmark on a map."""

import re

from roomspace.core.compass import COMPASS_WORDS, STEPS, Step, minus
from roomspace.core.records import Row
from roomspace.tasks.suites.cardinal.wording import LOCOMOTIONS, PERSONS, SETTINGS, Journey, row_for
from roomspace.tasks.suites.prompts import Unsolvable, matched, story_and_question

_STEPS = {word: step for step, word in COMPASS_WORDS.items()}
_DIRECTION = "|".join(_STEPS)
_PERSONS = {person.capitalize(): person for person in PERSONS}
_STORY = (
    rf"(?P<person>{'|'.join(_PERSONS)}) \w+ (?P<locomotion>{'|'.join(LOCOMOTIONS)}) "
    rf"(?P<heading>{_DIRECTION}) [a-z ]+? the (?:(?P<side>{_DIRECTION}) )?\w+ of an? (?:square )?"
    rf"(?P<setting>{'|'.join(SETTINGS)})[a-z ]*(?:, with [a-z' ]+ (?P<hand>left|right))?\."
    r"(?P<rest>.*)"
)
# How far out from the setting's middle each landmark lies, when the edge is at 1.
_REACH = {
    "lake": 0, "bandstand": 0, "middle": 0, "river": 0, "floor": 0,
    "sea": 2, "lowland": 2, "forest": 2,
}  # fmt: skip


def read_back(prompt: str) -> Row:
    story, question = story_and_question(prompt)
    told = matched(_STORY, story)
    landmark = matched(rf".* is the (?:nearest )?({'|'.join(_REACH)}) .*", question)[1]
    heading, reach = _STEPS[told["heading"]], _REACH[landmark]
    found = []
    for side in STEPS:
        bearing = minus((side[0] * reach, side[1] * reach), side)
        hand = _hand_towards(bearing, heading)
        if hand and told["side"] in (None, COMPASS_WORDS[side]) and told["hand"] in (None, hand):
            found.append((side, bearing, hand))
    if len(found) != 1:
        raise Unsolvable("the story does not put the traveller on one side, going along it")
    side, bearing, hand = found[0]
    cue, turns = "side" if told["side"] else "hand", len(re.findall("round", told["rest"]))
    factors = told["setting"], cue, turns, told["locomotion"], _PERSONS[told["person"]]
    return row_for(Journey(*factors, hand, heading, side), bearing)


def _hand_towards(bearing: Step, heading: Step) -> str | None:
    """None unless the two are at right angles."""
    if heading[0] * bearing[0] + heading[1] * bearing[1]:
        return None
    return "left" if heading[0] * bearing[1] > heading[1] * bearing[0] else "right"
