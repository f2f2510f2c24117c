"""A picture of a board and a path on it."""

import math
from functools import lru_cache
from itertools import pairwise, takewhile

from PIL import Image, ImageDraw

from roomspace.tasks.suites.puzzles.board import Path, Position, Puzzle, Symbol, positions_in
from roomspace.tasks.suites.puzzles.rules import violations

LEGEND = (
    "The picture shows the board without its letters. The lines are dark grey, S is the large "
    "dark disc and E the white one. Your path is light blue and ends in a bulb. A gap is a break "
    "in a line, and a dot is a small black hexagon. In a cell, one large block is a square, one to "
    "four triangles are A to D, a group of small blocks is a polyshape in its own shape, and small "
    "blocks with a hole in the middle are a ylop."
)

PAINTS = {
    "R": "#e5383b", "B": "#1d5fe0", "Y": "#ffd60a", "G": "#1fa84f",
    "K": "#111111", "P": "#9b3fd4", "O": "#fb8500", "W": "#ffffff",
}  # fmt: skip
_GROUND, _LINE, _INK = "#c9d6dc", "#46545c", "#111111"
_PATH, _SOLVED, _FAULT = "#3fe0f0", "#7df29a", "#ff1493"
_OVERSAMPLING = 2
_MARGIN = 0.9  # In positions, as are the sizes below.
_LINE_WIDTH = 0.42


def draw_puzzle(puzzle: Puzzle, path: Path, size: int = 448, judged: bool = False) -> Image.Image:
    """With `judged`, a solution is green, and each place where a rule is broken is ringed."""
    painter = _BoardPainter(_board(puzzle, size).copy(), puzzle)
    faults = list(violations(puzzle, path)) if judged else []
    colour = _SOLVED if judged and not faults else _PATH
    shown = list(takewhile(painter.shows, path))
    for start, end in pairwise(shown):
        painter.line(start, end, 0.7 * _LINE_WIDTH, colour)
    if shown:
        painter.disc(shown[-1], 0.28, colour)
    for position in positions_in(puzzle.dots):
        painter.polygon(position, [0.17] * 6, _INK, edge="white")
    for fault in faults:
        if painter.shows(fault.position):
            painter.disc(fault.position, 0.7, None, ring=_FAULT)
    return painter.image.reduce(_OVERSAMPLING)


@lru_cache(maxsize=8)
def _board(puzzle: Puzzle, size: int) -> Image.Image:
    painter = _BoardPainter(Image.new("RGB", (size * _OVERSAMPLING,) * 2, _GROUND), puzzle)
    right, bottom = 2 * puzzle.width, 2 * puzzle.height
    for x in range(0, right + 1, 2):
        painter.line((x, 0), (x, bottom), _LINE_WIDTH, _LINE)
    for y in range(0, bottom + 1, 2):
        painter.line((0, y), (right, y), _LINE_WIDTH, _LINE)
    for position in positions_in(puzzle.gaps):
        painter.square(position, 0.33, _GROUND)
    painter.disc(puzzle.start, 0.5, _LINE)
    painter.disc(puzzle.end, 0.45, "white", ring=_LINE)
    for symbol in puzzle.symbols:
        _draw_symbol(painter, symbol)
    return painter.image


def _draw_symbol(painter: "_BoardPainter", symbol: Symbol) -> None:
    (x, y), paint = symbol.position, PAINTS[symbol.colour]
    if symbol.rule == "square":
        painter.square((x, y), 0.38, paint, edge=_INK)
    elif symbol.rule == "star":
        painter.polygon((x, y), [0.56, 0.3] * 8, paint, edge=_INK)
    for index in range(symbol.count):
        column = index % 2 - 0.5 * (index // 2 * 2 + 1 < symbol.count)
        row = index // 2 - 0.5 * (symbol.count > 2)
        painter.polygon((x + 0.64 * column, y + 0.64 * row + 0.07), [0.32] * 3, paint, edge=_INK)
    if symbol.shape:
        right, bottom = (max(axis) for axis in zip(*symbol.shape, strict=True))
        for column, row in symbol.shape:
            centre = x + 0.36 * (column - right / 2), y + 0.36 * (row - bottom / 2)
            painter.square(centre, 0.16, paint, edge=_INK)
            if symbol.rule == "ylop":
                painter.square(centre, 0.07, "white" if symbol.colour == "K" else _INK)


class _BoardPainter:
    """Draws in the board's own positions."""

    def __init__(self, image: Image.Image, puzzle: Puzzle) -> None:
        self.image, self._draw = image, ImageDraw.Draw(image)
        self._middle = puzzle.width, puzzle.height
        self._scale = image.width / (2 * max(self._middle) + 2 * _MARGIN)

    def shows(self, position: Position) -> bool:
        return all(
            abs(v - half) <= half + 1 for v, half in zip(position, self._middle, strict=True)
        )

    def line(self, start: Position, end: Position, width: float, paint: str) -> None:
        self._draw.line([self._at(*start), self._at(*end)], paint, round(width * self._scale))
        self.disc(start, width / 2, paint)
        self.disc(end, width / 2, paint)

    def disc(self, at: Position, radius: float, paint: str | None, ring: str | None = None) -> None:
        rim = math.ceil(0.12 * self._scale)
        self._draw.circle(self._at(*at), radius * self._scale - 0.5, paint, ring, rim)

    def square(
        self, at: tuple[float, float], half: float, paint: str, edge: str | None = None
    ) -> None:
        x, y = at
        self._draw.rectangle(
            [self._at(x - half, y - half), self._at(x + half, y + half)], paint, edge
        )

    def polygon(self, at: tuple[float, float], radii: list[float], paint: str, edge: str) -> None:
        """Corners at equal angles, the first straight up."""
        turn = math.tau / len(radii)
        corners = [
            self._at(at[0] + radius * math.sin(i * turn), at[1] - radius * math.cos(i * turn))
            for i, radius in enumerate(radii)
        ]
        self._draw.polygon(corners, paint, edge)

    def _at(self, x: float, y: float) -> tuple[float, float]:
        centre = self.image.width / 2
        return (
            centre + (x - self._middle[0]) * self._scale,
            centre + (y - self._middle[1]) * self._scale,
        )
