"""Tell the choices that an answer asserts from those in its reasons, asides and denials."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

SEPARATORS = frozenset([",", ";", "/", "|", "&", "and", "or", "、"])
ENDINGS = frozenset(
    [".", "!", "-", "—", "(", ":", "because", "since", "which", "than", "as", "given", "instead",
     "e.g", "hope", "。", "although", "though", "while", "whereas", "unlike",
     "excluded", "impossible"]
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
    r"(?:(?:is |are |[-—:(] )?(?:impossible|not possible|ruled out|excluded|fails?|[❌✗✘])"
    r"|[-—:(] no\b)(?! (?!because|since)\w)"
)
_REMARK = re.compile(r"(?:with|where|if i|assuming|meaning|that is)\b")
_CONCLUSIONS = frozenset(["so", "thus", "therefore", "hence"])
_STOPS = ENDINGS | _CONCLUSIONS
_LONGEST_STRAY = 2
_LONGEST_ASIDE = 60


class Token(NamedTuple):
    text: str
    is_choice: bool


def asserted(lines: Iterable[list[Token]]) -> tuple[str, ...] | None:
    """Each line of a list may have reasons of its own."""
    named: list[str] = []
    strays: list[str] = []
    for item in (item for line in lines for item in _items(_conclusion(line))):
        words = [token.text for token in item if token.text not in _UNIMPORTANT]
        if found := [token.text for token in item if token.is_choice]:
            named += found
        elif 0 < len(words) <= _LONGEST_STRAY and named and not _is_verdict(named[0]):
            strays.append(" ".join(words))
    return tuple(dict.fromkeys(named + strays)) if named else None


def opens_with_choice(tokens: list[Token]) -> bool:
    return next((t.is_choice for t in tokens if t.is_choice or t.text not in FILLERS), False)


def _conclusion(tokens: list[Token]) -> list[Token]:
    """A line that opens with a choice answers first. One that opens with prose may answer last."""
    first = _statement(tokens)
    if opens_with_choice(tokens):
        return first
    words = [token.text for token in tokens]
    for breaks in (_CONCLUSIONS, {"."}):
        pairs = enumerate(pairwise(words), 1)
        start = max(
            (n for n, (word, after) in pairs if word in breaks and after != "is"), default=0
        )
        last = _statement(tokens[start:]) if start else []
        if named := {token for token in last if token.is_choice}:
            if breaks is _CONCLUSIONS:
                return last
            return first if named <= set(first) else []
    return first


def _items(tokens: list[Token]) -> Iterator[list[Token]]:
    groups = groupby(tokens, lambda token: not token.is_choice and token.text in SEPARATORS)
    return (list(group) for separates, group in groups if not separates)


def _is_verdict(choice: str) -> bool:
    """What follows one is a remark, as in "Yes, it could" and "No: impossible"."""
    return choice.lower() in ("yes", "no")


def _statement(tokens: list[Token]) -> list[Token]:
    """The answer without the reasons, or the denials, around it."""
    words = [token.text for token in tokens]
    kept: list[Token] = []
    answered, index = False, 0
    if words[:1] in (["since"], ["because"], ["given"]) and "," in words:
        index = words.index(",") + 1
    while index < len(tokens):
        token, after = tokens[index], words[index + 1 : index + 5]
        if token.is_choice and not _is_verdict(token.text) and _DENIAL.match(" ".join(after)):
            return _before_last(kept, {";", "but"} if after[0] == "are" else SEPARATORS | {"but"})
        if token.is_choice:
            answered = True
        elif token.text in _NEGATIONS or " ".join(words[index : index + 2]) in _EXCEPTIONS:
            return _without_last_remark(kept)
        elif answered and token.text == "→" and opens_with_choice(tokens[index + 1 : index + 4]):
            return []  # Either a correction or a sequence.
        elif answered and token.text == "," and _REMARK.match(" ".join(after)):
            return kept
        elif answered and words[index : index + 2] == ["and", "the"] and "is" in after:
            return []  # A second statement, about something else.
        elif answered and (end := _aside_end(words, index)):
            index = end
            continue
        elif answered and token.text in _STOPS and _ADDITIONS.isdisjoint(after[:1]):
            return _without_last_remark(kept)
        kept.append(token)
        index += 1
    return kept


def _aside_end(words: list[str], index: int) -> int | None:
    """Where the list goes on after brackets, as in "north (same column), east"."""
    aside = words[index : index + _LONGEST_ASIDE] if words[index] == "(" else []
    if ")" not in aside or aside[1] in _ADDITIONS:
        return None
    end = words.index(")", index) + 1
    return end if SEPARATORS.intersection(words[end : end + 1]) else None


def _before_last(tokens: list[Token], breaks: Iterable[str]) -> list[Token]:
    return tokens[: max((n for n, token in enumerate(tokens) if token.text in breaks), default=0)]


def _without_last_remark(tokens: list[Token]) -> list[Token]:
    """Drop the "but" of "north, but not east"."""
    while tokens and not tokens[-1].is_choice and tokens[-1].text in ("but", "all", "it", "is"):
        tokens.pop()
    return tokens
