"""Find the places where a reply states an answer: labels, boxes, tags and "the answer is"."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile
from typing import Literal, NamedTuple

from roomspace.tasks.answers.markup import BULLET, plain, unbulleted

MAX_ANSWER_CHARS = 20_000
MAX_MARKERS = 50

Marker = Literal["label", "box", "mention"]
"""A label announces an answer. A box may hold a formula, and a mention may be made in passing."""

# Matched against lower case. Each branch opens with a plain letter, which makes the search fast.
_MARKER = re.compile(
    r"""\\(?P<box>boxed|fbox)\s?\{
      | <(?P<tag>(?:final_)?answer>|\|begin_of_box\|>)
      | answer(?<![a-z]answer)s?(?:
            (?P<label>(?:\ ?\([\w/\ ]{1,20}\))?(?:\ is|\ are)?
                [*_"'`}\ ]{0,4}(?:[:：=→]|(?<=\ )[-–—|]\ ))
          | (?P<heading>[*_\]\ ]{0,4}$)
          | \ (?:to\ (?:the|this|your)\ (?:original\ |main\ )?question\ )?
                (?:is|are|(?:would|should|must)\ be)\b)
      | 答(?P<chinese>案[是为]?[*\ ]{0,3}[:：])
      | correct\ (?:option|choice)s?(?:(?:\ is|\ are)?[*\ ]{0,3}:|\ (?:is|are)\b)""",
    re.MULTILINE | re.VERBOSE,
)
_TAG_END = re.compile(r"</(?:final_)?answer>|<\|end_of_box\|>", re.IGNORECASE)
_BRACED = re.compile(r"(?:[^{}]++|\{(?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+\})*+(?=\})")
_UNIT_AFTER_BOX = re.compile(
    r"\}(?:[$\\),~ ]|text\{){0,8}([cm]m|(?:centi|milli)met\w+|ft|feet|inches)\b"
)
_QUOTED_VALUE = re.compile(r"""\s*(?:"[^"]*"|'[^']*'|\[[^\[\]]*\]|[\w.-]+(?=\s*[,}]))""")

_LEAD_CHARS = 200
_SENTENCE_END = re.compile(r"(?s).*(?:[.!?]\s|[\n;]|\b(?:so|thus|therefore|hence)\b)")
_CLAUSE_END = re.compile(r"(?s).*(?:[,:(—–|]| - )")
_ANNOUNCING = re.compile(
    r"(?:[\W\d_]|(?:the|my|our|final|correct|corrected|revised|updated|right|best|short|actual"
    r"|true|and|here|is|s|text|textbf|boxed|b|strong)(?![a-z]))*+"
)
_ANOTHER_ANSWER = re.compile(
    r"(?:\b(?:wrong|incorrect|impossible|invalid|false|rejected|excluded|eliminated|out|other"
    r"|another|alternative|initial|first|previous|earlier|original|tentative|draft|tempting|naive"
    r"|example|sample|unlikely|one|this|that|non|no)|\bnot \w+)(?: possible)?[\W_]*$"
)
_ABOUT_THE_ANSWER = re.compile(
    r"\b(?:(?:in|of|for|behind|about|on|check\w*|verify\w*|explain\w*|justify\w*|support\w*)"
    r"(?: the| my| our)?(?: final)?|why .*|form|format|reads|e\.g)[\W_]*$"
)
_SUPPOSING = re.compile(r"\W*(?:(?:but|however|note|only|even)\W+)*(?:if|unless|otherwise|were)\b")
_DOUBTING = re.compile(
    r"\b(?:whether|if|might|may|maybe|perhaps|suppos\w+|assum\w+|tempting|initially|at first"
    r"|thought|(?:not|\w+n't) (?:think|mean|say|believe|sure))\b"
)
_PROVISO = re.compile(r"[^.,;(\n]{0,30}(?:\b(?:if|unless)\b|\?)", re.IGNORECASE)

_NEXT_ROW = "\\\\\n"
_BOX = r"\\boxed\{(?:[^{}]|\{[^{}]*+\}){0,200}+\}"
_BOXES = re.compile(rf"{_BOX}(?:[$\\() ]{{0,6}}(?:,? ?(?:and|or)|,|\\\\\n)[$\\() ]{{0,6}}{_BOX})+")
_ALTERNATIVE = re.compile(r"""or(?<=\bor) ["“'*`]{0,3}(?:Answer|answer|ANSWER):""")
_INSTRUCTION = re.compile(r"""["“'`]Answer: \w+["”'`] or ["“'`]Answer: \w+""")
_LEAD_IN = re.compile(
    r"\A[\s*]{0,9}(?:the|possible) (?:(?!not|impossible)[\w ]){0,80}:[* ]*+"
    r"(?=\n\s*+(?:[-*•+]|1[.)]) )",
    re.IGNORECASE,
)
_PROSE = re.compile(r"(?:\b(?!(?:to|of|and) )[a-z']++ ){3}[a-z]", re.IGNORECASE)
_PLACEHOLDER = re.compile(
    r"""<[a-z][\w ,/]*>|\[(?:your|insert) [\w ]*\]|["”] followed by .*|[\s.…:"”]*"""
)


class Stated(NamedTuple):
    """What follows one marker."""

    marker: Marker
    start: int
    """Where `rest` begins in the reply."""
    rest: str
    lines: list[str]
    """The rest of the marker's line or, if that is empty, the paragraph or list below it."""

    @property
    def line(self) -> str:
        return ", ".join(self.lines)

    def cut(self, length: int) -> "Stated":
        return self._replace(rest=self.rest[:length], lines=_lines(self.rest[:length]))


def is_prose(text: str) -> bool:
    return bool(_PROSE.search(text))


def with_alternatives_joined(text: str) -> str:
    """Make one answer of "Answer: Yes or Answer: No", and of a list of boxes.

    In quotation marks, those words are the prompt's, and no answer at all.
    """
    if text.count("\\boxed") > 1:
        text = _BOXES.sub(
            lambda boxes: rf"\boxed{{{plain(boxes[0].replace(_NEXT_ROW, ','))}}}", text
        )
    if text.lower().count("answer:") > 1:
        text = _ALTERNATIVE.sub("or", _INSTRUCTION.sub("", text))
    return text


def has_marker(text: str) -> bool:
    return bool(_MARKER.search(text.lower()))


def stated_answers(text: str) -> Iterator[Stated]:
    """The complete answers in a text, last first."""
    lower = text.replace("İ", "I").lower()  # The one letter whose lower case is longer.
    next_label = next_marker = len(text)
    for found in islice(_markers_from_the_end(lower), MAX_MARKERS):
        start, form = found.end(), found.lastgroup
        rest = text[start : start + MAX_ANSWER_CHARS]
        marker: Marker | None
        if form == "box":
            inside = _BRACED.match(rest)
            unit = _UNIT_AFTER_BOX.match(rest, inside.end()) if inside else None
            marker, rest = "box", (inside[0] if inside else "") + (f" {unit[1]}" if unit else "")
        elif form == "tag":
            end = _TAG_END.search(rest)
            marker, rest = "label", rest[: end.start() if end else 0]
        else:
            marker, opening = _kind_of_marker(text, lower, found)
            rest = rest[: max(0, (next_label if form else next_marker) - start)]
            if form == "label" and found[0].rstrip(": ")[-1] in "\"'":  # A key in broken JSON.
                rest = value[0] if (value := _QUOTED_VALUE.match(rest)) else ""
            if form == "label" or marker == "label":
                next_label = opening
            next_marker = opening
        if marker and not _PLACEHOLDER.fullmatch(", ".join(lines := _lines(rest))):
            yield Stated(marker, start, rest, lines)


def _markers_from_the_end(lower: str) -> Iterator[re.Match[str]]:
    """Most replies end with a line "Answer: …", and then the rest need not be searched."""
    line = lower.rfind("\nanswer:") + 1
    yield from reversed(list(_MARKER.finditer(lower, line)))
    yield from reversed(list(_MARKER.finditer(lower, 0, line)))


def _kind_of_marker(text: str, lower: str, found: re.Match[str]) -> tuple[Marker | None, int]:
    """Judge "answer" by the words before it. Also gives the place where those words begin."""
    start, form = found.start(), found.lastgroup
    if form == "chinese" or (form and lower[start - 1 : start] in ("", "\n")):
        return "label", start
    sentence = _after(_SENTENCE_END, lower[max(0, start - _LEAD_CHARS) : start])
    clause = _after(_CLAUSE_END, sentence)
    opening = start - len(clause)
    announces = _ANNOUNCING.fullmatch(clause)
    if form == "heading":
        return ("label", opening) if announces and clause == sentence else (None, start)
    runs_on = text[start] == "A" and re.search(r"\b(?!the |my )[a-z]+ $", text[opening:start])
    if form and runs_on and not announces:  # As in "the bed fits Answer: Yes".
        return "label", start
    if _SUPPOSING.match(sentence) and not (form and text[start] == "A"):
        return None, opening
    if _ANOTHER_ANSWER.search(clause) or (form and _ABOUT_THE_ANSWER.search(clause)):
        return None, opening
    if form and (announces or re.search(r"\b(?:final|correct)\W*$", clause)):
        return "label", opening if announces else start
    is_doubted = _DOUBTING.search(clause) or _PROVISO.match(text, found.end())
    return None if is_doubted else "mention", start


def _after(boundary: re.Pattern[str], text: str) -> str:
    found = boundary.match(text)
    return text[found.end() :] if found else text


def _lines(rest: str) -> list[str]:
    first, _, below = _LEAD_IN.sub("", rest).partition("\n")
    if (line := plain(first)) and not line.endswith((",", ";", "[")):
        return [line]
    indent = re.split(r"\S", below, maxsplit=1)[0].rpartition("\n")[2]
    below = below.replace(f"\n{indent}", "\n")
    below = re.sub(r"^(?:```\w*|\$\$|\\\[) *\n", "", below.strip()).strip()
    if BULLET.match(below):
        below = re.sub(r"\n *\n(?=(?:[-*•+]|\d+[.)]) )", "\n", below)
    paragraph = re.split(r"\n *(?:\n|```)", below, maxsplit=1)[0].split("\n")
    if BULLET.match(paragraph[0]):
        # A list ends at the next heading, such as "Ruled out:". Indented lines are reasons.
        items = takewhile(lambda item: BULLET.match(item) or item.startswith(" "), paragraph)
        paragraph = [unbulleted(item) for item in items if not item.startswith(" ")]
    else:
        kept = 0 if line else 1
        paragraph[kept:] = takewhile(lambda item: not is_prose(item), paragraph[kept:])
    parts = (plain(part).rstrip(",") for part in [first, *paragraph])
    return [part for part in parts if part]
