"""Published StepGame files, in their text and JSON forms."""

import re
from collections.abc import Iterator
from itertools import starmap
from typing import Annotated, Any

from pydantic import BaseModel, Field, StringConstraints

from roomspace.core.errors import BadInput, unknown
from roomspace.core.reading import PathLike, display_name, read_text
from roomspace.core.records import Row, parse_json, validated
from roomspace.tasks.suites.compass import PAGE_WORDS
from roomspace.tasks.suites.stepgame.check import solve
from roomspace.tasks.suites.stepgame.marking import mark
from roomspace.tasks.suites.stepgame.wording import CHOICES, CONVENTIONS, worded
from roomspace.tasks.suites.stories import (
    MAX_LINE_CHARS,
    MAX_STORY_LINES,
    PUBLISHED_COLUMNS,
    Story,
    audit_record,
    judged_columns,
    numbered_stories,
)
from roomspace.tasks.suites.suite import Published

_CONVENTIONS = f"{CONVENTIONS} Front means above."
_JSON_LINES = re.compile(r'\s*\{[^{\n]*"story"')

_Line = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_LINE_CHARS)
]


class _Item(BaseModel):
    story: list[_Line] = Field(min_length=1, max_length=MAX_STORY_LINES)
    question: _Line
    label: _Line


def _stories(path: PathLike) -> Iterator[Story]:
    name, text = display_name(path), read_text(path)
    lines = ((number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip())
    if _JSON_LINES.match(text):
        records = ((f"{name}, line {n}", parse_json(line, name, n)) for n, line in lines)
        stories: Iterator[Story] = starmap(_story, records)
    elif text.lstrip().startswith(("{", "[")):
        stories = starmap(_story, _records(name, parse_json(text, name)))
    else:
        stories = numbered_stories(name, lines)
    for story in stories:
        if story.label not in CHOICES:
            raise BadInput(f"{story.place}: {unknown('label', story.label, CHOICES)}")
        yield story


def _records(name: str, document: Any) -> Iterator[tuple[str, Any]]:
    if not document:
        raise BadInput(f"{name}: the file holds no items")
    if isinstance(document, list):
        document = {str(number): value for number, value in enumerate(document)}
    # By number, also where a tool has sorted the keys as text.
    for key in sorted(document, key=lambda key: (len(key), key) if key.isdigit() else (0, "")):
        yield f"{name}, item {key[:20]}", document[key]


def _story(place: str, record: Any) -> Story:
    item = validated(_Item, record, place)
    *sentences, question = (" ".join(line.split()) for line in (*item.story, item.question))
    return Story(place, sentences, question, item.label.lower())


def _items(path: PathLike) -> Iterator[Row]:
    for story in _stories(path):
        yield {
            "kind": "stepgame",
            **worded(story.sentences, story.question, _CONVENTIONS),
            **judged_columns(story, [story.label], solve, PAGE_WORDS),
        }


def _audit(path: PathLike) -> Iterator[Row]:
    return (audit_record(story, [story.label], solve) for story in _stories(path))


PUBLISHED = Published("stepgame", PUBLISHED_COLUMNS, _items, _audit, mark)
