"""Hold a plug-in's tasks to the protocol, so that their faults are reported as their own."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

import pyarrow as pa

from roomspace.core.errors import BadInput, quoted
from roomspace.core.plugins import NAME, NAME_RULE, blamed_on
from roomspace.output.dataset import FIXED_SCHEMAS, Dataset
from roomspace.output.manifest import Baseline
from roomspace.tasks.answers.marking import mark_answer
from roomspace.tasks.answers.writing import MEASUREMENT_TYPES, QUANTITY_TYPES, right_reply
from roomspace.tasks.baselines import baselines_of
from roomspace.tasks.frames import Frame
from roomspace.tasks.pictures.blind import blind_baselines
from roomspace.tasks.question import MAX_FRAMES, Question, question_row
from roomspace.tasks.registry import task_keys
from roomspace.tasks.room_task import RoomTask
from roomspace.tasks.sample import Sample
from roomspace.tasks.task import Task

MAX_QUESTIONS = 1000  # For each room.
_WITHOUT_CHOICES = ("free", *QUANTITY_TYPES, "point")
_BY_NEARNESS = (*MEASUREMENT_TYPES, "point")


def checked_tasks(found: Sequence[object], place: str) -> list[RoomTask[Any]]:
    taken, tasks = {*FIXED_SCHEMAS, *task_keys(), "all"}, []  # As in `eval --table all`.
    for task in found:
        if not isinstance(task, RoomTask):
            raise BadInput(f"{place}: TASKS holds {quoted(task)}, not a RoomTask")
        if fault := _task_fault(task, taken):
            raise BadInput(f"{place}: task {quoted(task.name)}: {fault}")
        taken.add(task.name)
        tasks.append(_guarded(task, place))
    return tasks


def _task_fault(task: RoomTask[Any], taken: set[str]) -> str | None:
    if not (isinstance(task.name, str) and NAME.fullmatch(task.name)):
        return NAME_RULE
    if task.name in taken:
        return f"the name {task.name!r} is taken"
    if not callable(task.ask) or task.generate:
        return "ask must be a function that yields questions"
    if task.mark is not Task.mark:  # So that no harness or trainer needs the plug-in's code.
        return "its replies are marked by each question's question_type, so it cannot set mark"
    if type(task.version) is not int or task.version < 1:
        return "version must be a whole number from 1"
    if len(set(task.schema.names)) < len(task.schema.names):
        return "one of its columns has the name of another"
    return None


def _guarded(task: RoomTask[Any], place: str) -> RoomTask[Any]:
    def guard(field: str, function: Callable[..., Any]) -> Any:
        def run(*arguments: Any) -> Any:
            with blamed_on(place, f"{field} of {task.name!r}: "):
                return list(function(*arguments))

        return run

    def ask(sample: Sample, *rest: Any) -> Iterator[Question]:
        assert task.ask
        if (questions := task.ask(sample, *rest)) is None or isinstance(questions, Question):
            raise BadInput("it must yield its questions, or return a list of them")
        for number, question in enumerate(islice(questions, MAX_QUESTIONS + 1)):
            if number == MAX_QUESTIONS:
                raise BadInput(f"more than the limit of {MAX_QUESTIONS:,} questions for a room")
            if fault := _question_fault(question, sample, task):
                raise BadInput(f"question {number + 1}: {fault}")
            # What cannot be stored fails here, where it is known to be the plug-in's.
            row = question_row(question, sample, task.name, number)
            pa.Table.from_pylist([row | {"images": None}], task.schema)
            if not mark_answer(row, reply := right_reply(row)).right:
                raise BadInput(f"question {number + 1}: {quoted(reply)} would be marked as wrong")
            yield question

    return replace(
        task,
        ask=guard("ask", ask),
        check=task.check and guard("check", task.check),
        baselines=_baselines if task.baselines is Task.baselines else task.baselines,
    )


def _baselines(dataset: Dataset, table: str) -> Iterator[Baseline]:
    """A guess that is near earns credit for a measurement, which exact matches would miss."""
    yield from (b for b in baselines_of(dataset, table) if b.question_type not in _BY_NEARNESS)
    yield from blind_baselines(dataset, table, _BY_NEARNESS)


def _question_fault(question: object, sample: Sample, task: RoomTask[Any]) -> str | None:
    if not isinstance(question, Question):
        return f"it is {quoted(question)}, not a Question"
    if not (isinstance(question.text, str) and question.text.strip()):
        return "text must be the question, in words"
    for name in "choices", "answer", "objects":
        words = getattr(question, name)
        if not (isinstance(words, list | tuple) and all(isinstance(w, str) and w for w in words)):
            return f"{name} must be a list of strings, not {quoted(words)}"
    choices, answer, frames = question.choices, question.answer, question.frames
    if not answer or (choices and not set(answer) <= set(choices)):
        return f"the answer {quoted(answer)} is empty, or not among the choices"
    if len({choice.lower() for choice in choices}) < len(choices) or len(choices) == 1:
        return f"the choices {quoted(choices)} must be two or more, and all different"
    if choices and len(answer) > 1 and question.question_type != "set":
        return 'a question with several right choices needs question_type="set"'
    if not choices and question.question_type not in ("", *_WITHOUT_CHOICES):
        return f"without choices, question_type must be one of {', '.join(_WITHOUT_CHOICES)}"
    if strays := sorted(question.columns.keys() - {column.name for column in task.columns}):
        return f"{quoted(strays[0])} is not one of the task's own columns"
    if not (isinstance(frames, list | tuple) and all(isinstance(f, Frame) for f in frames)):
        return "frames must be a list of what sample.frame gives"
    if any(frame.id not in sample.frames for frame in frames):
        return "one of its frames is of another room"
    if len(frames) > MAX_FRAMES:
        return f"more than the limit of {MAX_FRAMES} frames"
    return None
