"""Sections as plain text."""

from collections.abc import Iterable, Iterator
from textwrap import fill

from roomspace.evaluation.report.section import Section, Table, shown

_NOTE_WIDTH = 100


def as_text(sections: Iterable[Section]) -> str:
    blocks = []
    for section in sections:
        if tables := [table for table in section.tables if table.is_printed]:
            blocks += ["\n".join(_lines(table)) for table in tables]
            blocks += [fill(shown(section.note), _NOTE_WIDTH)] * bool(section.note)
    return "\n\n".join(blocks)


def _lines(table: Table) -> Iterator[str]:
    lines = [[shown(cell) for cell in line] for line in (table.headers, *table.rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    pads = [str.ljust if is_text else str.rjust for is_text in table.text_columns]
    yield shown(table.title)
    for line in lines:
        cells = (pad(cell, width) for pad, cell, width in zip(pads, line, widths, strict=True))
        yield f"  {'  '.join(cells)}".rstrip()
