"""A board with its solution drawn, and the ways to add symbols that the solution satisfies."""

from collections.abc import Collection, Sequence
from typing import TypeVar

import numpy as np

from roomspace.core.seeding import one_of, shuffled
from roomspace.tasks.suites.puzzles.board import (
    COLOURS,
    DOT,
    EMPTY,
    END,
    FREE,
    GAP,
    MOVES,
    SHAPE_SIDE,
    START,
    TRIANGLES,
    Position,
    Puzzle,
    Rule,
    Shape,
    bits,
    positions_in,
    shape_of,
)
from roomspace.tasks.suites.puzzles.rules import sides_visited
from roomspace.tasks.suites.puzzles.search import random_route

T = TypeVar("T")

_LARGEST_PIECE = 5
_LARGEST_TILED_REGION = 12


class PuzzleBuilder:
    def __init__(self, size: tuple[int, int], copies: int, rng: np.random.Generator) -> None:
        self.rng, self._copies = rng, copies
        self.width, self.height = shuffled(size, self.rng)
        right, bottom = 2 * self.width, 2 * self.height
        self.grid = [
            [EMPTY if x & y & 1 else FREE for x in range(right + 1)] for y in range(bottom + 1)
        ]
        border = [(x, y) for x, y in self.holding(FREE) if x in (0, right) or y in (0, bottom)]
        start = one_of(border, self.rng)
        far = [(x, y) for x, y in border if abs(x - start[0]) + abs(y - start[1]) >= 4]
        self.put(start, START)
        self.put(one_of(far, self.rng), END)
        blank = Puzzle(self.grid, {})
        # The longer of two routes, since a long one cuts out more regions.
        self.path = max((random_route(blank, rng) for _ in range(2)), key=len)
        self.visited = bits(self.path)
        self.regions = [list(positions_in(r & blank.cells)) for r in blank.regions(self.visited)]
        self.palette = shuffled(list(COLOURS), self.rng)[: copies + 1]
        self.shapes: dict[str, Shape] = {}

    def some(self, options: Sequence[T]) -> list[T]:
        return shuffled(options, self.rng)[
            : one_of(range((self._copies + 1) // 2, self._copies + 1), self.rng)
        ]

    def put(self, position: Position, token: str) -> None:
        self.grid[position[1]][position[0]] = token

    def holding(self, token: str) -> list[Position]:
        return [(x, y) for y, row in enumerate(self.grid) for x, t in enumerate(row) if t == token]

    def empty(self, region: Sequence[Position]) -> list[Position]:
        return shuffled([(x, y) for x, y in region if self.grid[y][x] == EMPTY], self.rng)


def add_symbols(builder: PuzzleBuilder, rules: Collection[Rule]) -> None:
    """Shapes go first, as they need the most room, and stars last, as they count the others."""
    if "polyshape" in rules:
        _add_shapes(builder, ylops="ylop" in rules)
    for rule, add in (
        ("square", _add_squares),
        ("triangle", _add_triangles),
        ("dot", _add_dots),
        ("gap", _add_gaps),
        ("star", _add_stars),
    ):
        if rule in rules:
            add(builder)


def _add_gaps(builder: PuzzleBuilder) -> None:
    sides = [(x, y) for x, y in builder.holding(FREE) if (x ^ y) & 1 and (x, y) not in builder.path]
    for position in builder.some(sides):
        builder.put(position, GAP)


def _add_dots(builder: PuzzleBuilder) -> None:
    for position in builder.some(builder.path[2:-2]):
        builder.put(position, DOT)


def _add_triangles(builder: PuzzleBuilder) -> None:
    sides = {cell: sides_visited(cell, builder.visited) for cell in builder.holding(EMPTY)}
    for cell in builder.some([cell for cell, count in sides.items() if count]):
        builder.put(cell, f"{TRIANGLES[sides[cell] - 1]}-{one_of(builder.palette, builder.rng)}")


def _add_squares(builder: PuzzleBuilder) -> None:
    roomy = shuffled(
        [cells for region in builder.regions if (cells := builder.empty(region))], builder.rng
    )
    if len(roomy) > 1:  # Squares of one colour would ask nothing.
        for colour, cells in zip(builder.palette, roomy, strict=False):
            for cell in builder.some(cells):
                builder.put(cell, f"o-{colour}")


def _add_stars(builder: PuzzleBuilder) -> None:
    """A star pairs with a lone symbol of its colour, or else comes with a second star."""
    for region, colour in builder.some([(r, c) for r in builder.regions for c in builder.palette]):
        wanted = 2 - sum(builder.grid[y][x][2:3] == colour for x, y in region)
        if 0 < wanted <= len(cells := builder.empty(region)):
            for cell in cells[:wanted]:
                builder.put(cell, f"*-{colour}")


def _add_shapes(builder: PuzzleBuilder, ylops: bool) -> None:
    sized = [region for region in builder.regions if 2 <= len(region) <= _LARGEST_TILED_REGION]
    for number, region in enumerate(builder.some(sized)[:2]):
        owed = [(x // 2, y // 2) for x, y in region]
        pieces = []
        if ylops and number == 0:
            board = [(x, y) for x in range(builder.width) for y in range(builder.height)]
            layer = _grow(
                builder, one_of(board, builder.rng), board, one_of((1, 2, 3), builder.rng)
            )
            pieces.append(("Y", shape_of(layer)))
            owed += layer
        while owed:
            piece = _grow(
                builder, min(owed), owed, one_of(range(3, _LARGEST_PIECE + 1), builder.rng)
            )
            pieces.append(("P", shape_of(piece)))
            for cell in piece:
                owed.remove(cell)
        # A ylop that has a twin among the polyshapes only cancels it.
        if len(pieces) <= len(region) and not any(
            ("Y", shape) in pieces for letter, shape in pieces if letter == "P"
        ):
            for cell, (letter, shape) in zip(builder.empty(region), pieces, strict=False):
                name = str(sum(1 << (SHAPE_SIDE * x + y) for x, y in shape))  # As SPaRC's ids.
                builder.shapes[name] = shape
                builder.put(cell, f"{letter}-{one_of(builder.palette, builder.rng)}-{name}")


def _grow(
    builder: PuzzleBuilder, first: Position, cells: list[Position], size: int
) -> list[Position]:
    """A connected piece of at most `size` of the cells."""
    piece = [first]
    while len(piece) < size:
        beside = [(x + dx, y + dy) for x, y in piece for dx, dy in MOVES.values()]
        options = [
            cell
            for cell in beside
            if cell in cells
            and cell not in piece
            and all(abs(cell[0] - x) < SHAPE_SIDE > abs(cell[1] - y) for x, y in piece)
        ]
        if not options:
            break
        piece.append(one_of(options, builder.rng))
    return piece
