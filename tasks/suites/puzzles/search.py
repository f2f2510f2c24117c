"""Paths across a board: every solution, the shortest route, and a random one."""

import heapq
from collections.abc import Iterator

import numpy as np

from roomspace.tasks.suites.puzzles.board import Position, Puzzle, around, bit, flood, positions_in
from roomspace.tasks.suites.puzzles.rules import region_violations, symbol_violations


def solutions(puzzle: Puzzle) -> Iterator[list[Position]]:
    """Every valid path. The time grows exponentially with the board."""
    end = bit(puzzle.end)
    trail = [bit(puzzle.start)]

    def extend(visited: int) -> Iterator[list[Position]]:
        if trail[-1] == end:
            if not any(symbol_violations(puzzle, visited)):
                yield _as_path(trail)
            return
        for step in _steps(puzzle, trail[-1], visited):
            if step & (puzzle.edges | end) or not _hopeless(puzzle, step, visited | step):
                trail.append(step)
                yield from extend(visited | step)
                trail.pop()

    return extend(trail[0])


def _hopeless(puzzle: Puzzle, head: int, visited: int) -> bool:
    """The end or a dot is cut off, or a region that can no longer change breaks a rule."""
    reach = flood(head, puzzle.open & ~visited)
    if (bit(puzzle.end) | puzzle.dots & ~visited) & ~reach:
        return True
    closed = (region for region in puzzle.regions(visited) if not region & reach)
    return any(any(region_violations(puzzle, region, visited)) for region in closed)


def shortest_route(puzzle: Puzzle) -> list[Position] | None:
    """A* from S to E round the gaps, blind to every other rule."""
    end_x, end_y = puzzle.end
    frontier, done = [(0, [puzzle.start])], 0
    while frontier:
        _, path = heapq.heappop(frontier)
        if path[-1] == puzzle.end:
            return path
        head = bit(path[-1])
        if not done & head:
            done |= head
            for x, y in positions_in(around(head) & puzzle.open & ~done):
                estimate = len(path) + abs(end_x - x) + abs(end_y - y)
                heapq.heappush(frontier, (estimate, [*path, (x, y)]))
    return None


def random_route(puzzle: Puzzle, rng: np.random.Generator) -> list[Position]:
    """A random walk from S to E that keeps out of dead ends. E must be within reach."""
    end = bit(puzzle.end)
    trail = [visited := bit(puzzle.start)]
    while trail[-1] != end:
        steps = list(_steps(puzzle, trail[-1], visited))
        if len(steps) > 1:
            leads_on = flood(end, puzzle.open & ~visited)
            steps = [step for step in steps if step & leads_on]
        trail.append(steps[int(rng.random() * len(steps))])
        visited |= trail[-1]
    return _as_path(trail)


def _steps(puzzle: Puzzle, head: int, visited: int) -> Iterator[int]:
    free = around(head) & puzzle.open & ~visited
    while free:
        yield free & -free
        free &= free - 1


def _as_path(trail: list[int]) -> list[Position]:
    return [next(positions_in(step)) for step in trail]
