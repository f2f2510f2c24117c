"""A grid with obstacles, its prompt, and the rules of a path through it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from roomspace.core.records import Row
from roomspace.tasks.answers.writing import ask_for
from roomspace.tasks.suites.points import AXES, MOVES, Point, points_in, written
from roomspace.tasks.suites.prompts import Unsolvable, matched, story_and_question, texts

MAX_SIDE = 11

_RULES = (
    "A move goes to a neighbouring cell, changing one coordinate by 1; there are no diagonal "
    "moves. A path may not enter a blocked cell or leave the grid. Any shortest path is right."
)


@dataclass(frozen=True)
class Maze:
    side: int
    start: Point
    goal: Point
    blocked: frozenset[Point]

    @property
    def dimensions(self) -> int:
        return len(self.start)

    def holds(self, cell: Point) -> bool:
        return len(cell) == self.dimensions and 0 <= min(cell) <= max(cell) < self.side

    def is_free(self, cell: Point) -> bool:
        return cell not in self.blocked and self.holds(cell)

    def misstep(self, path: Sequence[Point]) -> Point | None:
        """The first cell that breaks a rule, or the last if it is not the goal."""
        if path[0] != self.start:
            return path[0]
        for before, cell in pairwise(path):
            if not self.is_free(cell) or distance(before, cell) != 1:
                return cell
        return None if path[-1] == self.goal else path[-1]


def distance(a: Point, b: Point) -> int:
    """In moves, were nothing in the way."""
    return sum(abs(p - q) for p, q in zip(a, b, strict=True))


def obstacle_count(side: int, dimensions: int, percent: int) -> int:
    cells: int = side**dimensions
    return max(cells * percent // 100, 1) if percent else 0


def row_for(maze: Maze, length: int) -> Row:
    """All but `answer` and `obstacle_percent`, which a prompt does not settle."""
    blocked, dimensions = sorted(maze.blocked), maze.dimensions
    story = (
        f"The grid is {' by '.join([str(maze.side)] * dimensions)} cells, so each coordinate runs "
        f"from 0 to {maze.side - 1}. Blocked cells: {written(blocked) or 'none'}."
    )
    question = f"What is a shortest path from {maze.start} to {maze.goal}?"
    ending = ask_for(
        "the path, separated by commas: either every cell from start to goal, or every move, "
        f"each one of {', '.join(MOVES[dimensions])}"
    )
    return {
        "kind": f"{dimensions}d",
        "question_type": "path",
        "choices": [],
        **texts(f"{AXES[dimensions]} {_RULES}", story, question, ending),
        "side": maze.side,
        "start": list(maze.start),
        "goal": list(maze.goal),
        "blocked": list(map(list, blocked)),
        "length": length,
        "detour": length - distance(maze.start, maze.goal),
    }


def maze_in(prompt: str) -> Maze:
    story, question = story_and_question(prompt)
    side, ends = int(matched(r"The grid is (\d\d?) by .*", story)[1]), points_in(question)
    if len(ends) != 2 or side > MAX_SIDE:
        raise Unsolvable(f"the prompt needs a start, a goal and a side of at most {MAX_SIDE}")
    maze = Maze(side, ends[0], ends[1], frozenset(points_in(story)))
    if not all(map(maze.is_free, ends)) or not all(map(maze.holds, maze.blocked)):
        raise Unsolvable("a cell is off the grid, or an end of the path is blocked")
    return maze
