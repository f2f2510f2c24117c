import pytest

from roomspace.tasks.suites.puzzles.board import Puzzle, shape_of

SHAPES = {
    "1": shape_of([(0, 0)]),
    "2": shape_of([(0, 0), (1, 0)]),  # Lying.
    "3": shape_of([(0, 0), (0, 1)]),  # Standing.
    "4": shape_of([(0, 0), (1, 0), (0, 1)]),
    "5": shape_of([(0, 0), (1, 0), (0, 1), (1, 1)]),
}


@pytest.fixture
def board():
    """2×2 cells, given in reading order. S is at the top middle and E at the bottom middle."""

    def make(cells="N N N N", lines=()):
        a, b, c, d = cells.split()
        rows = ["+ + S + +", f"+ {a} + {b} +", "+ + + + +", f"+ {c} + {d} +", "+ + E + +"]
        grid = [row.split() for row in rows]
        for (x, y), token in dict(lines).items():
            grid[y][x] = token
        return Puzzle(grid, SHAPES)

    return make
