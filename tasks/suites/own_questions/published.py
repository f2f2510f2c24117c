"""A user's own questions, from CSV, TSV, JSON or JSON Lines."""

import re
from collections.abc import Iterator
from typing import Any

from roomspace.core.errors import BadInput, quoted
from roomspace.core.reading import PathLike, display_name
from roomspace.core.records import Row, read_records
from roomspace.tasks.answers.choices import read_choices
from roomspace.tasks.suites.own_questions.cells import choices_in, chosen, is_blank, text_of
from roomspace.tasks.suites.prompts import TEXT_COLUMNS, ask_for
from roomspace.tasks.task import Published

_HEADERS = {
    "question": ("question", "questions", "prompt", "input", "query"),
    "answer": (
        "answer",
        "answers",
        "correctanswer",
        "referenceanswer",
        "correct",
        "gold",
        "label",
        "target",
    ),
    "choices": ("choices", "options"),
    "story": ("story", "context", "passage"),
    "kind": ("kind", "category", "topic"),
    "id": ("id", "questionid"),
    "image": ("image", "picture"),
}


def _items(path: PathLike) -> Iterator[Row]:
    places: dict[str, str] = {}
    kinds: dict[str, str] = {}
    for place, record in read_records(path):
        try:
            row = _row(record)
        except BadInput as error:
            raise BadInput(f"{place}: {error}") from error
        if "id" in row and places.setdefault(row["id"], place) != place:
            raise BadInput(f"{place}: the id {quoted(row['id'])} is also at {places[row['id']]}")
        yield row | {"kind": kinds.setdefault(row["kind"].casefold(), row["kind"])}
    if not kinds:
        raise BadInput(f"{display_name(path)}: the file holds no questions")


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
    story, question = (text_of(fields[name]) for name in ("story", "question"))
    lettered = choices_in(cells, fields["choices"])
    choices = list(lettered.values())
    if choices:
        answer = chosen(fields["answer"], lettered)
        if set(read_choices(f"Answer: {', '.join(answer)}", choices) or ()) != set(answer):
            raise BadInput(f"a reply of {quoted(answer)} would be misread; reword the choices")
        listing = "The choices are:\n" + "\n".join(f"- {choice}" for choice in choices)
        ending = [listing, ask_for("the words of each right choice, separated by commas")]
    else:
        parts = fields["answer"] if isinstance(fields["answer"], list) else [fields["answer"]]
        answer, ending = [text_of(part) for part in parts], [ask_for("your answer")]
    return ({} if fields["id"] is None else {"id": text_of(fields["id"])}) | {
        "kind": text_of(fields["kind"]) or "general",
        "question_type": "choice" if choices else "free",
        "prompt": "\n\n".join(filter(None, [story, question, *ending])),
        "choices": choices,
        "answer": answer,
        "story": story,
        "question": question,
    }


def _field(cells: Row, name: str) -> Any:
    """Under the first of its headers that the file has, so that one column serves every row."""
    value = next((cells[header] for header in _HEADERS[name] if header in cells), None)
    return None if is_blank(value) else value


PUBLISHED = Published(name="questions", columns=TEXT_COLUMNS, generate=_items)
