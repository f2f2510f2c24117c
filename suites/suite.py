"""What a suite provides, and what a reader of published files provides."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

import pyarrow as pa
from PIL import Image
from pydantic import BaseModel, ConfigDict

from roomspace.core.reading import PathLike
from roomspace.core.records import Row
from roomspace.core.seeding import Seed
from roomspace.replies.marking import Mark, mark_choices

Verdict = Literal["ok", "wrong", "undetermined", "contradictory", "unreadable"]


class SuiteOptions(BaseModel):
    """A suite's difficulty options. Each field has a default and a description."""

    model_config = ConfigDict(frozen=True, extra="forbid")


Options = TypeVar("Options", bound=SuiteOptions)


@dataclass(frozen=True)
class Suite(Generic[Options]):
    name: str
    summary: str
    options: type[Options]
    columns: tuple[pa.Field, ...]
    """Those beyond the ones that every question table has."""
    items: Callable[[Options, Seed], Iterator[Row]]
    """Rows without `id`, for as long as there are any. The pipeline drops repeated prompts."""
    faults: Callable[[Row], Iterator[str]]
    """What is wrong with a stored row, found from its prompt without the generator's help."""
    mark: Callable[[Row, str], Mark] = mark_choices
    draw: Callable[[Row, str], Image.Image] | None = None
    """A picture of a row and a reply to it, for the report."""


@dataclass(frozen=True)
class Published:
    """A benchmark in the files that its authors published."""

    name: str
    columns: tuple[pa.Field, ...]
    items: Callable[[PathLike], Iterator[Row]]
    """Rows with their published labels. `id` is optional."""
    audit: Callable[[PathLike], Iterator[Row]] | None = None
    """A record for each item, in order, with a `verdict`."""
    mark: Callable[[Row, str], Mark] = mark_choices
