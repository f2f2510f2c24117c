"""The shape of every task, and the two sorts that need no room. `room_task.py` has the third."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Generic, Literal, TypeVar, cast

import pyarrow as pa
from PIL import Image

from roomspace.core.reading import PathLike
from roomspace.core.records import Row
from roomspace.core.seeding import Seed
from roomspace.output.dataset import Dataset
from roomspace.output.manifest import Baseline, TableRecord, task_key
from roomspace.output.schemas.columns import question_schema
from roomspace.tasks.answers.marking import Mark, mark_answer
from roomspace.tasks.baselines import baselines_of
from roomspace.tasks.options import TaskOptions

Verdict = Literal["ok", "wrong", "undetermined", "contradictory", "unreadable"]
Options = TypeVar("Options", bound=TaskOptions)


@dataclass(frozen=True, kw_only=True)
class Task(Generic[Options]):
    """A table of questions. Each sort of task adds how it is generated and checked."""

    name: str
    """Its table's name too."""
    version: int = 1
    """Rises whenever the same options would give other rows."""
    summary: str = ""
    options: type[Options] = field(default=cast("type[Options]", TaskOptions))
    columns: tuple[pa.Field, ...] = ()
    """Those beyond the ones that every question table has."""
    reworded: Mapping[int, Mapping[str, str]] = field(default_factory=dict)
    """By version, each piece of text that it changed and the new text."""
    mark: Callable[[Row, str], Mark] = mark_answer
    draw: Callable[[Row, str], Image.Image] | None = None
    """A picture of a row and a reply to it, for the report."""
    baselines: Callable[[Dataset, str], Iterable[Baseline]] = baselines_of
    """What its table in a dataset gives away to a guesser."""
    card: Callable[[Row], str] = lambda config: ""
    """Markdown for the dataset's card, after the summary."""

    @property
    def key(self) -> str:
        """Its name in the registry, the manifest and the column `task`."""
        return self.name

    @property
    def schema(self) -> pa.Schema:
        return question_schema(self.columns)

    @property
    def record(self) -> TableRecord:
        return TableRecord(task=self.key, version=self.version)

    def in_current_words(self, row: Row, version: int) -> Row:
        """A row that `version` wrote, worded as this version would, so that it can be checked."""
        for later in sorted(number for number in self.reworded if number > version):
            for old, new in self.reworded[later].items():
                row = {k: v.replace(old, new) if isinstance(v, str) else v for k, v in row.items()}
        return row


@dataclass(frozen=True, kw_only=True)
class Suite(Task[Options]):
    """A companion benchmark, whose items are independent of rooms."""

    generate: Callable[[Options, Seed], Iterator[Row]]
    """Rows without `id`, for as long as there are any. The pipeline drops repeated prompts."""
    check: Callable[[Row], Iterator[str]]
    """What is wrong with a stored row, found from its prompt without the generator's help."""


@dataclass(frozen=True, kw_only=True)
class Published(Task[TaskOptions]):
    """A benchmark in the files that its authors published."""

    generate: Callable[[PathLike], Iterator[Row]]
    """Rows with their published labels. `id` is optional, as are `notes` for the summary."""
    check: Callable[[Row], Iterator[str]] = lambda row: iter(())
    """The labels are their authors', so only `audit` judges them."""
    audit: Callable[[PathLike], Iterator[Row]] | None = None
    """A record for each item, in order, with a `verdict`."""

    @property
    def key(self) -> str:
        return task_key("import", self.name)
