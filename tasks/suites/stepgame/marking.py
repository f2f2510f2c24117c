"""Mark a direction, which a reply may give in any of the words that a story uses."""

import re

from roomspace.core.records import Row
from roomspace.tasks.answers.marking import Mark, mark_choices
from roomspace.tasks.suites.compass import COMPASS_WORDS, PAGE_WORDS

_DIAGONAL = re.compile(
    r"\b(?:(above|top|up|north)|below|bottom|down|south)[- ]?(?:and )?(?:to the )?"
    r"(?:(right|east)|left|west)\b",
    re.IGNORECASE,
)
_STRAIGHT = re.compile(r"\b(?:north|east|south|west)\b", re.IGNORECASE)
_ON_THE_PAGE = {word: PAGE_WORDS[step] for step, word in COMPASS_WORDS.items()}


def mark(row: Row, reply: str) -> Mark:
    reply = _DIAGONAL.sub(lambda m: PAGE_WORDS[1 if m[2] else -1, 1 if m[1] else -1], reply)
    return mark_choices(row, _STRAIGHT.sub(lambda m: _ON_THE_PAGE.get(m[0].lower(), ""), reply))
