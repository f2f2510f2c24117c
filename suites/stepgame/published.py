"""Published StepGame files, in their text and JSON forms."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import BaseModel, Field, StringConstraints

from roomspace.core.errors import BadInput, unknown
from roomspace.core.reading import PathLike, display_name, read_text
from roomspace.core.records import Row, parse_json, validated
from roomspace.suites.compass import PAGE_WORDS
from roomspace.suites.stepgame.check import solve
from roomspace.suites.stepgame.marking import mark
from roomspace.suites.stepgame.wording import CHOICES, CONVENTIONS, worded
from roomspace.suites.stories import (
    MAX_LINE_CHARS,
    MAX_STORY_LINES,
    PUBLISHED_COLUMNS,
    Story,
    audit_record,
    judged_columns,
    numbered_stories,
)
from roomspace.suites.suite import Published

_CONVENTIONS = f"{CONVENTIONS} Front means above."

_Line = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_LINE_CHARS)
]


class _Item(BaseModel):
    story: list[_Line] = Field(min_length=1, max_length=MAX_STORY_LINES)
    question: _Line
    label: _Line


def _stories(path: PathLike) -> Iterator[Story]:
    name, text = display_name(path), read_text(path)
    if text.lstrip().startswith(("{", "[")):
        stories = _json_stories(name, text)
    else:
        lines = enumerate(text.split("\n"), 1)
        stories = numbered_stories(name, (line for line in lines if line[1].strip()))
    for story in stories:
        if story.label not in CHOICES:
            raise BadInput(f"{story.place}: {unknown('label', story.label, CHOICES)}")
        yield story


def _json_stories(name: str, text: str) -> Iterator[Story]:
    document = parse_json(text, name)
    if not document:
        raise BadInput(f"{name}: the file holds no items")
    if isinstance(document, list):
        document = {str(number): value for number, value in enumerate(document)}
    # By number, also where a tool has sorted the keys as text.
    for key in sorted(document, key=lambda key: (len(key), key) if key.isdigit() else (0, "")):
        place = f"{name}, item {key[:20]}"
        item = validated(_Item, document[key], place)
        *sentences, question = (" ".join(line.split()) for line in (*item.story, item.question))
        yield Story(place, sentences, question, item.label.lower())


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
