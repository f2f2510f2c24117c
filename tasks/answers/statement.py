"""Tell the choices that an answer asserts from those in its reasons, asides and denials."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

SEPARATORS = frozenset([",", ";", "/", "|", "&", "and", "or", "、"])
ENDINGS = frozenset(
    [".", "!", "-", "—", "(", ":", "because", "since", "which", "than", "as", "given", "instead",
     "e.g", "hope", "。", "although", "though", "while", "whereas"]
)  # fmt: skip
FILLERS = frozenset(
    ["the", "a", "an", "to", "of", "in", "on", "only", ".", "!", "-", "#", "(", ")", "so",
     "thus", "therefore", "hence", "clearly", "definitely", "indeed", "。", "✅"]
)  # fmt: skip
_NEGATIONS = frozenset(["not", "neither", "nor", "except", "never", "cannot", "can't", "isn't"])
_EXCEPTIONS = frozenset(["other than", "anything but", "everything but", "all but"])
_ASIDES = frozenset(["i", "think", "believe", "it", "this", "that", "is", "probably", "too", "i.e"])
_UNIMPORTANT = FILLERS | _ASIDES
_ADDITIONS = frozenset(["or", "and", "also", "possibly", "maybe", "perhaps"])
_DENIAL = re.compile(
    r"(?:(?:is |are |[-—:(] )?(?:impossible|not possible|ruled out|excluded|[❌✗✘])|[-—:(] no\b)"
    r"(?! (?!because|since)\w)"
)
_REMARK = re.compile(r"(?:with|where|if i|assuming|meaning)\b")
_CONCLUSIONS = frozenset(["so", "thus", "therefore", "hence"])
_STOPS = ENDINGS | _CONCLUSIONS
_LONGEST_STRAY = 2
_LONGEST_ASIDE = 60


class Piece(NamedTuple):
    text: str
    is_choice: bool


def asserted(lines: Iterable[list[Piece]]) -> tuple[str, ...] | None:
    """Each line of a list may have reasons of its own."""
    named: list[str] = []
    strays: list[str] = []
    for item in (item for line in lines for item in _items(_conclusion(line))):
        words = [piece.text for piece in item if piece.text not in _UNIMPORTANT]
        if found := [piece.text for piece in item if piece.is_choice]:
            named += found
        elif 0 < len(words) <= _LONGEST_STRAY and named and not _is_verdict(named[0]):
            strays.append(" ".join(words))
    return tuple(dict.fromkeys(named + strays)) if named else None


def opens_with_choice(pieces: list[Piece]) -> bool:
    return next((p.is_choice for p in pieces if p.is_choice or p.text not in FILLERS), False)


def _conclusion(pieces: list[Piece]) -> list[Piece]:
    """A line that opens with a choice answers first. One that opens with prose may answer last."""
    first = _statement(pieces)
    if opens_with_choice(pieces):
        return first
    words = [piece.text for piece in pieces]
    for breaks in (_CONCLUSIONS, {"."}):
        start = max((n for n, word in enumerate(words[:-1], 1) if word in breaks), default=0)
        last = _statement(pieces[start:]) if start else []
        if named := {piece for piece in last if piece.is_choice}:
            if breaks is _CONCLUSIONS:
                return last
            return first if named <= set(first) else []
    return first


def _items(pieces: list[Piece]) -> Iterator[list[Piece]]:
    groups = groupby(pieces, lambda piece: not piece.is_choice and piece.text in SEPARATORS)
    return (list(group) for separates, group in groups if not separates)


def _is_verdict(choice: str) -> bool:
    """What follows one is a remark, as in "Yes, it could" and "No: impossible"."""
    return choice.lower() in ("yes", "no")


def _statement(pieces: list[Piece]) -> list[Piece]:
    """The answer without the reasons, or the denials, around it."""
    words = [piece.text for piece in pieces]
    kept: list[Piece] = []
    answered, index = False, 0
    if words[:1] in (["since"], ["because"], ["given"]) and "," in words:
        index = words.index(",") + 1
    while index < len(pieces):
        piece, after = pieces[index], words[index + 1 : index + 5]
        if piece.is_choice and not _is_verdict(piece.text) and _DENIAL.match(" ".join(after)):
            return _before_last(kept, {";", "but"} if after[0] == "are" else SEPARATORS | {"but"})
        if piece.is_choice:
            answered = True
        elif piece.text in _NEGATIONS or " ".join(words[index : index + 2]) in _EXCEPTIONS:
            return _without_last_remark(kept)
        elif answered and piece.text == "→" and opens_with_choice(pieces[index + 1 : index + 4]):
            return []  # Either a correction or a sequence.
        elif answered and piece.text == "," and _REMARK.match(" ".join(after)):
            return kept
        elif answered and (end := _aside_end(words, index)):
            index = end
            continue
        elif answered and piece.text in _STOPS and _ADDITIONS.isdisjoint(after[:1]):
            return _without_last_remark(kept)
        kept.append(piece)
        index += 1
    return kept


def _aside_end(words: list[str], index: int) -> int | None:
    """Where the list goes on after brackets, as in "north (same column), east"."""
    aside = words[index : index + _LONGEST_ASIDE] if words[index] == "(" else []
    if ")" not in aside or aside[1] in _ADDITIONS:
        return None
    end = words.index(")", index) + 1
    return end if SEPARATORS.intersection(words[end : end + 1]) else None


def _before_last(pieces: list[Piece], breaks: Iterable[str]) -> list[Piece]:
    return pieces[: max((n for n, piece in enumerate(pieces) if piece.text in breaks), default=0)]


def _without_last_remark(pieces: list[Piece]) -> list[Piece]:
    """Drop the "but" of "north, but not east"."""
    while pieces and not pieces[-1].is_choice and pieces[-1].text in ("but", "all", "it", "is"):
        pieces.pop()
    return pieces
