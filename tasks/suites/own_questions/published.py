"""A user's own questions."""

import re
from collections import Counter, deque
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from roomspace.core.errors import BadInput, quoted
from roomspace.core.reading import PathLike, display_name
from roomspace.core.records import Row, read_records
from roomspace.output.schemas.columns import IMAGES, STRINGS, column
from roomspace.tasks.answers.choices import read_choices
from roomspace.tasks.answers.writing import ask_for
from roomspace.tasks.suites.own_questions.cells import Cells, text_of
from roomspace.tasks.suites.own_questions.choices import (
    Choices,
    by_label,
    by_words,
    right_choices,
    take_choices,
)
from roomspace.tasks.suites.own_questions.marking import mark
from roomspace.tasks.suites.own_questions.pictures import (
    looks_like_a_picture,
    take_pictures,
    within_total,
)
from roomspace.tasks.suites.prompts import TEXT_COLUMNS
from roomspace.tasks.task import Published

_HEADERS = {
    "question": ("question", "questions", "prompt", "input", "query", "problem"),
    "answer": (
        "answer", "correctanswer", "referenceanswer", "answerkey", "correctoption", "correctchoice",
        "correct", "gold", "groundtruth", "label", "target", "answers",
    ),
    "story": ("story", "context", "passage"),
    "kind": ("kind", "category", "topic"),
    "id": ("id", "questionid"),
}  # fmt: skip
_COLUMNS = (
    *TEXT_COLUMNS,
    column("labels", STRINGS, "The file's letter or number for each choice, if any", since=2),
    column("images", IMAGES, "The pictures that a model is sent, in order", since=2),
)
_PICTURE_MARK = re.compile(r"<(?:image|img)\b|<image_?\d|!\[[^\]\n]{0,200}\]\(", re.IGNORECASE)
_MAX_COLUMNS_NAMED = 12


def _items(path: PathLike) -> Iterator[Row]:
    places: dict[str, str] = {}
    kinds: dict[str, str] = {}
    file = Path(path).expanduser()
    reader, records = _QuestionReader(file), within_total(read_records(path), file)
    if str(path) != "-" and file.is_file():  # It can be read twice, and so refused at once.
        deque(records, maxlen=0)
        records = read_records(path)
    for place, record in records:
        try:
            row = reader.row(record)
        except BadInput as error:
            raise BadInput(f"{place}: {error}") from error
        if "id" in row and places.setdefault(row["id"], place) != place:
            raise BadInput(f"{place}: the id {quoted(row['id'])} is also at {places[row['id']]}")
        yield row | {"kind": kinds.setdefault(row["kind"].casefold(), row["kind"])}
    if not kinds:
        raise BadInput(f"{display_name(path)}: the file holds no questions")


class _QuestionReader:
    """Turns a file's records into rows, and notes whatever it leaves out or has to decide."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._answers_by: Counter[str] = Counter()
        self._unread: set[str] = set()

    def row(self, record: Any) -> Row:
        cells = _cells(record)
        fields = {name: _field(cells, name) for name in _HEADERS}
        story, question = (text_of(fields[name]) for name in ("story", "question"))
        choices = take_choices(cells, fields["answer"])
        images = take_pictures(cells, self._file)
        notes = list(self._unread_columns(cells))
        if choices.words:
            answer = self._right_choices(fields["answer"], choices, notes)
            listing = "The choices are:\n" + "\n".join(f"- {choice}" for choice in choices.words)
            ending = [listing, ask_for("the words of each right choice, separated by commas")]
        else:
            parts = fields["answer"] if isinstance(fields["answer"], list) else [fields["answer"]]
            answer, ending = [text_of(part) for part in parts], [ask_for("your answer")]
            if not any(answer):
                raise BadInput("the answer is empty")
            if re.fullmatch(r"\(?[A-J]\)?", answer[0]):
                notes.append("question with no choices, whose answer is a letter")
        if any(map(looks_like_a_picture, choices.words)):
            notes.append("question whose choices name picture files, which are kept as text")
        prompt = "\n\n".join(filter(None, [story, question, *ending]))
        if not images and _PICTURE_MARK.search(prompt):
            notes.append("question that refers to a picture, and comes with none")
        return ({} if fields["id"] is None else {"id": text_of(fields["id"])}) | {
            "kind": text_of(fields["kind"]) or "general",
            "question_type": "choice" if choices.words else "free",
            "prompt": prompt,
            "choices": choices.words,
            "answer": answer,
            "story": story,
            "question": question,
            "labels": choices.labels,
            "images": images,
            "notes": notes,
        }

    def _right_choices(self, given: Any, choices: Choices, notes: list[str]) -> list[str]:
        """Among the choices B and A, the answer "A" is read as the earlier answers were."""
        text = "" if isinstance(given, list) else text_of(given)
        worded, labelled = by_words(text, choices), by_label(text, choices)
        way = "label" if self._answers_by["label"] > self._answers_by["words"] else "words"
        if not (worded and labelled):
            self._answers_by.update(words=bool(worded), label=bool(labelled))
        elif worded != labelled:
            notes.append(f"answer that is one choice's words and another's label, read by {way}")
        answer = right_choices(given, choices, way == "label")
        if set(read_choices(f"Answer: {', '.join(answer)}", choices.words) or ()) != set(answer):
            raise BadInput(f"a reply of {quoted(answer)} would be misread; reword the choices")
        return answer

    def _unread_columns(self, cells: Cells) -> Iterator[str]:
        for header in filter(None, (cells.headers[key].strip() for key in cells.filled())):
            if len(self._unread) < _MAX_COLUMNS_NAMED:
                self._unread.add(header)
            yield f"unread cell of {quoted(header) if header in self._unread else 'another column'}"


def _cells(record: Any) -> Cells:
    if not isinstance(record, dict):
        raise BadInput(f"expected an object with a question and an answer, not {quoted(record)}")
    if isinstance(inner := record.get("question"), dict) and "stem" in inner:  # As in AI2's files.
        record = record | {"question" if key == "stem" else key: v for key, v in inner.items()}
    return Cells(record)


def _field(cells: Cells, name: str) -> Any:
    is_there = not cells.left.keys().isdisjoint(_HEADERS[name])
    value = cells.take(_HEADERS[name])
    if value is None and name in ("question", "answer"):
        absent = f"there is no {name} among the columns {quoted(list(cells.headers.values()))}"
        raise BadInput(f"the {name} is empty" if is_there else absent)
    return value


PUBLISHED = Published(name="questions", version=2, columns=_COLUMNS, generate=_items, mark=mark)
