"""Take Markdown, LaTeX and terminal codes out of a reply."""

import re

BULLET = re.compile(r"^\s*(?:[-*•+]|\d+[.)])\s+")

_MARKUP = re.compile(
    r"\\(?:text[a-z]*|math[a-z]+|boxed|left|right)(?=[{(\[)\]])|\\[()\[\],; ]|\\q?quad\b"
    r"|</?(?:b|strong|em|answer)>|<\|\w+\|>|</\w+>|(?<=[a-z]{3})\(s\)|[*`${}\\]"
    r"|(?<![^\W_])_+|(?<!_)_++(?![^\W_])"
)
_HAS_MARKUP = re.compile(r"[\\<(*`${}_]")
# Each pattern is tried only where the text holds its key. An <s> that opens a reply is a token.
_UNSEEN = {
    "\x1b": re.compile(r"\x1b\[[\d;]*m"),
    "\r": re.compile(r"\r(?=\n)"),
    "~~": re.compile(r"(?<!~)~~[^~\s][^~]*+~~"),
    "</": re.compile(r"(?!\A<s>)<(s|del|strike)>[^<]*+</\1>"),
    "\\": re.compile(r"\\(?:sout|[bx]?cancel)\{(?:[^{}]|\{[^{}]*+\})*+\}"),
    "\u0336": re.compile(".\u0336"),
}


def without_deletions(text: str) -> str:
    """Text without what is struck through, and without terminal codes."""
    for key, pattern in _UNSEEN.items():
        if key in text:
            text = pattern.sub("", text)
    return text


def plain(text: str) -> str:
    """One line, without Markdown or LaTeX."""
    if _HAS_MARKUP.search(text):
        text = _MARKUP.sub(" ", text.replace("**", ""))
    return " ".join(text.split()).replace(" ,", ",")


def unbulleted(line: str) -> str:
    return BULLET.sub("", line)
