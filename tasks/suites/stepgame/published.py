"""Published StepGame files."""

from collections.abc import Iterator

from roomspace.core.compass import PAGE_WORDS
from roomspace.core.errors import BadInput, unknown
from roomspace.core.reading import PathLike
from roomspace.core.records import Row
from roomspace.tasks.suites.stepgame.check import solve
from roomspace.tasks.suites.stepgame.marking import mark
from roomspace.tasks.suites.stepgame.wording import CHOICES, CONVENTIONS, worded
from roomspace.tasks.suites.stories import (
    PUBLISHED_COLUMNS,
    PublishedStory,
    audit_record,
    audited_columns,
    read_stories,
)
from roomspace.tasks.task import Published

_CONVENTIONS = f"{CONVENTIONS} Front means above."


def _stories(path: PathLike) -> Iterator[PublishedStory]:
    for story in read_stories(path):
        if story.label not in CHOICES:
            raise BadInput(f"{story.place}: {unknown('label', story.label, CHOICES)}")
        yield story


def _items(path: PathLike) -> Iterator[Row]:
    for story in _stories(path):
        yield {
            "kind": "stepgame",
            **worded(story.sentences, story.question, _CONVENTIONS),
            **audited_columns(story, [story.label], solve, PAGE_WORDS),
        }


def _audit(path: PathLike) -> Iterator[Row]:
    return (audit_record(story, [story.label], solve) for story in _stories(path))


PUBLISHED = Published(
    name="stepgame", columns=PUBLISHED_COLUMNS, generate=_items, audit=_audit, mark=mark
)
