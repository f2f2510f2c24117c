"""A picture of a maze, with a shortest path and a reply's."""

from collections.abc import Sequence
from itertools import combinations, product, takewhile

from PIL import Image, ImageDraw, ImageFont

from roomspace.core.records import Row
from roomspace.tasks.suites.points import Point, points_in
from roomspace.tasks.suites.routes.marking import read_path
from roomspace.tasks.suites.routes.maze import Maze, distance, maze_in

SHORTEST, REPLY = "#1d5fe0", "#f07800"
_INK, _RULE, _MISSTEP = "#111111", "#c3ccd1", "#e0115f"
_OBSTACLE, _FAINT_OBSTACLE = "#46545c", "#46545c55"
_SIZE, _LEGEND_HEIGHT, _OVERSAMPLING = 896, 64, 2
_DEPTH = 0.43, 0.31  # How far a step in y goes across and up the picture, in 3D.


def draw(row: Row, reply: str) -> Image.Image:
    maze = maze_in(row["prompt"])
    painter, path = _MazePainter(maze), read_path(reply, maze)
    if maze.dimensions == 2:
        painter.flat_grid()
    else:
        painter.box()
    painter.line(points_in(row["answer"][0]), SHORTEST, 18)
    painter.line(list(takewhile(painter.shows, path)), REPLY, 8)
    painter.badge(maze.start, "S")
    painter.badge(maze.goal, "G")
    if path and (cell := maze.misstep(path)) and painter.shows(cell):
        painter.ink.circle(painter.at(cell), 28, outline=_MISSTEP, width=6)
    legend = {"shortest path": SHORTEST, "reply": REPLY, "ring: where it goes wrong": _MISSTEP}
    for left, (text, colour) in zip((40, 300, 460), legend.items(), strict=True):
        painter.ink.text((left, _SIZE), text, colour, painter.font)
    return painter.image.reduce(_OVERSAMPLING)


class _MazePainter:
    def __init__(self, maze: Maze) -> None:
        self.maze = maze
        self.image = Image.new("RGB", (_SIZE, _SIZE + _LEGEND_HEIGHT), "white")
        self.ink = ImageDraw.Draw(self.image, "RGBA")
        self.font = ImageFont.load_default(28)
        depth = _DEPTH[0] * maze.side if maze.dimensions == 3 else 0
        self.scale = _SIZE / (maze.side + 2 + depth)

    def shows(self, cell: Point) -> bool:
        """A margin of one cell shows where a path leaves the grid."""
        return len(cell) == self.maze.dimensions and all(-1 <= c <= self.maze.side for c in cell)

    def at(self, cell: Sequence[float]) -> tuple[float, float]:
        across, up = cell[0], cell[-1]
        if len(cell) == 3:
            across, up = across + _DEPTH[0] * cell[1], up + _DEPTH[1] * cell[1]
        return (across + 1.5) * self.scale, _SIZE - (up + 1.5) * self.scale

    def flat_grid(self) -> None:
        for x, y in product(range(self.maze.side), repeat=2):
            fill = _OBSTACLE if (x, y) in self.maze.blocked else None
            corners = self.at((x - 0.5, y + 0.5)), self.at((x + 0.5, y - 0.5))
            self.ink.rectangle(corners, fill, _RULE, 2)
        for number in range(self.maze.side):
            self.label((number, -0.8), str(number))
            self.label((-0.8, number), str(number))

    def box(self) -> None:
        last = self.maze.side - 1
        for n in range(self.maze.side):
            self.line([(n, 0, 0), (n, last, 0)], _RULE, 2)
            self.line([(0, n, 0), (last, n, 0)], _RULE, 2)
        for a, b in combinations(product((0, last), repeat=3), 2):
            if distance(a, b) == last:
                self.line([a, b], _RULE, 4)
        for cell in sorted(self.maze.blocked):
            self.ink.regular_polygon((self.at(cell), 0.18 * self.scale), 4, fill=_FAINT_OBSTACLE)
        self.label((last / 2, 0, -0.6), "x")
        self.label((last + 0.7, last / 2, 0), "y")
        self.label((-0.6, 0, last / 2), "z")

    def line(self, cells: Sequence[Point], colour: str, width: int) -> None:
        if cells:
            self.ink.line([self.at(cell) for cell in cells], colour, width, joint="curve")

    def label(self, cell: Sequence[float], text: str, colour: str = _INK) -> None:
        self.ink.text(self.at(cell), text, colour, self.font, anchor="mm")

    def badge(self, cell: Point, letter: str) -> None:
        self.ink.circle(self.at(cell), 20, _INK)
        self.label(cell, letter, "white")
