"""The cells of one record, and the text or the list that a cell holds."""

import json
import re
from collections.abc import Iterable
from typing import Any

from roomspace.core.errors import BadInput, quoted
from roomspace.core.formats.csv_rows import listed_strings
from roomspace.core.records import Row, is_blank

_COMMA = re.compile(r"(?<!\d),|,(?!\d{3}\b)")  # Not that of 1,000.


class Cells:
    """By headers without case, spaces or underscores. It keeps count of those never taken."""

    def __init__(self, record: Row) -> None:
        self.headers = {re.sub(r"[\s_-]", "", header.lower()): header for header in record}
        cells = ((key, record[header]) for key, header in self.headers.items())
        self.left: Row = {key: [] if value == "[]" else value for key, value in cells}
        if len(self.headers) < len(record):
            lost = next(header for header in record if header not in self.headers.values())
            raise BadInput(f"the column {quoted(lost)} comes twice, in different spellings")

    def take(self, keys: Iterable[str]) -> Any:
        """Under the first of the keys that the record has, so that one column serves every row."""
        value = next((self.left.pop(key) for key in keys if key in self.left), None)
        return None if is_blank(value) else value

    def filled(self) -> Row:
        """Those that are left and not blank."""
        return {key: value for key, value in self.left.items() if not is_blank(value)}


def text_of(value: object) -> str:
    if isinstance(value, list | dict | bytes):
        raise BadInput(f"expected text, not {quoted(value)}")
    if isinstance(value, bool):
        return json.dumps(value)
    return "" if is_blank(value) else str(value).strip()


def parts_of(value: Any) -> list[str]:
    """A list, or a cell with one in it: JSON, as Python or NumPy print it, or with separators.

    An empty part keeps its place, and so the others keep their letters.
    """
    if isinstance(value, list):
        return [text_of(part) for part in value]
    text = text_of(value)
    if (listed := listed_strings(text)) is not None:
        return [part.strip() for part in listed]
    if inside := re.fullmatch(r"\[([^\[\]]*)\]", text):
        text = inside[1].strip()
    if "\n" in text:
        return [line.strip() for line in text.split("\n") if line.strip()]
    separator = next((mark for mark in "|;" if mark in text), None if ", " in text else ",")
    parts = text.strip(separator).split(separator) if separator else _COMMA.split(text)
    return [part.strip() for part in parts]
