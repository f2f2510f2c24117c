"""Published stories of unit steps: their files, and the verdict on each label."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Annotated, Any, NamedTuple

import pyarrow as pa
from pydantic import BaseModel, Field, StringConstraints, field_validator

from roomspace.core.compass import Step
from roomspace.core.errors import BadInput, quoted
from roomspace.core.formats.csv_rows import listed_strings
from roomspace.core.reading import Line, PathLike
from roomspace.core.records import DataFile, Row, validated
from roomspace.output.schemas.columns import column
from roomspace.tasks.suites.links import LINK_COLUMNS, Solved
from roomspace.tasks.suites.prompts import Unsolvable

MAX_STORY_LINES = 500
MAX_LINE_CHARS = 1000

PUBLISHED_COLUMNS = (
    *LINK_COLUMNS,
    column("verdict", pa.string(), "What the audit makes of the published answer"),
)

# Where a record has two keys for one field, the later one here counts.
_FIELDS = {
    "context": "story", "passage": "story", "story": "story",
    "question": "question", "answer": "label", "label": "label",
}  # fmt: skip
# In StepGame, "A and B are over there." belongs with the sentence that follows it.
_SENTENCE_END = re.compile(r"(?<=\.)(?<! are there\.)(?<! are over there\.)\s+")
_HEADER = re.compile(r"\bquestion\b|^sep=", re.IGNORECASE)

StorySolver = Callable[[Sequence[str], str], Solved]


class PublishedStory(NamedTuple):
    """One question, with the sentences before it."""

    place: str
    sentences: list[str]
    question: str
    label: str


_Text = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_LINE_CHARS)
]


class _StoryRecord(BaseModel):
    story: list[_Text] = Field(min_length=1, max_length=MAX_STORY_LINES)
    question: _Text
    label: _Text

    @field_validator("story", mode="before")
    @classmethod
    def _sentences(cls, story: Any) -> Any:
        """The Hub's copies join them, with line breaks or with spaces."""
        if not isinstance(story, str):
            return story
        if (listed := listed_strings(story)) is not None:
            return listed
        lines = [line for line in story.split("\n") if line.strip()]
        return lines if len(lines) != 1 else _SENTENCE_END.split(story.strip())


def read_stories(path: PathLike, wanted: Callable[[Row], bool] = bool) -> Iterator[PublishedStory]:
    """From numbered text, or from the records of a file in any format that are `wanted`."""
    file, is_empty = DataFile(path), True
    if file.format == "text" and not _HEADER.search(file.first_line):
        yield from _numbered_stories(file.name, file.lines())
        return
    for place, record in file.records():
        if not isinstance(record, dict):
            raise BadInput(f"{place}: expected an object with a story, not {quoted(record)}")
        cells = {key.strip().lower(): value for key, value in record.items()}
        for story in _stories_in(cells, place) if wanted(cells) else ():
            is_empty = False
            yield story
    if is_empty:
        raise BadInput(f"{file.name}: the file holds no items of this benchmark")


def _stories_in(cells: Row, place: str) -> Iterator[PublishedStory]:
    fields = {name: cells[key] for key, name in _FIELDS.items() if key in cells}
    for asked in _questions_in(fields.get("story")) or [fields]:
        item = validated(_StoryRecord, asked, place)
        *sentences, question = (" ".join(line.split()) for line in (*item.story, item.question))
        yield PublishedStory(place, sentences, question, item.label.lower())


def _questions_in(lines: Any) -> list[Row]:
    """The Hub's bAbI has a record for each story, in which some lines have an answer."""
    if isinstance(lines, dict) and all(isinstance(cells, list) for cells in lines.values()):
        lines = [dict(zip(lines, line, strict=True)) for line in zip_longest(*lines.values())]
    if not (isinstance(lines, list) and all(isinstance(line, dict) for line in lines)):
        return []
    if len(lines) > MAX_STORY_LINES:
        return []
    told: list[Any] = []
    questions = []
    for line in lines:
        if line.get("answer"):
            questions.append(
                {"story": told[:], "question": line.get("text"), "label": line["answer"]}
            )
        else:
            told.append(line.get("text"))
    return questions


def _numbered_stories(name: str, lines: Iterable[Line]) -> Iterator[PublishedStory]:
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


def _story(place: str, sentences: list[str], text: str) -> PublishedStory:
    found = re.fullmatch(r"([^?]+\?) ?(\D+?)(?: \d+)+", text)
    if not found:
        raise BadInput(f"{place}: a question must be followed by its label and a line number")
    if not sentences:
        raise BadInput(f"{place}: a question comes before any sentence")
    return PublishedStory(place, list(sentences), found[1], found[2].lower())


def audit_record(story: PublishedStory, label: list[str], solve: StorySolver) -> Row:
    record = {"place": story.place, "question": story.question, "label": label}
    try:
        solved = solve(story.sentences, story.question)
    except Unsolvable as fault:
        return {"verdict": fault.verdict, **record, "reason": str(fault)}
    if solved.answer == label:
        return {"verdict": "ok", **record}
    chain = [story.sentences[hop.number - 1] for hop in solved.chain]
    return {"verdict": "wrong", **record, "solved": solved.answer, "chain": chain}


def audited_columns(
    story: PublishedStory, label: list[str], solve: StorySolver, words: Mapping[Step, str]
) -> Row:
    """The published answer, and what we make of it. Unsolved stories have no facts or hops."""
    try:
        solved = solve(story.sentences, story.question)
    except Unsolvable as fault:
        unknown = dict.fromkeys(("facts", "subject", "object", "hops"))
        return {"answer": label, **unknown, "verdict": fault.verdict}
    verdict = "ok" if solved.answer == label else "wrong"
    return {"answer": label, **solved.columns(words), "verdict": verdict}
