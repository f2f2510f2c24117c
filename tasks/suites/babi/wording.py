"""The words of the two tasks' prompts."""

from collections.abc import Sequence

from roomspace.core.compass import COMPASS_WORDS, STEPS, STRAIGHT_STEPS, page_phrase
from roomspace.core.records import Row
from roomspace.tasks.answers.writing import NO, YES, ask_for, ask_for_one
from roomspace.tasks.suites.links import Link
from roomspace.tasks.suites.prompts import texts

STEPS_BY_COUNT = {4: STRAIGHT_STEPS, 8: STEPS}

_COLOURS = "red orange yellow green blue purple grey brown"
_FORMS = "circle square triangle star heart cross"
_PLACES = (
    "attic bakery ballroom barn chapel cinema classroom cloakroom courtyard dairy dormitory forge "
    "gallery garage greenhouse gym infirmary laboratory laundry library lobby lounge museum "
    "nursery observatory orchard pantry parlour playroom porch reception sauna scullery stable "
    "storeroom studio study terrace theatre veranda vault workshop"
)
SHAPES = [f"{colour} {form}" for colour in _COLOURS.split() for form in _FORMS.split()]
PLACES = _PLACES.split()

_POSITIONS = (
    "Shapes lie on the cells of a square grid. Each sentence puts one shape on a cell next "
    "to another's: exactly one cell away in each direction that it names. The question allows any "
    "distance. In it, left and right compare columns, whatever the rows, and above and below "
    "compare rows, whatever the columns. Shapes in one column are neither left nor right of each "
    "other, and shapes in one row are neither above nor below each other."
)
_PATHS = (
    "Each sentence tells of two neighbouring places, and a single move leads from either one to "
    "the other. No other moves are possible. Find the route with the fewest moves."
)


def position_sentence(link: Link) -> str:
    return f"The {link.subject} sits {page_phrase(link.step)} the {link.object}."


def position_question(claim: Link) -> str:
    return f"Does the {claim.subject} sit {page_phrase(claim.step)} the {claim.object}?"


def position_texts(sentences: Sequence[str], question: str, directions: int) -> Row:
    both = " Where the question names two directions, both must hold." * (directions == 8)
    conventions = _POSITIONS + both
    return {
        "kind": "babi17",
        "question_type": "yn",
        "choices": [YES, NO],
        **texts(conventions, "\n".join(sentences), question, ask_for_one((YES, NO))),
        "directions": directions,
    }


def path_sentence(link: Link) -> str:
    return f"The {link.subject} lies {COMPASS_WORDS[link.step]} of the {link.object}."


def path_question(start: str, goal: str) -> str:
    return f"Which moves lead from the {start} to the {goal}?"


def moves_of(directions: int) -> list[str]:
    return [COMPASS_WORDS[step] for step in STEPS_BY_COUNT[directions]]


def path_texts(sentences: Sequence[str], question: str, directions: int) -> Row:
    moves = ", ".join(moves_of(directions))
    ending = ask_for(f"every move in order, separated by commas. A move is one of: {moves}")
    return {
        "kind": "babi19",
        "question_type": "route",
        "choices": [],
        **texts(_PATHS, "\n".join(sentences), question, ending),
        "directions": directions,
    }
