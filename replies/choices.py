"""Work out which of a question's choices a reply names."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from roomspace.replies.final import MAX_ANSWER_CHARS, plain, stated_answers, without_thinking

_TOKEN = re.compile(r"n/a\b|(?:(?<!\w)-(?=\d))?[^\W_]+(?:[-_'.][^\W_]+)*|[^\s\"'“”‘\[\]_]")
_DASHES = str.maketrans("‐‑–−’", "----'")
_SEPARATORS = frozenset([",", ";", "/", "|", "&", "and", "or", "、"])
_ENDINGS = frozenset([".", "!", "-", "—", "(", ":", "because", "since", "which", "than", "as"])
_NEGATIONS = frozenset(["not", "neither", "nor", "except", "never", "cannot", "can't", "isn't"])
_FILLERS = frozenset(["the", "a", "an", "to", "of", "in", "on", "only", ".", "!", "-", "#", ")"])
_ASIDES = frozenset(["i", "think", "believe", "it", "this", "that", "is", "probably", "too"])
_ADDITIONS = frozenset(["or", "and", "also", "possibly", "maybe", "perhaps"])
_LONGEST_STRAY = 2
_OTHER_SPELLINGS = {
    "overlap": ("overlaps", "overlapping"),
    "dontknow": ("do not know", "dk", "unknown"),
}
_COMPASS = re.compile(r"(?:(n)orth|(s)outh)?(?:(e)ast|(w)est)?")


class _Piece(NamedTuple):
    text: str
    is_choice: bool


def read_choices(reply: str, choices: Sequence[str]) -> tuple[str, ...] | None:
    """The choices in a reply's last answer, in the order given, or None if it names none.

    A list item that is no choice is kept as typed, so that such a list is never right.
    """
    text, offered = without_thinking(reply), tuple(choices)
    for stated in stated_answers(text):
        pieces = _pieces(stated.line, offered)
        if stated.labelled or _opens_with_choice(pieces):
            return _named(pieces)
    return _unmarked(text.strip(), offered)


def spelling_key(text: str) -> str:
    """The same for `North-East`, `north east` and `northeast`."""
    return _key(_tokens(text))


def _unmarked(text: str, choices: tuple[str, ...]) -> tuple[str, ...] | None:
    """Without a marker, only choices standing alone count, or an opening "Yes," or "No,"."""
    for line in (text.rpartition("\n")[2], text.partition("\n")[0]):
        if len(line) > MAX_ANSWER_CHARS:
            continue
        pieces = _pieces(plain(line), choices)
        bare = all(p.is_choice or p.text in _SEPARATORS | _FILLERS for p in pieces)
        if bare and (named := _named(pieces)):
            whole = _pieces(plain(text[:MAX_ANSWER_CHARS].replace("\n", ",")), choices)
            listed = all(p.is_choice or p.text in _SEPARATORS | _FILLERS for p in whole)
            return _named([p for p in whole if p.is_choice]) if listed else named
    opening = plain(text[:200].partition("\n")[0])
    if re.match(r"(yes|no)\s*[,.!:—-]", opening, re.IGNORECASE):
        return _named(_pieces(opening, choices))
    return None


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(unicodedata.normalize("NFKC", text).translate(_DASHES).casefold())


def _key(tokens: Sequence[str]) -> str:
    # Spaces between digits stay, or "1 2" would be twelve.
    return re.sub(r"(?<=\D)[-_' ](?!\d)|(?<=[^\W\d]) | (?=\D)", "", " ".join(tokens))


@lru_cache(maxsize=1024)
def _spellings(choices: tuple[str, ...]) -> tuple[dict[str, str], int]:
    """Each choice under every key that means it, and the most tokens that one can take."""
    spelt = [(other, choice) for choice in choices for other in _other_spellings(choice)]
    spelt += [(choice, choice) for choice in choices]
    longest = max(len(_tokens(text.replace("-", " "))) for text, _ in spelt)
    return {spelling_key(text): choice for text, choice in spelt}, longest + 1


def _other_spellings(choice: str) -> Iterator[str]:
    key = spelling_key(choice)
    yield from _OTHER_SPELLINGS.get(key, ())
    if plain(choice) != choice:
        yield plain(choice)
    if key and (compass := _COMPASS.fullmatch(key)):
        yield "".join(filter(None, compass.groups()))
    if halves := re.fullmatch(r"(\w+)-(left|right|east|west)", choice):
        yield from (f"{halves[1]} {of}and to the {halves[2]}" for of in ("", "of "))


def _pieces(text: str, choices: tuple[str, ...]) -> list[_Piece]:
    """The text as choices and other tokens. The longest spelling wins."""
    spellings, longest = _spellings(choices)
    tokens, pieces, start = _tokens(text), [], 0
    while start < len(tokens):
        for end in range(min(start + longest, len(tokens)), start, -1):
            choice = spellings.get(_key(tokens[start:end]))
            if choice is not None and not _is_determiner(tokens, start, end):
                pieces.append(_Piece(choice, True))
                break
        else:
            pieces.append(_Piece(tokens[start], False))
        start = end
    return pieces


def _is_determiner(tokens: list[str], start: int, end: int) -> bool:
    """As in "Yes, there is no conflict"."""
    if start == 0 or tokens[start:end] not in (["no"], ["a"]) or end == len(tokens):
        return False
    return tokens[end].isalpha() and tokens[end] not in _SEPARATORS | _ENDINGS


def _opens_with_choice(pieces: list[_Piece]) -> bool:
    return next((p.is_choice for p in pieces if p.is_choice or p.text not in _FILLERS), False)


def _named(pieces: list[_Piece]) -> tuple[str, ...] | None:
    named: list[str] = []
    strays: list[str] = []
    items = groupby(_statement(pieces), lambda p: not p.is_choice and p.text in _SEPARATORS)
    for item in (list(group) for separates, group in items if not separates):
        words = [piece.text for piece in item if piece.text not in _FILLERS | _ASIDES]
        if found := [piece.text for piece in item if piece.is_choice]:
            named += found
        elif 0 < len(words) <= _LONGEST_STRAY and named and _is_list(named):
            strays.append(" ".join(words))
    return tuple(dict.fromkeys(named + strays)) if named else None


def _is_list(named: list[str]) -> bool:
    """What follows "Yes," is a remark, as in "Yes, it could"."""
    return named[0].lower() not in ("yes", "no")


def _statement(pieces: list[_Piece]) -> list[_Piece]:
    """The answer without the reasons, or the denials, that follow it."""
    kept: list[_Piece] = []
    answered = False
    for index, piece in enumerate(pieces):
        following = pieces[index + 1].text if index + 1 < len(pieces) else ""
        if piece.is_choice:
            answered = True
        elif piece.text in _NEGATIONS:
            return _without_last_remark(kept)
        elif piece.text == "(" and answered and _is_gloss(pieces[index + 1 : index + 3]):
            continue
        elif piece.text in _ENDINGS and answered and following not in _ADDITIONS:
            return _without_last_remark(kept)
        kept.append(piece)
    return kept


def _is_gloss(pieces: list[_Piece]) -> bool:
    """As in "north (N), east (E)"."""
    return len(pieces) == 2 and pieces[1].text == ")"


def _without_last_remark(pieces: list[_Piece]) -> list[_Piece]:
    """Drop the "but" of "north, but not east"."""
    while pieces and not pieces[-1].is_choice and pieces[-1].text in ("but", "all", "it", "is"):
        pieces.pop()
    return pieces
