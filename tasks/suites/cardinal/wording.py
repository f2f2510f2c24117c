"""The factors of a cardinal item, and their words."""

from typing import NamedTuple

from roomspace.core.compass import COMPASS_WORDS, Step
from roomspace.core.records import Row
from roomspace.tasks.answers.writing import ask_for_one
from roomspace.tasks.suites.prompts import texts

CHOICES = tuple(COMPASS_WORDS.values())
CONVENTIONS = (
    "Directions are those of the compass. The north edge of a thing, be it a shore, a bank or a "
    "side, is the one that lies to the north of the thing's middle, and likewise for the other "
    "directions. The edge is straight where the traveller is. Give the direction at right angles "
    "to it, not one along it."
)


class Scenario(NamedTuple):
    place: str
    """`{side}` is a direction and a space, or nothing."""
    landmark: str


SETTINGS = {
    "lake": Scenario("along the {side}shore of a lake", "the lake"),
    "park": Scenario(
        "past the midpoint of the {side}edge of a square park", "the bandstand at the park's centre"
    ),
    "road": Scenario("along the {side}side of a road", "the middle of the road"),
    "island": Scenario("along the {side}shore of an island", "the sea"),
    "river": Scenario("along the {side}bank of a river", "the river"),
    "crater": Scenario("along the {side}rim of a crater", "the floor of the crater"),
    "plateau": Scenario("along the {side}edge of a plateau", "the lowland"),
    "clearing": Scenario("along the {side}edge of a clearing in a forest", "the nearest forest"),
}
CUES = ("side", "hand")
LOCOMOTIONS = (
    "walking", "running", "jogging", "hiking", "cycling", "unicycling", "riding", "driving",
    "racing", "perambulating",
)  # fmt: skip


class Person(NamedTuple):
    be: str
    object: str
    possessive: str


PERSONS = {
    "I": Person("am", "me", "my"),
    "you": Person("are", "you", "your"),
    "he": Person("is", "him", "his"),
    "she": Person("is", "her", "her"),
    "we": Person("are", "us", "our"),
    "they": Person("are", "them", "their"),
}
_PUBLISHED = [("lake", 0), ("lake", 1), ("park", 0), ("road", 0), ("island", 0), ("island", 1)]
_TEMPLATES = {(*key, "side"): f"T{number}" for number, key in enumerate(_PUBLISHED, 1)}


class Journey(NamedTuple):
    setting: str
    cue: str
    turns: int
    locomotion: str
    person: str
    hand: str
    """On which the landmark lies before any turn."""
    heading: Step
    side: Step


def row_for(journey: Journey, answer: Step) -> Row:
    landmark, person = SETTINGS[journey.setting].landmark, PERSONS[journey.person]
    question = f"In which direction from {person.object} is {landmark} now?"
    return {
        "answer": [COMPASS_WORDS[answer]],
        "kind": journey.setting,
        "question_type": "direction",
        "choices": list(CHOICES),
        **texts(CONVENTIONS, _story(journey), question, ask_for_one(CHOICES)),
        "template": _TEMPLATES.get((journey.setting, journey.turns, journey.cue), "new"),
        "cue": journey.cue,
        "turns": journey.turns,
        "locomotion": journey.locomotion,
        "person": journey.person,
        "hand": journey.hand,
        "heading": COMPASS_WORDS[journey.heading],
        "side": COMPASS_WORDS[journey.side],
    }


def _story(journey: Journey) -> str:
    setting, person = SETTINGS[journey.setting], PERSONS[journey.person]
    side = f"{COMPASS_WORDS[journey.side]} " if journey.cue == "side" else ""
    story = (
        f"{journey.person.capitalize()} {person.be} {journey.locomotion} "
        f"{COMPASS_WORDS[journey.heading]} {setting.place.format(side=side)}"
    )
    if journey.cue == "hand":
        story += f", with {setting.landmark} on {person.possessive} {journey.hand}"
    ending = "s" if person.be == "is" else ""
    turn = f" Then {journey.person} turn{ending} round"
    turns = (f"{turn} on the spot to face the other way.", f"{turn} again.")
    return f"{story}.{''.join(turns[: journey.turns])}"
