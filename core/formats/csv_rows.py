"""CSV and TSV, with any usual separator."""

import ast
import csv
import io
import json
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from itertools import dropwhile

from roomspace.core.errors import BadInput, quoted
from roomspace.core.reading import MAX_LINE_CHARS

_SEPARATORS = ",\t;|"
_TITLE_LINES = 20
_QUOTED_CELL = re.compile(r'"((?:[^"]++|"")*+)"')
_PRINTED_STRING = re.compile(r"""'(?:[^'\\]++|\\.)*+'|"(?:[^"\\]++|\\.)*+\"""")

_Cells = tuple[int, list[str]]


def csv_rows(text: str, name: str) -> Iterator[tuple[str, dict[str, str]]]:
    """(place, row) under lower-case headers. Title lines above the header are passed over."""
    if hint := re.match(r"sep=(.)(?=\n)", text):  # Excel's way to name the separator.
        separator, text = hint[1], text[hint.end() :]
    else:
        separator = _separator(text)
    header: list[str] = []
    for number, cells in (separator == "\t" and _by_line(text)) or _quoted(text, separator, name):
        place = f"{name}, line {number}"
        if not any(cell.strip() for cell in cells) or (not header and _is_title(cells)):
            continue
        if not header:
            header = [cell.strip().lower() for cell in cells]
            while not header[-1]:
                header.pop()
            if repeated := [key for key in header if key and header.count(key) > 1]:
                raise BadInput(f"{place}: the column {quoted(repeated[0])} comes twice")
        elif any(cell.strip() for cell in cells[len(header) :]):
            raise BadInput(f"{place}: {len(cells)} cells under {len(header)} headers")
        else:
            cells += [""] * (len(header) - len(cells))
            yield place, {k: cell.strip() for k, cell in zip(header, cells, strict=False) if k}
    if not header and text.strip():
        raise BadInput(f"{name}: not JSON, and no header line names two columns or more")


def listed_strings(cell: str) -> list[str] | None:
    """The members of a list of strings, as JSON, Python or NumPy print one into a cell."""
    inside = re.fullmatch(r"\[(.*)\]", cell.strip(), re.DOTALL)
    if not inside or not re.fullmatch(r"[,\s]*", _PRINTED_STRING.sub("", inside[1])):
        return None
    with suppress(ValueError):
        return [part.encode(errors="replace").decode() for part in json.loads(cell)]
    with suppress(ValueError, SyntaxError), warnings.catch_warnings(action="ignore"):
        return [ast.literal_eval(part) for part in _PRINTED_STRING.findall(inside[1])]
    return None


def _quoted(text: str, separator: str, name: str) -> Iterator[_Cells]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_CHARS))  # A reply may be long.
    number = 1
    try:
        rows = csv.reader(
            io.StringIO(text), delimiter=separator, strict=True, skipinitialspace=True
        )
        for cells in rows:
            yield number, cells
            number = rows.line_num + 1
    except (csv.Error, ValueError) as error:
        raise BadInput(f"{name}, line {number}: broken CSV: {error}") from error


def _by_line(text: str) -> list[_Cells]:
    """The rows of a TSV in which every line is a full row, or else none.

    Many tools write TSV with no quoting. Read as CSV, a cell that opens with a quotation mark
    would be refused, or would take in the rows up to the next mark.
    """
    lines = ((n, line.split("\t")) for n, line in enumerate(text.split("\n"), 1) if line.strip())
    rows = list(dropwhile(lambda row: _is_title(row[1]), lines))
    if len({len(cells) for _, cells in rows}) != 1:
        return []
    return [(number, [_unquoted(cell) for cell in cells]) for number, cells in rows]


def _unquoted(cell: str) -> str:
    whole = _QUOTED_CELL.fullmatch(cell.strip())
    return whole[1].replace('""', '"') if whole else cell


def _is_title(cells: list[str]) -> bool:
    filled = [cell.strip() for cell in cells if cell.strip()]
    return len(filled) < 2 or filled[0].startswith("# ")


def _separator(text: str) -> str:
    """The one that parts the header."""
    for line in text.lstrip().split("\n", _TITLE_LINES)[:_TITLE_LINES]:
        separator = max(_SEPARATORS, key=line.count)
        if not _is_title(line.split(separator)):
            return separator
    return _SEPARATORS[0]
