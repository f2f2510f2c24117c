"""What surrounds a story and its question: the conventions before, the answer's form after."""

from collections.abc import Sequence
from functools import lru_cache

from roomspace.calculi.calculus import OTHER, phrase_about
from roomspace.calculi.grid import side_of
from roomspace.calculi.registry import BUILT_IN
from roomspace.core.records import Row
from roomspace.tasks.answers.writing import ASK_FOR_YES_OR_NO, ask_for_form
from roomspace.tasks.stories.kinds import find_kind
from roomspace.tasks.stories.vocabulary import Vocabulary

_SPEAK_FOR_THEMSELVES = {c.name for c in BUILT_IN if not c.domain.premise}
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
    """All that the solver assumes."""
    if not words.wording.states_conventions:
        return ""
    grid = [_GRID.format(area=_ROOM if is_square else _AREA, side=side)] if side else []
    each = [calculus.conventions(side, words.view) for calculus in words.kind.calculi]
    # A calculus may repeat what it shares with one of its parts.
    own = [text for text in each if not any(text in other and text != other for other in each)]
    return words.wording.changed(" ".join(filter(None, [*grid, words.kind.domain.premise, *own])))


@lru_cache(maxsize=1024)
def find_ending(words: Vocabulary, codes: Sequence[str]) -> str:
    choices = [words.choices[code] for code in codes]
    if (asked := words.kind.asked).name not in _SPEAK_FOR_THEMSELVES:
        meanings = [asked.words(code, words.view).phrase for code in codes]
        if any(OTHER in meaning for meaning in meanings):
            meanings = [phrase_about(meaning, "B") for meaning in meanings]
        choices = [
            f"{choice} ({meaning})" for choice, meaning in zip(choices, meanings, strict=True)
        ]
    return words.wording.changed(_EVERY.format(choices=", ".join(choices)))


def prompt(*paragraphs: str) -> str:
    return _BREAK.join(filter(None, paragraphs))


def glossary(row: Row) -> dict[str, str]:
    """Each code that a story of the row's kind can use, and what it says, in the row's view."""
    side = side_of(row["d"]) if row["d"] else 0
    kind = find_kind(row["kind"])
    return {
        code: "A is "
        + phrase_about(
            calculus.words(code, row["view"]).phrase,
            "B" if calculus.between_objects else "the room",
        )
        for calculus in kind.calculi
        for code in calculus.codes_on(side)
    }
