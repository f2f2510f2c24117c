"""What evaluation can do differently for a task. Most tasks need none of it."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from roomspace.core.records import Row
from roomspace.evaluation.methods.method import Item, Method
from roomspace.evaluation.report.section import Section
from roomspace.evaluation.scoring.marked import Marked
from roomspace.evaluation.settings import Modality, Settings
from roomspace.output.dataset import Dataset

_WORD = "(?:north|south|east|west|left|right|front|behind|above|below|upper|lower|overlap)"
_DIRECTION = re.compile(rf"{_WORD}(?:-{_WORD})?", re.IGNORECASE)


def plain_directions(row: Row) -> dict[str, str]:
    choices = row["choices"]
    return {c: c for c in choices} if all(map(_DIRECTION.fullmatch, choices)) else {}


@dataclass(frozen=True, kw_only=True)
class Modalities:
    """How `--modality` works on a table whose rows do not hold their own pictures."""

    columns: tuple[str, ...]
    """Those that `suited` and `as_asked` read."""
    suited: Callable[[Dataset, str, Sequence[Row], int | None], list[Row]]
    """Of a split's rows, in order, those that suit every modality. It may stop at the limit."""
    items: Callable[[Dataset, str, Iterable[Row], Modality], Iterator[Item]]
    recorded: Callable[[Settings], Row]
    """Anything more that a reply should record among its settings."""
    as_asked: Callable[[Row, Row], Row]
    """A stored row, as a reply with these recorded settings was asked it."""


@dataclass(frozen=True, kw_only=True)
class Extension:
    tables: tuple[str, ...] = ()
    prompts: tuple[Method, ...] = ()
    """For `--prompt`."""
    plays: tuple[Method, ...] = ()
    """For `--play`."""
    modalities: Modalities | None = None
    check: Callable[[Dataset, Settings], None] = lambda dataset, settings: None
    """Raises `BadInput` for settings that this dataset cannot serve."""
    kind_name: Callable[[str], str] = str
    """The stored name of a kind that a user may spell in other ways."""
    unasked: tuple[str, ...] = ()
    """Large columns that asking does not read."""
    unmarked: tuple[str, ...] = ()
    """Large columns that scoring does not read."""
    is_judged: bool = False
    """Whether `--judge` grades its free answers."""
    has_partial_credit: bool = False
    """Whether its marking gives any. Its baselines, which are accuracies, do not."""
    reads_places: bool = False
    """Whether its marking takes "B" for the second choice."""
    chance: Callable[[Row], float | None] = lambda row: None
    """For a row in which more is right than its `answer`. It then has no other baseline."""
    directions: Callable[[Row], dict[str, str]] = plain_directions
    """Each choice's name in a confusion matrix, where the choices are directions."""
    section: Callable[[Sequence[Marked]], Section | None] = lambda marked: None
    """A part of the report, from the replies to its tables."""
