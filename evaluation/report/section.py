"""The parts of a report. Each is put on the page and written to CSV, and most are printed."""

from collections.abc import Sequence
from dataclasses import dataclass

from roomspace.core.errors import printable

Cell = str | int | float | None
"""A float is shown to three places, and None as a dash."""


@dataclass(frozen=True, slots=True)
class Table:
    title: str
    headers: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    is_printed: bool = True
    """Otherwise it is left to the page."""

    @property
    def text_columns(self) -> list[bool]:
        places = range(len(self.headers))
        return [any(isinstance(row[place], str) for row in self.rows) for place in places]


@dataclass(frozen=True, slots=True)
class Figure:
    caption: str
    image: bytes
    """A PNG, JPEG, GIF or SVG file. Only the page shows it."""


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    note: str = ""
    tables: Sequence[Table] = ()
    figures: Sequence[Figure] = ()


def shown(cell: Cell) -> str:
    if isinstance(cell, float):
        return f"{cell:.3f}"
    if isinstance(cell, str):
        return printable(cell)
    return "–" if cell is None else f"{cell:,}"
