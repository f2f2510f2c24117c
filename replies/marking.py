"""Mark a reply against a row."""

from dataclasses import dataclass

from roomspace.core.records import Row


@dataclass(frozen=True, slots=True)
class Mark:
    answer: tuple[str, ...] | None
    """What the reply was taken to say; None where it holds no answer."""
    score: float
    """1 is right, 0 wrong, and anything between is partial credit."""


UNPARSED = Mark(None, 0.0)


def mark_choices(row: Row, reply: str) -> Mark:
    raise NotImplementedError
