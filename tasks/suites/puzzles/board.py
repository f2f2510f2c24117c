"""A puzzle's board, in SPaRC's tokens.

A board of w × h cells has (2w + 1) × (2h + 1) positions, with (0, 0) at the top left. Cells lie
where x and y are both odd, and the path runs over the other positions. Sets of positions are
held as the bits of an int, so that a flood fill is a few shifts.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from roomspace.core.errors import BadInput, quoted

Position = tuple[int, int]
Path = Sequence[Position]
Shape = frozenset[Position]
"""Cells as (column, row), pushed into the top left corner."""
Rule = Literal["gap", "dot", "square", "star", "triangle", "polyshape", "ylop"]

RULES: tuple[Rule, ...] = get_args(Rule)
MOVES = {"right": (1, 0), "up": (0, -1), "left": (-1, 0), "down": (0, 1)}
COLOURS = {
    "R": "red", "B": "blue", "Y": "yellow", "G": "green",
    "K": "black", "P": "purple", "O": "orange", "W": "white",
}  # fmt: skip
START, END, FREE, DOT, GAP, EMPTY = "S", "E", "+", ".", "G", "N"
TRIANGLES = "ABCD"
MAX_SIDE = 12
SHAPE_SIDE = 4

_STRIDE = 2 * MAX_SIDE + 2  # The spare column keeps a shift from wrapping to the next row.
_SYMBOL = re.compile(r"([o*A-D])-([A-Z])|([PY])-([A-Z])-([0-9]{1,9})")
_SYMBOL_RULES: dict[str, Rule] = {"o": "square", "*": "star", "P": "polyshape", "Y": "ylop"}


def bit(position: Position) -> int:
    return 1 << (position[1] * _STRIDE + position[0])


def bits(positions: Iterable[Position]) -> int:
    return sum(1 << (y * _STRIDE + x) for x, y in set(positions))


def positions_in(mask: int) -> Iterator[Position]:
    """In reading order."""
    while mask:
        y, x = divmod((mask & -mask).bit_length() - 1, _STRIDE)
        yield x, y
        mask &= mask - 1


def around(mask: int) -> int:
    return mask << 1 | mask >> 1 | mask << _STRIDE | mask >> _STRIDE


def flood(seed: int, within: int) -> int:
    while (grown := seed | around(seed) & within) != seed:
        seed = grown
    return seed


def written(*path: Position) -> str:
    return ", ".join(f"({x},{y})" for x, y in path)


def shape_of(cells: Iterable[Position]) -> Shape:
    found = list(cells)
    left, top = (min(axis, default=0) for axis in ([x for x, _ in found], [y for _, y in found]))
    return frozenset((x - left, y - top) for x, y in found)


def follow(start: Position, moves: Iterable[str]) -> list[Position]:
    """The path that moves trace, each given by its name or its initial."""
    steps = {name[0]: step for name, step in MOVES.items()}
    path = [start]
    for move in moves:
        dx, dy = steps[move[0].lower()]
        path.append((path[-1][0] + dx, path[-1][1] + dy))
    return path


@dataclass(frozen=True, slots=True)
class Symbol:
    rule: Rule
    position: Position
    colour: str
    count: int = 0
    shape: Shape = frozenset()


class Puzzle:
    """A checked board. `grid[y][x]` is a token, and `shapes` holds the shapes that they name."""

    def __init__(self, grid: Sequence[Sequence[str]], shapes: Mapping[str, Shape]) -> None:
        self.grid = tuple(map(tuple, grid))
        self.width, self.height = _size(self.grid)
        self.shapes: dict[str, Shape] = {}
        self.symbols: list[Symbol] = []
        self.cells = self.edges = self.open = 0
        """Cells, the midpoints of their sides, and the positions that a path may visit."""
        marked = dict.fromkeys((START, END, FREE, DOT, GAP), 0)
        for y, row in enumerate(self.grid):
            for x, token in enumerate(row):
                here = bit((x, y))
                if x & y & 1:
                    self.cells |= here
                    if token != EMPTY:
                        self._add_symbol(token, (x, y), shapes)
                elif token in marked:
                    marked[token] |= here
                    self.edges |= here * ((x ^ y) & 1)
                else:
                    raise BadInput(f"{quoted(token)} cannot stand on the line at {written((x, y))}")
        self.start, self.end = (_only(token, marked[token]) for token in (START, END))
        self.dots, self.gaps = marked[DOT], marked[GAP]
        self.open = sum(marked.values()) - self.gaps

    @property
    def rules(self) -> list[Rule]:
        """Those that occur on this board."""
        found = {symbol.rule for symbol in self.symbols}
        on_lines = {"gap": self.gaps, "dot": self.dots}
        return [rule for rule in RULES if rule in found or on_lines.get(rule)]

    def is_open(self, position: Position) -> bool:
        x, y = position
        inside = 0 <= x <= 2 * self.width and 0 <= y <= 2 * self.height
        return inside and bool(self.open & bit(position))

    def regions(self, visited: int) -> Iterator[int]:
        """The cells of each region, with the unvisited sides that join and bound them."""
        unassigned, passable = self.cells, self.cells | self.edges & ~visited
        while unassigned:
            region = flood(unassigned & -unassigned, passable)
            unassigned &= ~region
            yield region

    def _add_symbol(self, token: str, position: Position, shapes: Mapping[str, Shape]) -> None:
        found = _SYMBOL.fullmatch(token)
        if not found or (colour := token[2]) not in COLOURS:
            raise BadInput(f"{quoted(token)} cannot stand in the cell at {written(position)}")
        rule = _SYMBOL_RULES.get(token[0], "triangle")
        if name := found[5]:
            if not shapes.get(name):
                raise BadInput(f"shape {name}, at {written(position)}, is missing or empty")
            self.shapes[name] = shapes[name]
            self.symbols.append(Symbol(rule, position, colour, shape=shapes[name]))
        else:
            self.symbols.append(Symbol(rule, position, colour, TRIANGLES.find(token[0]) + 1))


def _size(grid: Sequence[Sequence[str]]) -> tuple[int, int]:
    lengths = {len(row) for row in grid}
    if len(lengths) > 1:
        raise BadInput("the board's rows differ in length")
    columns, rows = max(lengths, default=0), len(grid)
    if min(columns, rows) < 3 or not columns & rows & 1:
        raise BadInput(f"a board needs odd numbers of columns and rows, not {columns}×{rows}")
    if max(columns, rows) // 2 > MAX_SIDE:
        raise BadInput(f"the board is larger than the limit of {MAX_SIDE}×{MAX_SIDE} cells")
    return columns // 2, rows // 2


def _only(token: str, mask: int) -> Position:
    if mask.bit_count() != 1:
        raise BadInput(f"the board has {mask.bit_count()} positions marked {token}, not one")
    return next(positions_in(mask))
