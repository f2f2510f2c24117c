"""How the rows are worded: by the original benchmark, or by one version of this task.

`grammar`, `prompts` and the calculi hold the words of version 1, and are not edited to change
them. A later version lists its changes here, so that what each version wrote can still be checked.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from roomspace.core.records import Row
from roomspace.tasks.stories.settings import NetworkSpec, TextSettings

_WORDED_COLUMNS = ("prompt", "story", "question", "explanation")


class WordingChange(NamedTuple):
    """`new` must be a text that no earlier version could write, so that it can be undone."""

    old: str
    new: str
    applies: Callable[[NetworkSpec], bool] = lambda spec: True


CHANGES: dict[int, tuple[WordingChange, ...]] = {}
"""By the version that made them, in the order in which they are made."""


@dataclass(frozen=True)
class Wording:
    is_varied: bool = False
    """Whether a sentence takes any of its forms, or always the first."""
    states_conventions: bool = True
    front_is_north: bool = False
    after_asked_phrase: str = ""
    """In a viewer's yes/no question about a direction."""
    changes: tuple[tuple[str, str], ...] = ()

    def changed(self, row: Row) -> Row:
        """A row in the words of version 1, as this wording has it."""
        for old, new in self.changes:
            row = row | {name: row[name].replace(old, new) for name in _WORDED_COLUMNS}
        return row

    def undone(self, text: str) -> str:
        """A text of this wording, in the words of version 1."""
        for old, new in reversed(self.changes):
            text = text.replace(new, old)
        return text


# Its questions say "to the left of of".
ORIGINAL = Wording(states_conventions=False, front_is_north=True, after_asked_phrase=" of")


def wording_of(settings: TextSettings, spec: NetworkSpec, version: int) -> Wording:
    """Only `balanced` is reworded, so that the other protocols' scores stay comparable."""
    if settings.protocol == "original":
        return ORIGINAL
    versions = [v for v in sorted(CHANGES) if v <= version and settings.protocol == "balanced"]
    changes = tuple((c.old, c.new) for v in versions for c in CHANGES[v] if c.applies(spec))
    return Wording(is_varied=settings.wording == "varied", changes=changes)
