"""Make mazes, and solve them breadth first."""

from collections.abc import Iterator
from functools import cache
from itertools import permutations, product
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import Field

from roomspace.core.ranges import Numbers
from roomspace.core.records import Row
from roomspace.core.seeding import Seed, one_of, shuffled
from roomspace.tasks.options import TaskOptions, within
from roomspace.tasks.suites.balancing import balanced_rows
from roomspace.tasks.suites.points import MOVES, Point, moved, written
from roomspace.tasks.suites.routes.maze import MAX_SIDE, Maze, distance, obstacle_count, row_for


class RoutesOptions(TaskOptions):
    dimensions: Annotated[Numbers, within(2, 3)] = Field((2, 3), description="2, 3 or both.")
    sides: Annotated[Numbers, within(3, MAX_SIDE)] = Field(
        tuple(range(3, MAX_SIDE + 1)), description=f"Cells along a side, from 3 to {MAX_SIDE}."
    )
    obstacles: Annotated[Numbers, within(0, 25)] = Field(
        (0, 5, 10, 15, 20, 25), description="The percentages of cells blocked, from 0 to 25."
    )
    corners: bool = Field(False, description="Always go from the origin to the far corner.")


class _RoutesSpec(NamedTuple):
    dimensions: int
    side: int
    percent: int
    corners: bool


def items(options: RoutesOptions, seed: Seed) -> Iterator[Row]:
    levels = product(options.dimensions, options.sides, options.obstacles)
    return balanced_rows(
        "routes", seed, ([_RoutesSpec(*level, options.corners)] for level in levels), _item
    )


def _item(spec: _RoutesSpec, rng: np.random.Generator) -> Row | None:
    cells = list(_neighbours(spec.side, spec.dimensions))
    start, goal = (cells[0], cells[-1]) if spec.corners else _ends(cells, spec.side, rng)
    count = obstacle_count(spec.side, spec.dimensions, spec.percent)
    blocked: set[Point] = set()
    # The routes that need no thought are blocked first, so that the obstacles matter.
    for route in shuffled(list(_axis_by_axis(start, goal)), rng)[:count]:
        if blocked.isdisjoint(route):
            blocked.add(one_of(route, rng))
    while len(blocked) < count:
        blocked |= {one_of(cells, rng)} - {start, goal}
    maze = Maze(spec.side, start, goal, frozenset(blocked))
    if not (path := _shortest_path(maze)):
        return None
    solved = {"answer": [written(path)], "obstacle_percent": spec.percent}
    return row_for(maze, len(path) - 1) | solved


def _ends(cells: list[Point], side: int, rng: np.random.Generator) -> tuple[Point, Point]:
    while True:
        start, goal = one_of(cells, rng), one_of(cells, rng)
        if distance(start, goal) >= side:
            return start, goal


def _axis_by_axis(start: Point, goal: Point) -> Iterator[list[Point]]:
    """For each order of the axes, the cells between the ends."""
    for axes in permutations(range(len(start))):
        here, route = list(start), []
        for axis in axes:
            while here[axis] != goal[axis]:
                here[axis] += 1 if here[axis] < goal[axis] else -1
                route.append(tuple(here))
        yield route[:-1]


def _shortest_path(maze: Maze) -> list[Point]:
    neighbours = _neighbours(maze.side, maze.dimensions)
    onward, queue = {maze.goal: maze.goal}, [maze.goal]
    for cell in queue:
        for other in neighbours[cell]:
            if other not in onward and other not in maze.blocked:
                onward[other] = cell
                queue.append(other)
    path = [maze.start] if maze.start in onward else []
    while path and path[-1] != maze.goal:
        path.append(onward[path[-1]])
    return path


@cache
def _neighbours(side: int, dimensions: int) -> dict[Point, list[Point]]:
    cells = dict.fromkeys(product(range(side), repeat=dimensions))
    steps = MOVES[dimensions].values()
    return {cell: [to for step in steps if (to := moved(cell, step)) in cells] for cell in cells}
