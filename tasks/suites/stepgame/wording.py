"""The words of a StepGame prompt."""

from collections.abc import Sequence

from roomspace.core.compass import COMPASS_WORDS, PAGE_WORDS, STEPS, Step, page_phrase
from roomspace.core.records import Row
from roomspace.tasks.answers.writing import ask_for_one
from roomspace.tasks.suites.prompts import texts

CHOICES = tuple(PAGE_WORDS.values())
OFFSETS = ", ".join(f"{PAGE_WORDS[step]} {step}" for step in STEPS)
CLOCK_AND_COMPASS = (
    "North is above and east is right. On a clock face, 12 is above, 3 right, 6 below and 9 left, "
    "and all that lies between two of these is the diagonal between them."
)
CONVENTIONS = (
    "Agents, named by capital letters, stand on the points of a square grid, and several may share "
    "a point. Each sentence puts one agent exactly one step from another, whatever its wording. "
    f"The steps, as (x, y), are: {OFFSETS}. {CLOCK_AND_COMPASS} "
    "The question is about direction at any distance: above, below, left and right mean in the "
    "same column or row, the four diagonals cover all else, and overlap means on the same point."
)

_FRAMES = (
    "{a} is {phrase} {b}.",
    "{a} stands one step {phrase} {b}.",
    "Just {phrase} {b} stands {a}.",
    "The point {phrase} {b} holds {a}.",
    "{a} waits one step {compass} of {b}.",
    "To the {compass} of {b} lies {a}.",
    "{b} has {a} as its neighbour to the {compass}.",
    "From {b}, one move {motion} reaches {a}.",
    "One step {motion} from {b}, you meet {a}.",
    "Seen from {b}, {a} lies {clock}.",
    "With {b} at the middle of a dial, {a} sits {clock}.",
    "{a} and {b} are neighbours, {a} being {phrase} {b}.",
)
_MOTIONS = (
    "up", "up and right", "right", "down and right", "down", "down and left", "left", "up and left"
)  # fmt: skip
_HOURS = ("12", "1 and 2", "3", "4 and 5", "6", "7 and 8", "9", "10 and 11")


def _phrasings(step: Step, motion: str, hours: str) -> tuple[str, ...]:
    x, y = step
    words = {
        "phrase": page_phrase(step),
        "compass": COMPASS_WORDS[step],
        "motion": motion,
        "clock": f"{'between' if x and y else 'at'} {hours} o'clock",
    }
    return tuple(frame.format(a="{a}", b="{b}", **words) for frame in _FRAMES)


PHRASINGS = {words[0]: _phrasings(*words) for words in zip(STEPS, _MOTIONS, _HOURS, strict=True)}
"""Ways to say that {a} is at {b} plus the step."""


def question_about(subject: str, other: str) -> str:
    return f"Where is {subject} relative to {other}?"


def worded(sentences: Sequence[str], question: str, conventions: str = CONVENTIONS) -> Row:
    """The columns that hold text."""
    story = "\n".join(f"{number}. {sentence}" for number, sentence in enumerate(sentences, 1))
    return {
        "question_type": "direction",
        "choices": list(CHOICES),
        **texts(conventions, story, question, ask_for_one(CHOICES)),
    }
