"""Settle which of the answers in a reply is its final one."""

import re
from collections.abc import Callable, Iterator
from typing import TypeVar

from roomspace.tasks.answers.json_replies import with_json_read
from roomspace.tasks.answers.markers import (
    MAX_ANSWER_CHARS,
    Stated,
    has_marker,
    is_prose,
    stated_answers,
    with_alternatives_joined,
)
from roomspace.tasks.answers.markup import plain, without_deletions
from roomspace.tasks.answers.thinking import without_thinking

T = TypeVar("T")

_RETRACTION = re.compile(
    r"""[-.!?,;…—–(\n][\s*_>#]{0,6}+(?=[a-z])(?:(?:but|no|oh|ah|hm+|er|um)[\s,.…—-]{1,4}+){0,2}
    (?:(?P<mild>actually|sorry(?!\ for|\W*$)|hm+|edit|update)
      | wait|hold\ on|correction|oops|scratch\ that|(?:or\ )?rather(?=,)|or\ rather|i\ meant?
      | on\ (?:second\ thoughts?|reflection|closer\ \w+)|make\ that|my\ (?:mistake|bad)
      | just\ kidding|(?:oh,?\ and|i\ (?:forgot|missed|misread|overlooked))\b[^.\n]*
      | i\ (?:was\ wrong|made\ (?:a\ mistake|an\ error)|take\ (?:that|it)\ back|retract)
      | (?:i(?:'ll|\ will)?\ |let\ me\ )?chang(?:e|ing)\ (?:my\ answer|that|it)\ to
      | (?:that|this)(?:'s|\ is|\ was)\ (?:wrong|incorrect|not\ (?:right|correct))
      | (?:let\ me|i\ need\ to)\ re-?(?:consider|think|do|count|calculate)
    )\b""",
    re.IGNORECASE | re.VERBOSE,
)
_NEXT_TURN = re.compile(r"\n(?:Human|User|USER):")
_NEARBY_CHARS = 80
_BEFORE_CORRECTION = re.compile(
    r"(?:[\s*_,.:!…—–]|- |no\W{1,3}(?=it(?:'s| is| should be) (?!not|im|possible))"
    r"|(?:it|that)(?:'s| is| (?:should|must) be) )*+",
    re.IGNORECASE,
)
_CONFIRMATION = re.compile(
    r"(?:\b(?:answer|that|it|this)(?: still)?(?: holds| stands| checks out"
    r"|(?:'s| is| was) (?:right|correct|fine))|\bconfirmed)\W*$",
    re.IGNORECASE,
)
_CONCLUSION = re.compile(r"\b(?:so|thus|therefore|hence|final|correct)\b[^.\n]*$", re.IGNORECASE)
_ALONE_IN_A_BOX = re.compile(r"(?i)(?:\n|answers?(?: is| are)?)\W*\w+\s?\{$")
_INEQUALITY = re.compile(r"(?<!-)[<>≤≥≠]|\\(?:[lg]eq?|neq?)\b")
_FENCE = re.compile(r"```\w*+\n(.*?)```", re.DOTALL)


def read_answer(
    reply: str,
    read_stated: Callable[[Stated], T | None],
    read_unmarked: Callable[[str], T | None],
) -> T | None:
    """A reply's final answer, or None where it has none that can be read with confidence.

    `read_stated` reads what follows a marker, and `read_unmarked` a text that has none.
    Each gives None where it finds no answer of its type.
    """
    text = visible_text(reply)
    answers = stated_answers(text)
    for answer in answers:
        if retraction := _RETRACTION.search(answer.rest, 1):
            answer = answer.cut(retraction.start())
        value = read_stated(answer)
        if value is None and answer.marker != "label":
            continue
        if answer.marker != "label" and _is_disputed(text, answer, value, answers, read_stated):
            return None
        return _corrected(value, text[answer.start :], read_unmarked)
    value = read_unmarked(text.strip())
    if value is None and (retraction := _RETRACTION.search(text, 1, _NEARBY_CHARS)):
        first = read_unmarked(text[: retraction.start() + 1].strip())
        return None if first is None else _corrected(first, text, read_unmarked)
    return value


def visible_text(reply: str) -> str:
    """What a reply tells its reader: no thinking, nothing struck through, and JSON read."""
    text = with_json_read(without_deletions(without_thinking(reply)))
    if (turn := _NEXT_TURN.search(text)) and has_marker(text[: turn.start()]):
        text = text[: turn.start()]  # A base model may go on to invent the next question.
    return with_alternatives_joined(text)


def _is_disputed(
    text: str,
    later: Stated,
    value: T | None,
    earlier: Iterator[Stated],
    read: Callable[[Stated], T | None],
) -> bool:
    """Whether it goes against an announced answer, with no sign that it replaces it."""
    is_box = later.marker == "box"
    if is_box and _ALONE_IN_A_BOX.search(text[max(0, later.start - _NEARBY_CHARS) : later.start]):
        return False
    outranking = ("label",) if is_box else ("label", "box")
    announced = next((answer for answer in earlier if answer.marker in outranking), None)
    if announced is None:
        return False
    between = text[announced.start : later.start]
    if read(announced.cut(len(between))) in (None, value):
        return False
    return not (_RETRACTION.search(between) or _CONCLUSION.search(between[-_NEARBY_CHARS:]))


def _corrected(value: T | None, text: str, read: Callable[[str], T | None]) -> T | None:
    """`text` opens with the answer `value`, and may go on to take it back."""
    retractions = list(_RETRACTION.finditer(text, 1))
    if not retractions:
        return value
    after = text[retractions[-1].end() :].strip()
    after = _BEFORE_CORRECTION.sub("", after, count=1).rstrip(")")
    correction = read(after)
    if correction is None:
        correction = read(re.sub(r"(?i)^no\W+", "", after))
    if correction is not None:
        # In "Answer: No. Wait, no, it could", the second "no" only takes back the first.
        is_unclear = correction == value and re.match(r"(?i)no\W+\w", after)
        return None if is_unclear else correction
    is_remark = all(found["mild"] and found.start() > _NEARBY_CHARS for found in retractions)
    return value if is_remark or _CONFIRMATION.search(after[-_NEARBY_CHARS:]) else None


def final_answer(reply: str) -> str | None:
    """A reply's final answer as one plain line. A reply of one line needs no marker."""

    def one_line(text: str) -> str | None:
        if "\n" in text or has_marker(text):
            return None
        if is_prose(text) and text != visible_text(reply).strip():
            return None  # What follows "Wait," is more often a doubt than a new answer.
        return plain(text[:MAX_ANSWER_CHARS]).rstrip(". ") or None

    return _final_text(reply, lambda answer: answer.line.rstrip(". "), one_line)


def final_block(reply: str) -> str | None:
    """All that follows the final answer's marker, as typed: for grids and other layouts.

    A code fence is opened, and the last one serves where there is no marker.
    """

    def last_fence(text: str) -> str | None:
        fences = _FENCE.findall(text[-MAX_ANSWER_CHARS:])
        return fences[-1].rstrip() if fences else None

    def block(answer: Stated) -> str:
        fenced = _FENCE.search(answer.rest)
        return (fenced[1] if fenced else re.sub(r"\A(?:\*\*)? *\n*", "", answer.rest)).rstrip()

    return _final_text(reply, block, last_fence)


def _final_text(
    reply: str, text_of: Callable[[Stated], str], read_unmarked: Callable[[str], str | None]
) -> str | None:
    """Any text could be an answer here, so a mention counts only where nothing is announced."""

    def announced(answer: Stated) -> str | None:
        is_formula = answer.marker == "box" and _INEQUALITY.search(answer.rest)
        return None if answer.marker == "mention" or is_formula else text_of(answer)

    return (
        read_answer(reply, announced, lambda _: None)
        or read_answer(reply, text_of, read_unmarked)
        or None
    )
