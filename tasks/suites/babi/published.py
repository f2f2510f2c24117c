"""Published files of bAbI's tasks 17 and 19. A question's label tells which task it is."""

import re
from collections.abc import Iterator

from roomspace.core.compass import COMPASS_WORDS, PAGE_WORDS, STRAIGHT_STEPS
from roomspace.core.errors import BadInput, quoted
from roomspace.core.reading import PathLike
from roomspace.core.records import Row
from roomspace.tasks.answers.marking import Mark, mark_answer
from roomspace.tasks.answers.writing import NO, YES
from roomspace.tasks.suites.babi.check import solve_path, solve_position
from roomspace.tasks.suites.babi.marking import mark_route
from roomspace.tasks.suites.babi.suite import DIRECTIONS
from roomspace.tasks.suites.babi.wording import moves_of, path_texts, position_texts
from roomspace.tasks.suites.moves import moves_in
from roomspace.tasks.suites.stories import (
    PUBLISHED_COLUMNS,
    PublishedStory,
    audit_record,
    audited_columns,
    read_stories,
)
from roomspace.tasks.task import Published

_DIRECTIONS = len(STRAIGHT_STEPS)
_MOVES = moves_of(_DIRECTIONS)


def _is_spatial(record: Row) -> bool:
    """One copy on the Hub has all twenty tasks in a file."""
    number = re.search("[0-9]+", str(record.get("task")))
    return not number or number[0] in ("17", "19")


def _labelled(path: PathLike) -> Iterator[tuple[PublishedStory, list[str], bool]]:
    """Each question, with its label in our words, and whether it asks for a route."""
    for story in read_stories(path, _is_spatial):
        if story.label.capitalize() in (YES, NO):
            yield story, [story.label.capitalize()], False
        elif (moves := moves_in(story.label, _MOVES)) and set(moves) <= set(_MOVES):
            yield story, moves, True
        else:
            raise BadInput(
                f"{story.place}: the label {quoted(story.label)} is not yes, no or moves such as "
                "s,w; only tasks 17 and 19 can be read"
            )


def _items(path: PathLike) -> Iterator[Row]:
    for story, label, is_route in _labelled(path):
        if is_route:
            row = path_texts(story.sentences, story.question, _DIRECTIONS)
            yield row | audited_columns(story, label, solve_path, COMPASS_WORDS)
        else:
            row = position_texts(story.sentences, story.question, _DIRECTIONS)
            yield row | audited_columns(story, label, solve_position, PAGE_WORDS)


def _audit(path: PathLike) -> Iterator[Row]:
    for story, label, is_route in _labelled(path):
        yield audit_record(story, label, solve_path if is_route else solve_position)


def _mark(row: Row, reply: str) -> Mark:
    return mark_answer(row, reply) if row["choices"] else mark_route(row, reply)


PUBLISHED = Published(
    name="babi", columns=(*PUBLISHED_COLUMNS, DIRECTIONS), generate=_items, audit=_audit, mark=_mark
)
