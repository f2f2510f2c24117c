"""Read the path in a reply, and mark it by the rules."""

from roomspace.core.records import Row
from roomspace.tasks.answers.final import final_answer
from roomspace.tasks.answers.marking import UNPARSED, Mark
from roomspace.tasks.suites.moves import path_in
from roomspace.tasks.suites.points import MOVES, Point, written
from roomspace.tasks.suites.routes.maze import Maze, maze_in


def read_path(reply: str, maze: Maze) -> list[Point]:
    return path_in(final_answer(reply) or "", maze.start, MOVES[maze.dimensions])


def mark(row: Row, reply: str) -> Mark:
    """A valid path earns the shortest length over its own."""
    maze = maze_in(row["prompt"])
    if not (path := read_path(reply, maze)):
        return UNPARSED
    return Mark((written(path),), 0.0 if maze.misstep(path) else row["length"] / (len(path) - 1))
