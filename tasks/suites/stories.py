"""Published stories of unit steps: their numbered text form, and the verdict on each label."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import pyarrow as pa

from roomspace.core.errors import BadInput, quoted
from roomspace.core.records import Row
from roomspace.output.schemas.columns import column
from roomspace.tasks.suites.compass import Step
from roomspace.tasks.suites.links import LINK_COLUMNS, Solved
from roomspace.tasks.suites.prompts import Fault

MAX_STORY_LINES = 500
MAX_LINE_CHARS = 1000

PUBLISHED_COLUMNS = (
    *LINK_COLUMNS,
    column("verdict", pa.string(), "What the audit makes of the published answer"),
)

Solver = Callable[[Sequence[str], str], Solved]


class Story(NamedTuple):
    """One question, with the sentences before it."""

    place: str
    sentences: list[str]
    question: str
    label: str


def numbered_stories(name: str, lines: Iterable[tuple[int, str]]) -> Iterator[Story]:
    """Lines count from 1 in each story. A question is followed by its label and line numbers."""
    sentences: list[str] = []
    previous, asked, place = 0, True, name
    for line_number, line in lines:
        place = f"{name}, line {line_number}"
        if len(line) > MAX_LINE_CHARS:
            raise BadInput(f"{place}: longer than the limit of {MAX_LINE_CHARS} characters")
        found = re.fullmatch(r"([0-9]{1,9}) (.+)", " ".join(line.split()))
        if not found:
            raise BadInput(f"{place}: expected a number and a sentence, not {quoted(line)}")
        number, text = int(found[1]), found[2]
        if number == 1 and asked:
            sentences = []
        elif number != previous + 1:
            raise BadInput(f"{place}: expected the number {previous + 1}; is a line missing?")
        if number > MAX_STORY_LINES:
            raise BadInput(f"{place}: a story is longer than the limit of {MAX_STORY_LINES} lines")
        previous, asked = number, "?" in text
        if asked:
            yield _story(place, sentences, text)
        else:
            sentences.append(text)
    if not previous:
        raise BadInput(f"{name}: the file is empty")
    if not asked:
        raise BadInput(f"{place}: the last story has no question; is the file cut off?")


def _story(place: str, sentences: list[str], text: str) -> Story:
    found = re.fullmatch(r"([^?]+\?) ?(\D+?)(?: \d+)+", text)
    if not found:
        raise BadInput(f"{place}: a question must be followed by its label and a line number")
    if not sentences:
        raise BadInput(f"{place}: a question comes before any sentence")
    return Story(place, list(sentences), found[1], found[2].lower())


def audit_record(story: Story, label: list[str], solve: Solver) -> Row:
    record = {"place": story.place, "question": story.question, "label": label}
    try:
        solved = solve(story.sentences, story.question)
    except Fault as fault:
        return {"verdict": fault.verdict, **record, "reason": str(fault)}
    if solved.answer == label:
        return {"verdict": "ok", **record}
    chain = [story.sentences[hop.number - 1] for hop in solved.chain]
    return {"verdict": "wrong", **record, "solved": solved.answer, "chain": chain}


def judged_columns(story: Story, label: list[str], solve: Solver, words: Mapping[Step, str]) -> Row:
    """The published answer, and what we make of it. Unsolved stories have no facts or hops."""
    try:
        solved = solve(story.sentences, story.question)
    except Fault as fault:
        unknown = dict.fromkeys(("facts", "subject", "object", "hops"))
        return {"answer": label, **unknown, "verdict": fault.verdict}
    verdict = "ok" if solved.answer == label else "wrong"
    return {"answer": label, **solved.columns(words), "verdict": verdict}
