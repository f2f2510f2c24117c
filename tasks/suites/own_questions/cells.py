"""What the cells of one record hold: text, choices, and the right ones among them."""

import ast
import json
import re
from contextlib import suppress
from itertools import takewhile
from string import ascii_lowercase
from typing import Any

from roomspace.core.errors import BadInput, quoted, unknown
from roomspace.core.records import Row
from roomspace.tasks.answers.choices import spelling_key

MAX_CHOICES = len(ascii_lowercase)
MAX_CHOICE_CHARS = 500

_OPTION_HEADER = re.compile(r"(?:choice|option)(?:([a-z])|([0-9]{1,4}))")
_LETTERED = re.compile(r"\(?([a-z])(?:[.):] +(.*)|[.)]?)", re.IGNORECASE | re.DOTALL)
_STRING = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\"""")
_COMMA = re.compile(r"(?<!\d),|,(?!\d{3}\b)")  # Not that of 1,000.


def is_blank(value: object) -> bool:
    return value is None or value == [] or (isinstance(value, str) and not value.strip())


def text_of(value: object) -> str:
    if isinstance(value, list | dict):
        raise BadInput(f"expected text, not {quoted(value)}")
    if isinstance(value, bool):
        return json.dumps(value)
    return "" if value is None else str(value).strip()


def choices_in(cells: Row, listed: Any) -> dict[str, str]:
    """Under their letters, from one column of choices or from a column for each."""
    if isinstance(listed, dict):
        cells = {f"option{key.strip().lower()}": value for key, value in listed.items()}
    if listed is None or isinstance(listed, dict):
        parts = _columns(cells)
    else:
        parts = _unlettered(_parts(listed))
    if len(parts) > MAX_CHOICES:
        raise BadInput(f"more than the limit of {MAX_CHOICES} choices")
    lettered = zip(ascii_lowercase, parts, strict=False)
    choices = {letter: " ".join(part.split()) for letter, part in lettered if part}
    if any(len(choice) > MAX_CHOICE_CHARS for choice in choices.values()):
        raise BadInput(f"a choice is longer than the limit of {MAX_CHOICE_CHARS} characters")
    if len(choices) == 1 or (listed is not None and not choices):
        raise BadInput("expected two or more choices; put | between them")
    if len({spelling_key(choice) for choice in choices.values()} - {""}) < len(choices):
        raise BadInput(f"a reply cannot tell these apart: {quoted(list(choices.values()))}")
    return choices


def _columns(cells: Row) -> list[str]:
    """In order of letter or number. An empty column keeps its place, and so its letter."""
    found = [match for header in cells if (match := _OPTION_HEADER.fullmatch(header))]
    if numbered := sorted((int(match[2]), match[0]) for match in found if match[2]):
        return [text_of(cells[header]) for _, header in numbered]
    headers = {match[1]: match[0] for match in found}
    headers = headers or {
        letter: letter for letter in takewhile(cells.__contains__, ascii_lowercase)
    }
    return [text_of(cells.get(headers.get(letter, ""))) for letter in ascii_lowercase]


def _parts(value: Any) -> list[str]:
    """A list, or a cell with one in it: JSON, as Python or NumPy print it, or with separators."""
    if isinstance(value, list):
        return [text_of(part) for part in value]
    text = text_of(value)
    if inside := re.fullmatch(r"\[([^\[\]]*|\s*['\"].*['\"]\s*)\]", text, re.DOTALL):
        text = inside[1]
        if not _STRING.sub("", text).strip(", \n"):
            with suppress(ValueError, SyntaxError):
                return [text_of(ast.literal_eval(part)) for part in _STRING.findall(text)]
    separator = next((mark for mark in "\n|;" if mark in text), None if ", " in text else ",")
    parts = text.split(separator) if separator else _COMMA.split(text)
    return [part.strip() for part in parts if part.strip()]


def _unlettered(parts: list[str]) -> list[str]:
    """Without "A." and "B.", if every choice has its own."""
    found = [_LETTERED.fullmatch(part) for part in parts]
    bare = [
        match[2]
        for letter, match in zip(ascii_lowercase, found, strict=False)
        if match and match[1].lower() == letter and match[2]
    ]
    return bare if len(bare) == len(parts) else parts


def chosen(value: Any, choices: dict[str, str]) -> list[str]:
    if not isinstance(value, list) and (whole := _choice(text_of(value), choices)):
        return [whole]
    parts = _parts(value) or [text_of(value)]
    named = {part: _choice(part, choices) for part in parts}
    if strays := [part for part, choice in named.items() if choice is None]:
        if strays[0].isdigit():
            raise BadInput(
                f"the answer {quoted(strays[0])} could count from 0 or from 1; "
                "give the choice's letter or its words"
            )
        raise BadInput(f"the answer is an {unknown('choice', strays[0], choices.values())}")
    return [choice for choice in choices.values() if choice in named.values()]


def _choice(text: str, choices: dict[str, str]) -> str | None:
    """By its words, or else by its letter, as in "B" or "B. north"."""
    by_words = {spelling_key(choice): choice for choice in choices.values()}
    if (key := spelling_key(text)) in by_words:
        return by_words[key]
    found = _LETTERED.fullmatch(text)
    choice = choices.get(found[1].lower()) if found else None
    if found and found[2] and by_words.get(spelling_key(found[2])) != choice:
        return None
    return choice
