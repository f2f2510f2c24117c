"""The wording and the rules of each version of the table, so that stored rows can be checked.

To change a sentence or a rule, add a version, and leave the earlier ones saying what they did.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from roomspace.tasks.answers.writing import ask_for_form
from roomspace.tasks.pictures.visual.kind import Solve
from roomspace.tasks.pictures.visual.kinds import ABOVE, KINDS, SIDE
from roomspace.tasks.pictures.visual.perspective import nearer


@dataclass(frozen=True)
class VisualVersion:
    introductions: Mapping[str, str]
    """By view, what a model is told about the picture."""
    questions: Mapping[str, str]
    """By kind, a sentence with blanks."""
    prompt: str
    rules: Mapping[tuple[str, str], Solve]
    """By kind and view, how a question is answered."""

    def prompt_of(self, view: str, question: str, choices: Sequence[str]) -> str:
        return self.prompt.format(self.introductions[view], question, ", ".join(choices))

    def words_of(self, kind: str, question: str) -> tuple[str, ...] | None:
        """What fills the blanks, or None if the question is not of this kind."""
        found = _pattern(self.questions[kind]).fullmatch(question)
        return found.groups() if found else None


@cache
def _pattern(sentence: str) -> re.Pattern[str]:
    return re.compile(r"([\w -]{1,40}?)".join(map(re.escape, sentence.split("{}"))))


_FRONTS = "A seat or a toilet faces away from its back, and a bed from its head to its foot."
_SECOND = VisualVersion(
    introductions={
        ABOVE: "The picture shows a room from directly above. North is at the top, east on the "
        "right, south at the bottom and west on the left.",
        SIDE: "The picture shows a room as you see it from its south side, looking north. "
        "Left and right are your own.",
    },
    questions={
        "left_right": "Is the {} to the left or to the right of the {}?",
        "nearer": "Which is nearer to you: the {} or the {}?",
        "which_side": "Which is to the {} of the {}: the {} or the {}?",
        "on_top": "Which kind of thing is on top of the {}: {} or {}?",
        "count": "How many {} does the picture show?",
        "compass": "Going from centre to centre, in which direction is the {} from the {}?",
        "zone": "Divide the rectangle that just holds the floor into three equal rows and three "
        "equal columns. Which of the nine parts holds the centre of the {}?",
        "against_wall": "Does the {} stand against the {} wall?",
        "closest": "Which is closer to the {}: the {} or the {}?",
        "larger": "Which covers more floor: the {} or the {}?",
        "facing": "Which way does the {} face? " + _FRONTS,
        "seen_from": "If you sat on the {} and faced the way it faces, would the {} be on your "
        "left or your right? " + _FRONTS,
        "description": 'Does this description match the picture? "The {} is further {} than the '
        '{}, and the {} is further {} than the {}."',
        "walk": "Can you walk in a straight line from the middle of the door in the {} wall "
        "towards the centre of the {}, and reach it without crossing another object?",
    },
    prompt="{}\n\n{}\n\nChoose one of: {}. " + ask_for_form("your choice"),
    rules={(kind.name, kind.view): kind.solve for kind in KINDS},
)
_FIRST = replace(_SECOND, rules={**_SECOND.rules, ("nearer", SIDE): nearer})

VERSIONS = {1: _FIRST, 2: _SECOND}
VERSION = max(VERSIONS)
CURRENT = VERSIONS[VERSION]
