"""Read a reply whose answer is a count, a length, a position or a point."""

import re
from collections.abc import Callable
from typing import TypeVar

from roomspace.tasks.answers.final import read_answer, visible_text
from roomspace.tasks.answers.markers import MAX_ANSWER_CHARS, Stated, has_marker
from roomspace.tasks.answers.markup import plain, unbulleted
from roomspace.tasks.answers.numbers import (
    BESIDE_NUMBERS,
    METRES,
    NUMBER_WORDS,
    PICTURE_AXES,
    WORD,
    along_axes,
    in_metres,
    normalised,
    numbers_in,
    plain_pair,
    position_in,
)
from roomspace.tasks.answers.writing import Pair

T = TypeVar("T")

_LONGEST_LINE = 400
_PLAIN_NUMBERS = re.compile(r"-?[\d.]{1,20}(?:, -?[\d.]{1,20})?")
_OPENS_WITH_NUMBER = re.compile(
    r"""(?:[\s(\["'~≈:=]|(?:about|approx\w*|roughly|around|exactly|[xyz]|right|ahead)\b)*+"""
    r"[-+]?\.?\d"
)
_REMARK = re.compile(
    r"(?:(?:[.!;—]| -) (?=[a-z])| \((?=[^)]*[a-z])|\b(?:because|since|as|which|so|based|assuming"
    r"|from|with|given|where|using|across)\b|, not\b)"
    r"(?! ?(?:or|and|maybe|perhaps|possibly|[xyz]|right|ahead|[cm]m)\b)"
)
_EQUALS = re.compile(r"[=≈]|\bapprox\b")
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_COUNTS = {
    "none": 0,
    **{word: count for count, word in enumerate(NUMBER_WORDS)},
    **{word: 10 * count for count, word in enumerate(_TENS, 2)},
}
_COUNT_WORD = re.compile(rf"\b(?:({'|'.join(_TENS)})[- ])?({'|'.join(_COUNTS)})\b(?! of\b)")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3} ?[cm]m)")
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d\d?\b)")
_SQUARED = re.compile(
    r"(?:sq\.? ?|square[ -])({0})\b|(?<![a-z])({0})(?:2\b| ?\^ ?\{{? ?2\b ?\}}?|²| squared)".format(
        "|".join(unit for unit in METRES if unit.isalpha() and unit != "in")
    )
)
_ONE_SENTENCE = re.compile(r"(?:[^.\n]|\.\d){1,200}\.")
_DATA = re.compile(r"(?s)(?:```\w*+\s*+)?([\[{].*[\]}])\s*(?:```)?")
_LABEL_MEMBER = re.compile(r'"(?:label|confidence|reason\w*|explanation)": ?(?:"[^"]*"|[\d.]+)')


def read_count(reply: str) -> float | None:
    return _read(reply, _count)


def read_length(reply: str) -> float | None:
    """In metres, as a bare number is taken to be; or, given a square unit, in square metres."""
    return _read(reply, _length)


def read_position(reply: str) -> Pair | None:
    """Metres to the right and ahead."""
    return _read(reply, position_in)


def read_point(reply: str, scale: Pair, pixels: Pair) -> Pair | None:
    """As shares of a picture of this many pixels. A bare number is a part of `scale`."""
    scales = {"%": (100, 100), "px": pixels, "pixels": pixels}

    def point(line: str) -> Pair | None:
        if pair := plain_pair(line):
            return pair[0] / scale[0], pair[1] / scale[1]
        numbers = numbers_in(line)
        pair = along_axes(line, [number.value for number in numbers], PICTURE_AXES)
        if pair is None or numbers[0].unit in METRES or numbers[0].unit != numbers[1].unit:
            return None
        width, height = scales.get(numbers[0].unit or "", scale)
        return pair[0] / width, pair[1] / height

    return _read(reply, point)


def _read(reply: str, parse: Callable[[str], T | None]) -> T | None:
    def stated(answer: Stated) -> T | None:
        if _PLAIN_NUMBERS.fullmatch(answer.line):  # As most replies have it, and much faster.
            return parse(answer.line)
        line = _prepared(answer.line, parse)
        if opening := _OPENS_WITH_NUMBER.match(line):
            remark = _REMARK.search(line, opening.end())
            return parse(line[: remark.start()] if remark else line)
        return None if answer.marker == "mention" else parse(line)

    def unmarked(text: str) -> T | None:
        if data := _DATA.fullmatch(text[:MAX_ANSWER_CHARS]):
            return parse(_prepared(plain(data[1]), parse))
        before, _, last = text[-MAX_ANSWER_CHARS:].rpartition("\n")
        line = _prepared(plain(last), parse)
        is_list_item = unbulleted(last) != last or (before and re.fullmatch(r"\d+[.)]", last))
        is_bare = BESIDE_NUMBERS.issuperset(WORD.findall(_SQUARED.sub("", line)))
        return parse(line) if is_bare and not is_list_item else None

    value = read_answer(reply, stated, unmarked)
    if value is None and _ONE_SENTENCE.fullmatch(text := visible_text(reply).strip()):
        return None if has_marker(text) else parse(_prepared(plain(text), parse))
    return value


def _prepared(line: str, parse: Callable[[str], object]) -> str:
    if len(line) > _LONGEST_LINE:
        line = line[:_LONGEST_LINE].rpartition(". ")[0]
    line = normalised(_LABEL_MEMBER.sub("", line))
    if parse is _count and not any(map(str.isdigit, line[:1])):
        return _COUNT_WORD.sub(lambda m: str(_COUNTS.get(m[1], 0) + _COUNTS[m[2]]), line)
    return line


def _count(line: str) -> float | None:
    numbers = numbers_in(_EQUALS.split(line)[-1])
    return numbers[0].value if len(numbers) == 1 else None


def _length(line: str) -> float | None:
    result = _DECIMAL_COMMA.sub(".", _THOUSANDS.sub("", _EQUALS.split(line)[-1]))
    result, squared = _SQUARED.subn(lambda found: f" {found[1] or found[2]}", result)
    numbers = numbers_in(result)
    if squared and len(numbers) == 1:
        return numbers[0].value * METRES.get(numbers[0].unit or "m", 1.0) ** 2
    return in_metres(numbers[0]) if len(numbers) == 1 else None
