"""Mark a list of moves, in which order and repeats count."""

import re

from roomspace.core.records import Row
from roomspace.replies.final import final_answer
from roomspace.replies.marking import UNPARSED, Mark
from roomspace.suites.compass import COMPASS_WORDS

_MOVES = {
    spelling: word
    for word in COMPASS_WORDS.values()
    for spelling in (word.replace("-", ""), "".join(half[0] for half in word.split("-")))
}
_REMARK = re.compile(
    r"\([^()]*\)|\. .*|\b(?:to|into) the (?!north|south|east|west)\w+"
    r"|\b(?:go|move|first|then|and|to the)\b"
)
_HALVES = r"\b(north|south)[-‐‑–{space}](east|west)\b"


def moves_in(text: str, directions: int) -> list[str]:
    """Words that are no move are kept, so that such a list is never right."""
    # "north east" is one move only where there are diagonals.
    halves = _HALVES.format(space=" " if directions == 8 else "")
    joined = re.sub(halves, r"\1\2", _REMARK.sub(",", text.lower()))
    return [_MOVES.get(word, word) for word in re.findall(r"\w+", joined)]


def mark_route(row: Row, reply: str) -> Mark:
    line = final_answer(reply) or ""
    moves = moves_in(re.sub(r"^\((.*)\)$", r"\1", line), row["directions"])
    if not set(moves) & set(COMPASS_WORDS.values()):
        return UNPARSED
    return Mark(tuple(moves), float(moves == list(row["answer"])))
