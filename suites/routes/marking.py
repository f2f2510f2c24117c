"""Read the path in a reply, and mark it by the rules."""

from itertools import accumulate

from roomspace.core.records import Row
from roomspace.replies.final import final_answer
from roomspace.replies.marking import UNPARSED, Mark
from roomspace.suites.points import MOVES, Point, moved, moves_in, points_in, written
from roomspace.suites.routes.maze import Maze, maze_in

MAX_MOVES = 2000


def read_path(reply: str, maze: Maze) -> list[Point]:
    """From the start, which a list of cells may leave out. Empty where there is no path."""
    line = final_answer(reply) or ""
    if cells := points_in(line):
        return cells if cells[0] == maze.start else [maze.start, *cells]
    steps = [MOVES[maze.dimensions][move] for move in moves_in(line, maze.dimensions)]
    return list(accumulate(steps, moved, initial=maze.start)) if 0 < len(steps) <= MAX_MOVES else []


def mark(row: Row, reply: str) -> Mark:
    """A valid path earns the shortest length over its own."""
    maze = maze_in(row["prompt"])
    if not (path := read_path(reply, maze)):
        return UNPARSED
    return Mark((written(path),), 0.0 if maze.misstep(path) else row["length"] / (len(path) - 1))
