"""A task that asks about rooms."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import pyarrow as pa

from roomspace.core.errors import quoted
from roomspace.core.records import Row
from roomspace.output.schemas.columns import question_schema
from roomspace.tasks.options import TaskOptions
from roomspace.tasks.question import QUESTION_COLUMNS, Question, question_row
from roomspace.tasks.sample import Sample
from roomspace.tasks.task import Options, Task

Faults = Iterable[tuple[str, str]]
"""Each is a row's id and what is wrong with it."""


@dataclass(frozen=True, kw_only=True)
class RoomTask(Task[Options]):
    """Give `ask`, or else `generate` where the rows do not have the columns of a `Question`."""

    ask: Callable[..., Iterable[Question]] | None = None
    """Takes a `Sample` and a numpy `Generator`, and then the options if the task has any."""
    generate: Callable[[Sample, Options], Iterable[Row]] | None = None
    """Whole rows, each with an id from `sample.seed.row_id`."""
    check: Callable[[Sequence[Row], Sample, Options, int], Faults] | None = None
    """Takes a room's stored rows, and last the version that wrote them. Left out, the room is
    asked again and the rows are compared."""
    warm_ups: tuple[Callable[[Options], None], ...] = ()
    """Each does a little work that compiles what it needs. They may run side by side."""
    needs_pictures: bool = False
    takes_houses: bool = False
    """Whether it can be asked of a scene of several rooms."""
    house_sizes: Callable[[Options], tuple[int, ...]] = lambda options: (1,)
    """What it chooses for `--rooms`, where that is left out."""
    frames_per_room: Callable[[Options], int] = lambda options: 0
    """At most about this many. A shard has fewer rooms where they are many."""

    @property
    def schema(self) -> pa.Schema:
        return question_schema((*(QUESTION_COLUMNS if self.ask else ()), *self.columns))

    def rows(self, sample: Sample, options: Options) -> list[Row]:
        made = self.generate(sample, options) if self.generate else self._asked(sample, options)
        return [row | {"task": self.key} for row in made]

    def faults(self, rows: Sequence[Row], sample: Sample, options: Options, version: int) -> Faults:
        rows = [self.in_current_words(row, version) for row in rows]
        if not rows:  # Few rooms have no questions, so asking those again costs little.
            lost = version == self.version and self.rows(sample, options)
            return [(sample.seed.row_id(), f"its rows in {self.name} are missing")] if lost else []
        if self.check:
            return self.check(rows, sample, options, version)
        return _differences(rows, self.rows(sample, options), self.schema)

    def _asked(self, sample: Sample, options: Options) -> Iterator[Row]:
        assert self.ask
        given = () if self.options is TaskOptions else (options,)
        blank = dict.fromkeys(self.schema.names)
        questions = self.ask(sample, sample.seed.generator("task", self.name), *given)
        for number, question in enumerate(questions):
            yield blank | question_row(question, sample, self.name, number)


def _differences(stored: Sequence[Row], again: list[Row], schema: pa.Schema) -> Faults:
    # Another version of Pillow may give other bytes, so `verify` holds pictures to their frames.
    compared = pa.schema(field for field in schema if field.name != "images")
    due = {row["id"]: row for row in pa.Table.from_pylist(again, compared).to_pylist()}
    for row in stored:
        if (expected := due.pop(row["id"], None)) is None:
            yield row["id"], "asking again gives no such row"
            continue
        for name, value in expected.items():
            if name in row and row[name] != value:
                cause = f"{name} is {quoted(row[name])}, but asking again gives {quoted(value)}"
                yield row["id"], cause
    yield from ((row_id, "the row is missing") for row_id in due)
