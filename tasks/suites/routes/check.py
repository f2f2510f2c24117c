"""Check a stored path by the rules, and its length against an A* search."""

from collections.abc import Iterator
from heapq import heappop, heappush

from roomspace.core.records import Row
from roomspace.tasks.suites.points import MOVES, moved, points_in, written
from roomspace.tasks.suites.prompts import Unsolvable, checked_by
from roomspace.tasks.suites.routes.maze import Maze, distance, maze_in, obstacle_count, row_for


def fewest_moves(maze: Maze) -> int:
    frontier, done = [(0, 0, maze.start)], set()
    while frontier:
        _, minus_moves, cell = heappop(frontier)  # Among equals, the furthest along comes first.
        if cell == maze.goal:
            return -minus_moves
        if cell not in done:
            done.add(cell)
            moves = 1 - minus_moves
            for step in MOVES[maze.dimensions].values():
                if maze.is_free(other := moved(cell, step)):
                    heappush(frontier, (moves + distance(other, maze.goal), -moves, other))
    raise Unsolvable("no path reaches the goal")


def faults(row: Row) -> Iterator[str]:
    def read_back(prompt: str) -> Row:
        maze, percent = maze_in(prompt), row.get("obstacle_percent") or 0
        length, path = fewest_moves(maze), points_in(str(row.get("answer")))
        if len(path) != length + 1:
            raise Unsolvable(f"the answer is not a path of {length} moves, as the shortest are")
        if cell := maze.misstep(path):
            raise Unsolvable(f"the answer goes wrong at {cell}")
        if len(maze.blocked) != obstacle_count(maze.side, maze.dimensions, percent):
            raise Unsolvable(
                f"obstacle_percent is {percent}, but {len(maze.blocked)} cells are blocked"
            )
        return row_for(maze, length) | {"answer": [written(path)]}

    return checked_by(read_back)(row)
