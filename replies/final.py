"""Find where a reply gives its answer."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

MAX_ANSWER_CHARS = 20_000
MAX_MARKERS = 50

_THOUGHT = r"(?:think|thinking|thought|reasoning|scratchpad)"
_THOUGHT_EDGE = re.compile(
    rf"[<\[◁](?P<closes>/?){_THOUGHT}[>\]▷]"
    r"|<\|channel\|>(?:analysis|(?P<final>final))<\|message\|>",
    re.IGNORECASE,
)
_MARKER = re.compile(
    r"""(?P<box>\\(?:boxed|fbox)\s?\{)
      | (?P<tag><answer>)
      | (?P<label>(?<![a-z])(?<!this\ )(?<!that\ )answers?(?:\(s\))?(?:\ is|\ are)?
            [*_"'`}\ ]{0,4}(?:[:：=]|(?<=\ )[-–—]\ )
          | ^[#*_\ ]{0,10}(?:final\ )?answers?[*_\ ]{0,4}$)
      | \banswers?\ (?:is|are|would\ be|should\ be|must\ be)\b""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_MARKUP = re.compile(
    r"\\(?:text\w*|math\w+|boxed|left|right)(?=[{(\[)\]])|\\[()\[\],; ]|</?(?:b|strong|em|answer)>"
    r"|<\|\w+\|>|</s>|[*`${}\\]|(?<![^\W_])_+|_+(?![^\W_])"
)
_ALTERNATIVE = re.compile(r"""\bor ["“'*`]{0,3}answer:""", re.IGNORECASE)
_PROSE = re.compile(r"(?:\b[a-z']+ ){3}[a-z]", re.IGNORECASE)
_TERMINAL_CODE = re.compile(r"\x1b\[[\d;]*m|\r(?=\n)")
_BULLET = re.compile(r"^\s*(?:[-*•+]|\d+[.)])\s+")
_FENCE = re.compile(r"```\w*\n(.*?)\n? *```", re.DOTALL)
_PLACEHOLDER = re.compile(r"<[a-z][\w ,]*>|[\s.…:]*")


@dataclass(frozen=True, slots=True)
class Stated:
    """What follows one answer marker."""

    rest: str
    labelled: bool
    """False for "the answer is", which also turns up in passing."""

    @property
    def line(self) -> str:
        """The rest of the marker's line or, if that is empty, the paragraph below it."""
        first, _, below = self.rest.partition("\n")
        if (line := plain(first)) and not line.endswith((",", "[")):
            return line
        below = re.sub(r"^\s*(?:```\w*|\$\$|\\\[)\s*?\n", "", below)
        paragraph = re.split(r"\n\s*\n|\n *```", below.strip(), maxsplit=1)[0].split("\n")
        if _BULLET.match(paragraph[0]):
            paragraph = [_BULLET.sub("", item) for item in paragraph if _BULLET.match(item)]
        else:
            paragraph[1:] = takewhile(lambda item: not _PROSE.search(item), paragraph[1:])
        parts = (plain(part).rstrip(",") for part in [first, *paragraph])
        return ", ".join(part for part in parts if part)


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
    for marker in reversed(list(_MARKER.finditer(text))[-MAX_MARKERS:]):
        rest: str | None = text[marker.end() : marker.end() + MAX_ANSWER_CHARS]
        if marker["box"]:
            rest = _until_closing_brace(rest or "")
        elif marker["tag"]:
            inside, closed, _ = (rest or "").partition("</answer>")
            rest = inside if closed else None
        if rest is not None:
            stated = Stated(rest, labelled=marker.lastgroup is not None)
            if not _PLACEHOLDER.fullmatch(stated.line):
                yield stated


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
