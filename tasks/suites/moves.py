"""Read the moves, or the path, that a reply gives. Order and repeats count."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import accumulate

from roomspace.core.compass import CARDINALS, DIRECTIONS, compass_word
from roomspace.tasks.answers.marking import UNPARSED, Mark
from roomspace.tasks.suites.points import POINT, Point, moved, points_in

MAX_MOVES = 2000

_DIAGONALS = {
    spelling: compass_word(code)
    for code in DIRECTIONS[1::2]
    for spelling in (code.lower(), compass_word(code).replace("-", ""))
}
_ON_A_PAGE = dict(zip(("up", "right", "down", "left"), CARDINALS, strict=True))
_NUMBERS = {"one": 1, "once": 1, "two": 2, "twice": 2, "three": 3, "four": 4, "five": 5}
_LIST_NUMBER = re.compile(r"(?:^|(?<=\s))\d{1,3}[.)](?= )")
_NEXT_SENTENCE = re.compile(r"\. (?=(?!Then\b)[A-Z][a-z]* [a-z]).*")
_BRACKETED = re.compile(r"\([^()]*\)")
_BREAK = re.compile(
    r"[,;→]|->|\b(?:then|and)\b|\b(?:to|into|from) the (?!north|south|east|west|left|right)\w+"
)
_FILLER = re.compile(
    r"\b(?:go|move|first|finally|from|to|the|by|reach|steps?|cells?|units?|times)\b"
    r"|x(?= ?\d)|(?<=\d)x\b"
)


def moves_in(text: str, moves: Collection[str], counts: bool = True) -> list[str]:
    """Read `east, east, north`, `EEN`, `2 east, north` or `E2 N` as names out of `moves`.

    A word that is none of them is kept, so that such a list is never right. `NE` is a diagonal
    even where there are none. Without `counts`, a number is a distance and is passed over.
    """
    words = {move: move for move in moves if "-" not in move}
    if "north" in moves and "up" not in moves:
        words |= _ON_A_PAGE
    text = re.sub(r"^\((.*)\)$", r"\1", _first_sentence(text).strip())
    text = _BRACKETED.sub(",", text).lower()
    # "north east" is one move only where there are diagonals.
    joint = "[-‐‑– ]" if "north-east" in moves else "[-‐‑–]"
    text = re.sub(rf"\b(north|south){joint}(east|west)\b", r"\1\2", text)
    parts = (_FILLER.sub(" ", part) for part in _BREAK.split(text))
    return [move for part in parts for move in _spelt_out(part, words, counts)]


def mark_moves(said: Sequence[str], moves: Collection[str], right: Sequence[str]) -> Mark:
    if all(move not in moves and move not in _DIAGONALS.values() for move in said):
        return UNPARSED
    return Mark(tuple(said), float(list(said) == list(right)))


def path_in(text: str, start: Point, steps: Mapping[str, Point]) -> list[Point]:
    """From `start`, which a list of places may leave out. Empty where there is no path."""
    text = _first_sentence(text)
    places, moves = points_in(text), moves_in(POINT.sub(",", text), steps)
    if 0 < len(moves) <= MAX_MOVES and set(moves) <= set(steps):
        path = list(accumulate((steps[move] for move in moves), moved, initial=start))
        if set(places) <= set(path):  # As in "from (0, 0): east, east".
            return path
    return places if not places or places[0] == start else [start, *places]


def _first_sentence(text: str) -> str:
    return _NEXT_SENTENCE.sub("", _LIST_NUMBER.sub(",", text) if text.startswith("1") else text)


def _spelt_out(part: str, words: Mapping[str, str], counts: bool) -> list[str]:
    """The moves between two commas, whose counts all come before them or all after."""
    tokens = re.findall(r"[0-9]+|[^\W0-9_]+", part)
    found: list[str] = []
    counts_lead, pending = bool(tokens) and _number(tokens[0]) is not None, 1
    for token in tokens:
        if (number := _number(token)) is None:
            first, *rest = _run(token, words)
            found += [first] * pending + rest
            pending = 1
        elif counts and counts_lead:
            pending = number
        elif counts:
            found[-1:] = found[-1:] * number
    return found


def _number(token: str) -> int | None:
    return int(token) if re.fullmatch("[0-9]{1,2}", token) else _NUMBERS.get(token)


def _run(token: str, words: Mapping[str, str]) -> Iterator[str]:
    initials = {word[0]: move for word, move in words.items()}
    if token in words or token in _DIAGONALS or not set(token) <= set(initials):
        yield words.get(token) or _DIAGONALS.get(token, token)
    else:
        yield from map(initials.__getitem__, token)
