"""What surrounds a story and its question: the conventions before, the answer's form after."""

from collections.abc import Sequence
from functools import lru_cache

from roomspace.calculi.grid import side_of
from roomspace.calculi.registry import BUILT_IN
from roomspace.core.records import Row
from roomspace.tasks.answers.writing import ASK_FOR_YES_OR_NO, ask_for_form
from roomspace.tasks.stories.kinds import find_kind
from roomspace.tasks.stories.vocabulary import Vocabulary

_BUILT_IN = {calculus.name for calculus in BUILT_IN}
_BREAK = "\n\n"
_GRID = (
    "Treat {area} as a grid of {side} by {side} square tiles, lined up with the compass, and each "
    "object as a point at the centre of one tile. Objects may share a tile, and their sizes and "
    "usual places play no part."
)
_ROOM = "the room"
_AREA = "the square area around the room, whatever its walls,"
_COULD = "Answer Yes if at least one arrangement fits the story and the question, and otherwise No."
_CAN = "Answer Yes if at least one arrangement fits the whole story, and otherwise No."
_EVERY = (
    "Give every answer that holds in at least one arrangement that fits the story, out of: "
    "{choices}. " + ask_for_form("a, b")
)

COULD_ENDING = f"{_COULD} {ASK_FOR_YES_OR_NO}"
CONSISTENCY_ENDING = f"{_CAN} {ASK_FOR_YES_OR_NO}"


@lru_cache(maxsize=1024)
def conventions(words: Vocabulary, side: int, is_square: bool) -> str:
    """All that the solver assumes. The original tells none of it."""
    if words.rules == "original":
        return ""
    grid = [_GRID.format(area=_ROOM if is_square else _AREA, side=side)] if side else []
    return " ".join(grid + [c.conventions(side, words.view) for c in words.kind.calculi])


@lru_cache(maxsize=1024)
def find_ending(words: Vocabulary, codes: Sequence[str]) -> str:
    choices = [words.choices[code] for code in codes]
    if words.kind.asked.name not in _BUILT_IN:  # A plug-in's names may not speak for themselves.
        meanings = [words.kind.asked.words(code, words.view).phrase for code in codes]
        choices = [
            f"{choice} ({meaning})" for choice, meaning in zip(choices, meanings, strict=True)
        ]
    return _EVERY.format(choices=", ".join(choices))


def prompt(*paragraphs: str) -> str:
    return _BREAK.join(filter(None, paragraphs))


def glossary(row: Row) -> dict[str, str]:
    """Each code that a story of the row's kind can use, and what it says, in the row's view."""
    side = side_of(row["d"]) if row["d"] else 0
    kind = find_kind(row["kind"])
    return {
        code: f"A is {calculus.words(code, row['view']).phrase} "
        + ("the room" if calculus in kind.places else "B")
        for calculus in kind.calculi
        for code in calculus.codes_on(side)
    }
