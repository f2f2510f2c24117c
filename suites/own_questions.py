"""A user's own questions, from CSV, TSV, JSON or JSON Lines."""

import ast
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from string import ascii_lowercase
from typing import Any

from roomspace.core.errors import BadInput, quoted, unknown
from roomspace.core.reading import PathLike, display_name, read_lines
from roomspace.core.records import Row, read_csv, read_json_records
from roomspace.replies.choices import read_choices, spelling_key
from roomspace.suites.prompts import TEXT_COLUMNS, ask_for
from roomspace.suites.suite import Published

MAX_CHOICES = len(ascii_lowercase)
MAX_CHOICE_CHARS = 500

_HEADERS = {
    "question": ("question", "questions", "prompt", "input", "query"),
    "answer": ("answer", "answers", "correctanswer", "referenceanswer", "gold", "label", "target"),
    "choices": ("choices", "options"),
    "story": ("story", "context", "passage"),
    "kind": ("kind", "category", "topic"),
    "id": ("id", "questionid"),
    "image": ("image", "picture"),
}
_OPTION_HEADER = re.compile(r"(?:choice|option)(?:([a-z])|([1-9]))|([a-h])")
_LETTERED = re.compile(r"\(?([a-z])(?:[.):] +(.*)|[.)]?)", re.IGNORECASE | re.DOTALL)


def _items(path: PathLike) -> Iterator[Row]:
    places: dict[str, str] = {}
    kinds: dict[str, str] = {}
    for place, record in read_json_records(path) if _is_json(path) else read_csv(path):
        try:
            row = _row(record)
        except BadInput as error:
            raise BadInput(f"{place}: {error}") from error
        if "id" in row and places.setdefault(row["id"], place) != place:
            raise BadInput(f"{place}: the id {quoted(row['id'])} is also at {places[row['id']]}")
        yield row | {"kind": kinds.setdefault(row["kind"].casefold(), row["kind"])}
    if not kinds:
        raise BadInput(f"{display_name(path)}: the file holds no questions")


def _is_json(path: PathLike) -> bool:
    """By name or first character. A pipe can be read only once, so it is taken as JSON Lines."""
    file = Path(path).expanduser()
    if not file.is_file() or "json" in "".join(file.suffixes[-2:]).lower():
        return True
    return next(read_lines(path), (0, ""))[1].lstrip().startswith(("{", "["))


def _row(record: Any) -> Row:
    if not isinstance(record, dict):
        raise BadInput(f"expected an object with a question and an answer, not {quoted(record)}")
    cells = {re.sub(r"[\s_-]", "", key.lower()): value for key, value in record.items()}
    fields = {name: _field(cells, name) for name in _HEADERS}
    for name in "question", "answer":
        if cells.keys().isdisjoint(_HEADERS[name]):
            raise BadInput(f"there is no {name} among the columns {quoted(list(record))}")
        if fields[name] is None:
            raise BadInput(f"the {name} is empty")
    if fields["image"] is not None:
        raise BadInput("questions with pictures cannot be imported")
    story, question = (_text(fields[name]) for name in ("story", "question"))
    lettered = _choices(cells, fields["choices"])
    choices = list(lettered.values())
    if choices:
        answer = _chosen(fields["answer"], lettered)
        if set(read_choices(f"Answer: {', '.join(answer)}", choices) or ()) != set(answer):
            raise BadInput(f"a reply of {quoted(answer)} would be misread; reword the choices")
        listing = "The choices are:\n" + "\n".join(f"- {choice}" for choice in choices)
        ending = [listing, ask_for("the words of each right choice, separated by commas")]
    else:
        parts = fields["answer"] if isinstance(fields["answer"], list) else [fields["answer"]]
        answer, ending = [_text(part) for part in parts], [ask_for("your answer")]
    return ({} if fields["id"] is None else {"id": _text(fields["id"])}) | {
        "kind": _text(fields["kind"]) or "general",
        "question_type": "choice" if choices else "free",
        "prompt": "\n\n".join(filter(None, [story, question, *ending])),
        "choices": choices,
        "answer": answer,
        "story": story,
        "question": question,
    }


def _is_blank(value: object) -> bool:
    return value is None or value == [] or (isinstance(value, str) and not value.strip())


def _field(cells: Row, name: str) -> Any:
    """Under the first of its headers that the file has, so that one column serves every row."""
    value = next((cells[header] for header in _HEADERS[name] if header in cells), None)
    return None if _is_blank(value) else value


def _text(value: object) -> str:
    if isinstance(value, list | dict):
        raise BadInput(f"expected text, not {quoted(value)}")
    if isinstance(value, bool):
        return json.dumps(value)
    return "" if value is None else str(value).strip()


def _choices(cells: Row, listed: Any) -> dict[str, str]:
    """Under their letters, from one column of choices or from a column for each."""
    if isinstance(listed, dict):
        cells = {f"option{key.strip().lower()}": value for key, value in listed.items()}
    if listed is None or isinstance(listed, dict):
        cells = {key: value for key, value in cells.items() if len(key) > 1 or "a" in cells}
        choices = {
            found[1] or found[3] or ascii_lowercase[int(found[2]) - 1]: _text(value)
            for header, value in cells.items()
            if (found := _OPTION_HEADER.fullmatch(header)) and not _is_blank(value)
        }
    else:
        parts = _parts(listed)
        if len(parts) > MAX_CHOICES:
            raise BadInput(f"more than the limit of {MAX_CHOICES} choices")
        choices = dict(zip(ascii_lowercase, _unlettered(parts), strict=False))
    choices = {letter: " ".join(choices[letter].split()) for letter in sorted(choices)}
    if any(len(choice) > MAX_CHOICE_CHARS for choice in choices.values()):
        raise BadInput(f"a choice is longer than the limit of {MAX_CHOICE_CHARS} characters")
    if len(choices) == 1 or (listed is not None and not choices):
        raise BadInput("expected two or more choices; put | between them")
    if len({spelling_key(choice) for choice in choices.values()} - {""}) < len(choices):
        raise BadInput(f"a reply cannot tell these apart: {quoted(list(choices.values()))}")
    return choices


def _parts(value: Any) -> list[str]:
    """A list, or a cell that holds one: as JSON, as Python prints it, or with separators."""
    if isinstance(value, list):
        return [_text(part) for part in value]
    text = _text(value)
    if re.fullmatch(r"""\[ *["'].*["'] *\]""", text, re.DOTALL):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return [_text(part) for part in ast.literal_eval(text)]
    separator = next((mark for mark in "\n|;" if mark in text), ",")
    return [part.strip() for part in text.split(separator) if part.strip()]


def _unlettered(parts: list[str]) -> list[str]:
    """Without "A." and "B.", if every choice has its own."""
    found = [_LETTERED.fullmatch(part) for part in parts]
    bare = [
        match[2]
        for letter, match in zip(ascii_lowercase, found, strict=False)
        if match and match[1].lower() == letter and match[2]
    ]
    return bare if len(bare) == len(parts) else parts


def _chosen(value: Any, choices: dict[str, str]) -> list[str]:
    if not isinstance(value, list) and (whole := _choice(_text(value), choices)):
        return [whole]
    parts = _parts(value) or [_text(value)]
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


PUBLISHED = Published("questions", TEXT_COLUMNS, _items)
