"""What a suite provides, and what a reader of published files provides."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

import pyarrow as pa
from PIL import Image
from pydantic import AfterValidator, BaseModel, ConfigDict

from roomspace.core.errors import unknown
from roomspace.core.reading import PathLike
from roomspace.core.records import Row
from roomspace.core.seeding import Seed
from roomspace.tasks.answers.marking import Mark, mark_choices

Verdict = Literal["ok", "wrong", "undetermined", "contradictory", "unreadable"]


class SuiteOptions(BaseModel):
    """A suite's difficulty options. Each field has a default and a description."""

    model_config = ConfigDict(frozen=True, extra="forbid")


def within(low: int, high: int) -> AfterValidator:
    """Limits for an option of type `Numbers`."""

    def check(numbers: tuple[int, ...]) -> tuple[int, ...]:
        if outside := [number for number in numbers if not low <= number <= high]:
            raise ValueError(f"{outside[0]} is outside the limits of {low} to {high}")
        return numbers

    return AfterValidator(check)


def among(what: str, known: Sequence[str]) -> AfterValidator:
    """The values for an option of type `Words`, in any letter case and order."""

    def check(words: tuple[str, ...]) -> tuple[str, ...]:
        lowered = [word.lower() for word in words]
        if strays := [word for word in lowered if word not in known]:
            raise ValueError(unknown(what, strays[0], known))
        return tuple(word for word in known if word in lowered)

    return AfterValidator(check)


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
