"""A question about frames of a room, and its row."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from roomspace.core.records import Row
from roomspace.output.schemas.columns import IMAGES, STRINGS, column
from roomspace.render.encoding import jpeg_cell
from roomspace.tasks.answers.writing import QUANTITY_TYPES, ask_for, ask_for_one, ask_for_quantity
from roomspace.tasks.frames import Frame
from roomspace.tasks.sample import Sample

MAX_FRAMES = 256  # In one question.

QUESTION_COLUMNS = (
    column("scene_id", pa.int64(), "The room, in `scenes`"),
    column("level", pa.int32(), "The level of difficulty, where the task has any", optional=True),
    column("images", IMAGES, "The pictures as the model gets them, marks included, in order"),
    column("frame_ids", STRINGS, "Each picture's row in `frames`"),
    column("question", pa.string(), "The bare question"),
    column("objects", STRINGS, "The scene's names for the objects that the question relies on"),
    column(
        "evidence",
        pa.list_(pa.int32()),
        "Indices into `images` that suffice for the answer, none of which can be spared; "
        "null where the task does not say",
        optional=True,
    ),
    column("group", pa.string(), "Shared with the rows that look alike and have other answers"),
)


@dataclass(frozen=True, kw_only=True)
class Question:
    text: str
    answer: Sequence[str]
    choices: Sequence[str] = ()
    frames: Sequence[Frame] = ()
    kind: str = ""
    """By default, the task's name."""
    question_type: str = ""
    """By default `choice`, or `free` where there are no choices. `set` allows several."""
    objects: Sequence[str] = ()
    evidence: Sequence[int] | None = None
    level: int | None = None
    group: str | None = None
    """Names the question's twins within its room."""
    context: str = ""
    """What the prompt says before the question."""
    ending: str = ""
    """How the prompt asks for the answer, where the usual words will not do."""
    marked: Mapping[int, NDArray[np.uint8]] = field(default_factory=dict)
    """Pixels to show in place of a frame's own, by its index in `frames`."""
    columns: Mapping[str, object] = field(default_factory=dict)
    """Values for the task's own columns."""


def question_row(question: Question, sample: Sample, task: str, number: int) -> Row:
    question_type = question.question_type or ("choice" if question.choices else "free")
    ending = question.ending or _ending(question_type, question.choices)
    row_id = sample.seed.row_id(task, number)
    return {
        "id": row_id,
        "kind": question.kind or task,
        "question_type": question_type,
        "prompt": "\n\n".join(filter(None, (question.context, question.text, ending))),
        "choices": list(question.choices),
        "answer": list(question.answer),
        "scene_id": sample.scene.scene_id,
        "level": question.level,
        "images": [
            jpeg_cell(question.marked[index]) if index in question.marked else frame.cells["image"]
            for index, frame in enumerate(question.frames)
        ],
        "frame_ids": [frame.id for frame in question.frames],
        "question": question.text,
        "objects": list(question.objects),
        "evidence": None if question.evidence is None else list(question.evidence),
        "group": sample.seed.row_id(task, "group", question.group) if question.group else row_id,
        **question.columns,
    }


def _ending(question_type: str, choices: Sequence[str]) -> str:
    if question_type == "set":
        return ask_for(f"all that apply, separated by commas, of: {', '.join(choices)}")
    if choices:
        return ask_for_one(choices)
    if question_type in QUANTITY_TYPES:
        return ask_for_quantity(question_type)
    return ask_for("your answer")
