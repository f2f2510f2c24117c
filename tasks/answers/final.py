"""Find where a reply gives its answer."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

MAX_ANSWER_CHARS = 20_000
MAX_MARKERS = 50

_THOUGHT = r"(?:think|thinking|thought|reasoning|scratchpad)"
_THOUGHT_EDGE = re.compile(
    rf"[<\[◁](?P<closes>/?)(?:seed:)?{_THOUGHT}[>\]▷]"
    r"|<\|channel\|>analysis<\|message\|>|<\|begin_of_thought\|>"
    r"|(?P<final><\|channel\|>final<\|message\|>|<\|end_of_thought\|>|assistantfinal)",
    re.IGNORECASE,
)
_MARKER = re.compile(
    r"""(?P<box>\\(?:boxed|fbox)\s?\{)
      | (?P<tag><answer>|<\|begin_of_box\|>)
      | (?P<label>(?<![a-z])(?<!this\ )(?<!that\ )answers?(?:\ ?\([\w/\ ]{1,20}\))?(?:\ is|\ are)?
            [*_"'`}\ ]{0,4}(?:[:：=]|(?<=\ )[-–—]\ )
          | ^(?:[^\w\n]|_){0,10}(?:final\ )?answers?[*_\ ]{0,4}$)
      | \banswers?\ (?:to\ (?:the|this|your)\ question\ )?
            (?:is|are|would\ be|should\ be|must\ be)\b""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_TAG_END = re.compile(r"</answer>|<\|end_of_box\|>", re.IGNORECASE)
_ABOUT_ANSWER = re.compile(
    r"\b(?:(?:in|of|for|behind)(?: the| my)?|long|detailed) $", re.IGNORECASE
)
_CLAUSE_END = re.compile(r"[.!?]\s|[\n;]|\b(?:so|thus|therefore|hence)\b", re.IGNORECASE)
_SUPPOSING = re.compile(
    r"^\W*(?:(?:but|however|note|only|even)\W+)*(?:if|unless|otherwise)\b"
    r"|\b(?:whether|if) (?:the )?$",
    re.IGNORECASE,
)
_PROVISO = re.compile(r"[^.,;(\n]{0,30}\b(?:if|unless)\b", re.IGNORECASE)
_CLAUSE_CHARS = 200
_BOX = r"\\boxed\{(?:[^{}]|\{[^{}]*\}){0,200}+\}"
_BOXES = re.compile(rf"{_BOX}(?:[$\\() ]{{0,6}}(?:,? ?(?:and|or)|,)[$\\() ]{{0,6}}{_BOX})+")
_LEAD_IN = re.compile(
    r"\A[\s*]{0,9}(?:the|possible) (?:(?!not|impossible)[\w ]){0,80}:[* ]*"
    r"(?=\n\s*(?:[-*•+]|1[.)]) )",
    re.IGNORECASE,
)
_MARKUP = re.compile(
    r"\\(?:text\w*|math\w+|boxed|left|right)(?=[{(\[)\]])|\\[()\[\],; ]|</?(?:b|strong|em|answer)>"
    r"|<\|\w+\|>|</\w+>|(?<=[a-z]{3})\(s\)|[*`${}\\]|(?<![^\W_])_+|_+(?![^\W_])"
)
_ALTERNATIVE = re.compile(r"""\bor ["“'*`]{0,3}answer:""", re.IGNORECASE)
_PROSE = re.compile(r"(?:\b[a-z']+ ){3}[a-z]", re.IGNORECASE)
_TERMINAL_CODE = re.compile(r"\x1b\[[\d;]*m|\r(?=\n)")
_BULLET = re.compile(r"^\s*(?:[-*•+]|\d+[.)])\s+")
_FENCE = re.compile(r"```\w*\n(.*?)\n? *```", re.DOTALL)
_PLACEHOLDER = re.compile(r"<[a-z][\w ,]*>|[\s.…:]*")


@dataclass(frozen=True)
class Stated:
    """What follows one answer marker."""

    rest: str
    labelled: bool
    """False for "the answer is" and "Reason for my answer:", which also turn up in passing."""

    @property
    def line(self) -> str:
        return ", ".join(self.lines)

    @cached_property
    def lines(self) -> list[str]:
        """The rest of the marker's line or, if that is empty, the paragraph or list below it."""
        first, _, below = _LEAD_IN.sub("", self.rest).partition("\n")
        if (line := plain(first)) and not line.endswith((",", "[")):
            return [line]
        below = re.sub(r"^\s*(?:```\w*|\$\$|\\\[)\s*?\n", "", below).strip()
        if _BULLET.match(below):
            below = re.sub(r"\n *\n(?=(?:[-*•+]|\d+[.)]) )", "\n", below)
        paragraph = re.split(r"\n\s*\n|\n *```", below, maxsplit=1)[0].split("\n")
        if _BULLET.match(paragraph[0]):
            paragraph = [unbulleted(item) for item in paragraph if _BULLET.match(item)]
        else:
            paragraph[1:] = takewhile(lambda item: not _PROSE.search(item), paragraph[1:])
        parts = (plain(part).rstrip(",") for part in [first, *paragraph])
        return [part for part in parts if part]


def unbulleted(line: str) -> str:
    return _BULLET.sub("", line)


def without_thinking(reply: str) -> str:
    """A block left open runs to the end; one that is only closed began at the start."""
    kept: list[str] = []
    position, thinking = 0, False
    for edge in _THOUGHT_EDGE.finditer(reply):
        closes = bool(edge["closes"] or edge["final"])
        if not thinking:
            kept = [] if closes else [*kept[-MAX_MARKERS:], reply[position : edge.start()]]
        position, thinking = edge.end(), not closes
    if not thinking:
        kept.append(reply[position:])
    return _TERMINAL_CODE.sub("", "\n".join(kept))


def plain(text: str) -> str:
    """Text without Markdown or LaTeX dress."""
    return " ".join(_MARKUP.sub(" ", text.replace("**", "")).split()).replace(" ,", ",")


def stated_answers(text: str) -> Iterator[Stated]:
    """The complete answers in a text without thinking, last first."""
    text = _ALTERNATIVE.sub("or", text)  # "Answer: Yes" or "Answer: No" is one answer, a hedge.
    text = _BOXES.sub(lambda boxes: rf"\boxed{{{plain(boxes[0])}}}", text)
    for marker in reversed(list(_MARKER.finditer(text))[-MAX_MARKERS:]):
        rest: str | None = text[marker.end() : marker.end() + MAX_ANSWER_CHARS]
        if marker["box"]:
            rest = _until_closing_brace(rest or "")
        elif marker["tag"]:
            inside, *after = _TAG_END.split(rest or "", maxsplit=1)
            rest = inside if after else None
        before = text[max(0, marker.start() - _CLAUSE_CHARS) : marker.start()]
        if rest is not None and (marker.lastgroup or not _is_supposed(before, rest)):
            is_remark = marker["label"] and _ABOUT_ANSWER.search(before[-20:])
            stated = Stated(rest, labelled=bool(marker.lastgroup) and not is_remark)
            if not _PLACEHOLDER.fullmatch(stated.line):
                yield stated


def _is_supposed(before: str, after: str) -> bool:
    """As in "If it were further east, the answer would be yes"."""
    return bool(_SUPPOSING.search(_CLAUSE_END.split(before)[-1]) or _PROVISO.match(after))


def _until_closing_brace(text: str) -> str | None:
    depth = 1
    for brace in re.finditer(r"[{}]", text):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return text[: brace.start()]
    return None


def _last_stated(text: str) -> Stated | None:
    answers = list(stated_answers(text))
    return next((stated for stated in answers if stated.labelled), answers[0] if answers else None)


def final_answer(reply: str) -> str | None:
    """A reply's last answer as one plain line. A reply of one line needs no marker."""
    text = without_thinking(reply).strip()
    if stated := _last_stated(text):
        line = stated.line
    elif "\n" in text or _MARKER.search(text):
        return None
    else:
        line = plain(text[:MAX_ANSWER_CHARS])
    return line.rstrip(". ") or None


def final_block(reply: str) -> str | None:
    """All that follows the last answer marker, as typed: for grids and other layouts.

    A code fence is opened, and the last one serves where there is no marker.
    """
    text = without_thinking(reply)
    if stated := _last_stated(text):
        fenced = _FENCE.search(stated.rest)
        return fenced[1] if fenced else re.sub(r"\A(?:\*\*)? *\n*", "", stated.rest).rstrip()
    fences = _FENCE.findall(text[-MAX_ANSWER_CHARS:])
    return fences[-1] if fences else None
