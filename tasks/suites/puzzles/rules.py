"""The rule checker: which rule a path breaks, and where."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from roomspace.tasks.suites.puzzles.board import (
    COLOURS,
    Path,
    Position,
    Puzzle,
    Rule,
    Symbol,
    around,
    bit,
    bits,
    positions_in,
    written,
)
from roomspace.tasks.suites.puzzles.tiling import fits


@dataclass(frozen=True, slots=True)
class Violation:
    rule: Rule | Literal["path"]
    position: Position
    cause: str

    def __str__(self) -> str:
        return f"{self.rule} at {written(self.position)}: {self.cause}"


def violations(puzzle: Puzzle, path: Path) -> Iterator[Violation]:
    """Everything that is wrong. A line that is no path from S to E is not judged further."""
    if fault := route_fault(puzzle, path):
        yield fault
    else:
        yield from symbol_violations(puzzle, bits(path))


def solves(puzzle: Puzzle, path: Path) -> bool:
    return not any(violations(puzzle, path))


def route_fault(puzzle: Puzzle, path: Path) -> Violation | None:
    """The first thing that keeps this from being a path from S to E."""
    if not path or path[0] != puzzle.start:
        return Violation("path", puzzle.start, "it must begin here")
    seen = {puzzle.start}
    for (x, y), here in pairwise(path):
        if abs(here[0] - x) + abs(here[1] - y) != 1:
            return Violation("path", here, f"this is not one step from {written((x, y))}")
        if here in seen:
            return Violation("path", here, "this is visited twice")
        if not puzzle.is_open(here):
            if min(here) >= 0 and puzzle.gaps & bit(here):
                return Violation("gap", here, "the path enters it")
            return Violation("path", here, "this is a cell, or off the board")
        seen.add(here)
    if path[-1] != puzzle.end:
        return Violation("path", path[-1], f"it ends here, not at {written(puzzle.end)}")
    return None


def symbol_violations(puzzle: Puzzle, visited: int) -> Iterator[Violation]:
    for position in positions_in(puzzle.dots & ~visited):
        yield Violation("dot", position, "the path misses it")
    for region in puzzle.regions(visited):
        yield from region_violations(puzzle, region, visited)


def region_violations(puzzle: Puzzle, region: int, visited: int) -> Iterator[Violation]:
    symbols = [symbol for symbol in puzzle.symbols if region & bit(symbol.position)]
    yield from _triangles(symbols, visited)
    yield from _squares(symbols)
    yield from _stars(symbols)
    yield from _shapes(symbols, puzzle, region)


def sides_visited(cell: Position, visited: int) -> int:
    return (around(bit(cell)) & visited).bit_count()


def _triangles(symbols: list[Symbol], visited: int) -> Iterator[Violation]:
    for symbol in symbols:
        if symbol.count and (sides := sides_visited(symbol.position, visited)) != symbol.count:
            cause = f"the path visits {sides} of its sides, not {symbol.count}"
            yield Violation("triangle", symbol.position, cause)


def _squares(symbols: list[Symbol]) -> Iterator[Violation]:
    squares = [symbol for symbol in symbols if symbol.rule == "square"]
    for square in squares:
        if square.colour != squares[0].colour:
            other = f"{COLOURS[squares[0].colour]} square at {written(squares[0].position)}"
            yield Violation("square", square.position, f"it shares a region with the {other}")


def _stars(symbols: list[Symbol]) -> Iterator[Violation]:
    for star in symbols:
        if star.rule == "star" and (alike := sum(s.colour == star.colour for s in symbols)) != 2:
            cause = f"the {COLOURS[star.colour]} symbols in its region number {alike}, not 2"
            yield Violation("star", star.position, cause)


def _shapes(symbols: list[Symbol], puzzle: Puzzle, region: int) -> Iterator[Violation]:
    polyshapes = [symbol for symbol in symbols if symbol.rule == "polyshape"]
    ylops = [symbol for symbol in symbols if symbol.rule == "ylop"]
    if not polyshapes and not ylops:
        return
    cells = frozenset((x // 2, y // 2) for x, y in positions_in(region & puzzle.cells))
    pieces = (tuple(symbol.shape for symbol in group) for group in (polyshapes, ylops))
    if not fits(cells, *pieces, puzzle.width, puzzle.height):
        blamed = (ylops or polyshapes)[0]
        cause = f"the shapes in its region do not fit the region, whose area is {len(cells)}"
        yield Violation(blamed.rule, blamed.position, cause)
