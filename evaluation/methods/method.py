"""What a way of asking provides. It sees a model only as a `Chat`."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from roomspace.core.records import Row
from roomspace.evaluation.reply import Reply
from roomspace.evaluation.settings import Settings
from roomspace.output.dataset import Dataset
from roomspace.tasks.answers.marking import Mark

PARSING_ACCURACY = "parsing accuracy"
"""The measure that is 1 where a model translated a whole story rightly, and else 0."""


@dataclass(frozen=True, slots=True)
class Message:
    role: Literal["system", "user", "assistant"]
    text: str
    images: tuple[bytes, ...] = ()
    """JPEG or PNG files."""


Chat = Callable[[Sequence[Message]], Awaitable[str]]
"""Sends a whole conversation, and returns the model's next turn."""


@dataclass(frozen=True, slots=True)
class Item:
    """A row as it is to be asked."""

    table: str
    row: Row
    prompt: str
    images: tuple[bytes, ...] = ()
    examples: tuple["Item", ...] = ()
    """As many as `--shots`: of the same kind, and from other rooms."""


@dataclass(frozen=True, slots=True)
class Attempt:
    """These three go on the line of the replies file. See `Reply`."""

    reply: str
    measures: dict[str, float] = field(default_factory=dict)
    details: Row = field(default_factory=dict)


@dataclass(frozen=True)
class Method:
    name: str
    attempt: Callable[[Item, Chat, Settings], Awaitable[Attempt]]
    tables: tuple[str, ...] = ()
    """Those it works on; empty means any. Methods for different tables may share a name."""
    options: tuple[str, ...] = ("shots",)
    """Which it heeds of shots, modality, circular, breadth, depth and max_steps."""
    rows: Callable[[Dataset, str], Iterator[Row]] | None = None
    """For tasks that no table stores: a split's rows, with the columns of a question table."""
    mark: Callable[[Row, Reply], Mark] | None = None
    """Where the table's own marking of the reply's text will not do."""
    converses: bool = False
    """Whether an attempt may take more than one request."""
