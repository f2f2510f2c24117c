"""Read the numbers in one line of an answer, with their units and the axes that they lie along."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from roomspace.tasks.answers.writing import Pair

NUMBER_WORDS = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen",
    "nineteen",
)  # fmt: skip
METRES = {
    spelling: metres
    for metres, spellings in {
        1.0: "m metre metres meter meters",
        0.01: "cm centimetre centimetres centimeter centimeters",
        0.001: "mm millimetre millimetres millimeter millimeters",
        0.3048: "ft foot feet ′",
        0.0254: "in inch inches ″",
    }.items()
    for spelling in spellings.split()
}

Axes = Mapping[str, tuple[int, int]]
"""For each word, which of a pair's two numbers it names, and with what sign."""

FLOOR_AXES: Axes = {
    word: axis
    for axis, words in {
        (0, 1): "x right rightward rightwards",
        (0, -1): "left leftward leftwards",
        (1, 1): "y z ahead forward forwards front",
        (1, -1): "behind back backward backwards rear",
    }.items()
    for word in words.split()
}
PICTURE_AXES: Axes = {"x": (0, 1), "column": (0, 1), "y": (1, 1), "row": (1, 1)}
BESIDE_NUMBERS = frozenset(
    [*METRES, *FLOOR_AXES, *PICTURE_AXES, "about", "approx", "approximately", "roughly", "around",
     "exactly", "the", "to", "and", "at", "is", "so", "e", "px", "pixels", "position", "json"]
)  # fmt: skip
WORD = re.compile(r"[^\W\d_]+")

_LARGEST = 1e9
# "in" is a unit only where no noun follows it.
_UNIT = "|".join(sorted(METRES.keys() - {"in"}, key=len, reverse=True)) + (
    rf"|in(?! (?!(?:and|to|{'|'.join(FLOOR_AXES.keys() - {'front'})})\b)[a-z])|%|px|pixels"
)
_NUMBER = re.compile(
    r"(?<![\w.])(?P<digits>[-+]?(?:\d++(?:\.\d*+)?|\.\d++)(?:e[-+]?\d++)?)"
    rf"(?: ?(?P<unit>{_UNIT}))?(?![a-z\d]|\.\d)"
)
_DECIMAL = r"(-?\d{1,9}(?:\.\d{1,9})?)"
_PLAIN_PAIR = re.compile(rf"[ :(\[]*+{_DECIMAL}, ?{_DECIMAL}[ ;|)\]]*+")
_LOOSE_UNIT = re.compile(rf"(?<![a-z'])(?!in\b)(?:{_UNIT})(?![a-z])")
_FEET_AND_INCHES = re.compile(
    r"""(?<![\w.])(\d{1,4}) ?(?:['′]|ft\.?|feet|foot),? ?(?:and )?(\d{1,2}(?:\.\d{1,4})?) ?"""
    r"""(?:["″]|''|inch(?:es)?|in\b)"""
)
_SPACED_MINUS = re.compile(r"(?:^|(?<=[,(\[:=])) ?- (?=[\d.])")
_MINUS_SIGNS = re.compile("[−–‑‐－]|minus |negative ")
_ASIDE = re.compile(
    r"(?:±|\+/?-|\bpm\b) ?[\d.]+|\b(?:in )?(?:picture|image|frame|view|photo) \d++(?!\.\d)"
)
_SIDE_IN_BRACKETS = re.compile(
    r"(-?)(?<![\d.])([\d.]++ ?[a-z]{0,6}) ?\((?:to the )?(left|behind)\)"
)
_OPPOSITES = {"left": "right", "behind": "ahead"}
_SIDE = rf"\b(?:{'|'.join(word for word in FLOOR_AXES if len(word) > 1)})\b"
_BOTH_SIDES = re.compile(rf"{_SIDE}[a-z ,]{{0,20}} (?:and|to) [a-z ]{{0,20}}{_SIDE}")
# Bounds, ranges, sums and other units: each would make a plain reading of the number wrong.
_NOT_ONE_VALUE = re.compile(
    r"[<>≤≥^/×√½¼¾°]|\d(?:-\d|\+)|\b(?:not|no|cannot|can.t|unable|or|than|least|most"
    r"|up to|over|under|between|nan"
    r"|inf|infinity|null|sqrt|d?frac|times|pi|half|dozen|hundred|thousand|km|kilomet\w+|dm|yards?"
    r"|yd|miles?|tiles?|degrees?|north|south|east|west)\b"
)


class Number(NamedTuple):
    value: float
    unit: str | None


def normalised(line: str) -> str:
    """Lower case, with one kind of minus sign, and without margins of error."""
    line = _ASIDE.sub("", _MINUS_SIGNS.sub("-", line.lower()))
    line = _SPACED_MINUS.sub(" -", line) if "- " in line else line
    return _SIDE_IN_BRACKETS.sub(_signed_once, line) if "(" in line else line


def _signed_once(found: re.Match[str]) -> str:
    """In "-1 (left)" the word only explains the sign, and in "1 (left)" it gives it."""
    minus, amount, side = found.groups()
    return f"-{amount} {_OPPOSITES[side]}" if minus else f"{amount} {side}"


def numbers_in(line: str) -> list[Number]:
    """Empty where the line gives no definite values. A unit that is named once holds for all."""
    if _NOT_ONE_VALUE.search(line):
        return []
    line = _FEET_AND_INCHES.sub(lambda m: f"{12 * int(m[1]) + float(m[2])} inches", line)
    found = _NUMBER.findall(line)
    units = {unit for _, unit in found if unit} or set(_LOOSE_UNIT.findall(line))
    shared = units.pop() if len(units) == 1 else None
    numbers = [Number(float(digits), unit or shared) for digits, unit in found]
    return numbers if all(abs(number.value) <= _LARGEST for number in numbers) else []


def in_metres(number: Number) -> float | None:
    factor = METRES.get(number.unit or "m")
    return None if factor is None else number.value * factor


def plain_pair(line: str) -> Pair | None:
    """Two numbers and nothing else, as most replies have it. This spares the slower reading."""
    found = _PLAIN_PAIR.fullmatch(line)
    return (float(found[1]), float(found[2])) if found else None


def position_in(line: str) -> Pair | None:
    if pair := plain_pair(line):
        return pair
    return along_axes(line, list(map(in_metres, numbers_in(line))), FLOOR_AXES)


def along_axes(line: str, values: list[float | None], axes: Axes) -> Pair | None:
    """Two values in the order of the axes, whichever way the line puts them."""
    if len(values) != 2 or values[0] is None or values[1] is None:
        return None
    first, second = values[0], values[1]
    named = [axes[word] for word in re.findall("[a-z]+", line) if word in axes]
    if not named:
        return first, second
    if sorted(axis for axis, _ in named) != [0, 1]:
        return None
    if _only_describes(line):
        is_at_odds = any(sign < 0 < (first, second)[axis] for axis, sign in named)
        return None if is_at_odds else (first, second)
    (axis, first_sign), (_, second_sign) = named
    if max(first, first_sign) < 0 or max(second, second_sign) < 0:  # "-1 m to the left"
        return None
    first, second = first * first_sign, second * second_sign
    return (second, first) if axis else (first, second)


def _only_describes(line: str) -> bool:
    """As in "1, 2, ahead and to the right", whose words do not label the numbers one by one."""
    found = _BOTH_SIDES.search(line)
    return bool(
        found and not (_NUMBER.search(line, 0, found.start()) and _NUMBER.search(line, found.end()))
    )
