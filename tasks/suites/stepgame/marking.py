"""Mark a direction, which a reply may give in any of the words that a story uses."""

import re

from roomspace.core.compass import COMPASS_WORDS, PAGE_WORDS
from roomspace.core.records import Row
from roomspace.tasks.answers.marking import Mark, mark_answer

_UP_OR_DOWN = r"(?:above|top|upper|up|north|below|bottom|lower|down|south)"
_SIDEWAYS = r"(?:right|east|left|west)"
_JOINT = (
    r"(?:(?: of(?: it| [A-Z]\d*)?| it| [A-Z]\d*)?,? and |[- ])?"
    r"(?:(?:slightly|diagonally|a (?:little|bit)|to the|on the) ){0,2}"
)
_DIAGONAL = re.compile(
    rf"\b(?:{_UP_OR_DOWN}{_JOINT}{_SIDEWAYS}|{_SIDEWAYS}{_JOINT}{_UP_OR_DOWN})\b", re.IGNORECASE
)
_STRAIGHT = re.compile(r"\b(?:north|east|south|west)\b", re.IGNORECASE)
_ON_THE_PAGE = {word: PAGE_WORDS[step] for step, word in COMPASS_WORDS.items()}


def mark(row: Row, reply: str) -> Mark:
    reply = _DIAGONAL.sub(_diagonal_word, reply)
    return mark_answer(row, _STRAIGHT.sub(lambda m: _ON_THE_PAGE.get(m[0].lower(), ""), reply))


def _diagonal_word(found: re.Match[str]) -> str:
    words = found[0].lower()
    x = 1 if re.search("right|east", words) else -1
    return PAGE_WORDS[x, 1 if re.search("above|top|up|north", words) else -1]
