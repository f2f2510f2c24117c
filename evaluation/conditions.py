"""Conditions on a column, as `--where` takes them: `level=5`, `kind=a,b`, `hops>=3`."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass

from roomspace.core.errors import BadInput, quoted

_FORM = re.compile(r"\s*(\w+)\s*(!=|<=|>=|==?|<|>)\s*(\S.*?)\s*", re.DOTALL)
_ORDERS: dict[str, Callable[[float, float], bool]] = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
}  # fmt: skip


@dataclass(frozen=True)
class Condition:
    column: str
    sign: str
    value: str

    @classmethod
    def parse(cls, text: str) -> "Condition":
        if not (found := _FORM.fullmatch(text)):
            raise BadInput(f"--where {quoted(text)}: write COLUMN=VALUE, or use != < <= > >=")
        if found[2] in _ORDERS and _number(found[3]) is None:
            raise BadInput(f"--where {quoted(text)}: {found[2]} needs a number")
        return cls(found[1].lower(), found[2], found[3])

    def __str__(self) -> str:
        return f"{self.column}{self.sign}{self.value}"

    def holds(self, cell: object) -> bool:
        """A list holds a value if any of its members does."""
        members = cell if isinstance(cell, list) else [cell]
        if order := _ORDERS.get(self.sign):
            numbers = (member for member in members if isinstance(member, int | float))
            return any(order(number, float(self.value)) for number in numbers)
        values = {self.value, *map(str.strip, self.value.split(","))}
        is_among = any(_is_same(member, value) for member in members for value in values)
        return is_among != (self.sign == "!=")


def _is_same(cell: object, value: str) -> bool:
    if cell is None:
        return value.lower() in ("none", "null")
    is_number = isinstance(cell, int | float)
    return str(cell).casefold() == value.casefold() or (is_number and cell == _number(value))


def _number(text: str) -> float | None:
    try:
        return float(text)
    except ValueError:
        return None
