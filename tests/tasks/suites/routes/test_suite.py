from collections import Counter
from itertools import product

import numpy as np
import pytest
from PIL import ImageColor

from roomspace.tasks.suites.routes.drawing import REPLY, SHORTEST
from roomspace.tasks.suites.routes.maze import Maze, row_for
from roomspace.tasks.suites.routes.suite import SUITE

ROUND_THE_POST = row_for(Maze(3, (0, 1), (2, 1), frozenset({(1, 1)})), 4) | {
    "answer": ["(0, 1), (0, 2), (1, 2), (2, 2), (2, 1)"],
    "obstacle_percent": 10,
}


def flood_length(row):
    free = np.ones([row["side"]] * len(row["start"]), bool)
    for cell in row["blocked"]:
        free[tuple(cell)] = False
    free = np.pad(free, (0, 1))
    wet, moves = np.zeros_like(free), 0
    wet[tuple(row["start"])] = True
    while not wet[tuple(row["goal"])]:
        spread = [np.roll(wet, way, axis) for way, axis in product((1, -1), range(wet.ndim))]
        wet, moves = np.any(spread, axis=0) & free, moves + 1
    return moves


def test_every_level_comes_once_a_round_with_its_shortest_length(rows_of):
    rows = rows_of("routes", 108)
    assert len({(row["kind"], row["side"], row["obstacle_percent"]) for row in rows}) == 108
    assert all(row["length"] == flood_length(row) for row in rows)
    assert all(len(row["blocked"]) <= row["side"] ** len(row["start"]) / 4 for row in rows)
    assert any(row["detour"] for row in rows)


def test_going_axis_by_axis_fails_where_there_are_obstacles(rows_of):
    for row in rows_of("routes", 30, dimensions=2, sides=7, obstacles=5, corners=True):
        assert (row["start"], row["goal"]) == ([0, 0], [6, 6])
        assert [SUITE.mark(row, reply).credit for reply in ("E6 N6", "N6 E6")] == [0, 0]


def test_a_finite_level_ends(rows_of):
    rows = rows_of("routes", 100, sides=3, obstacles=0, corners=True)
    assert Counter(row["kind"] for row in rows) == {"2d": 1, "3d": 1}


@pytest.mark.parametrize(
    ("reply", "score"),
    [
        ("(0,1) -> (0,0) -> (1,0) -> (2,0) -> (2,1)", 1),
        ("[[0, 0], [1, 0], [2, 0], [2, 1]]", 1),
        ("south, east, east, north", 1),
        ("\n1. north\n2. east\n3. east\n4. south", 1),
        ("URRD", 1),
        ("N, 2 E, S", 1),
        ("north, south, south, east, east, north", 4 / 6),
        ("east, east", 0),
        ("north, east, east", 0),
        ("north, north, east, east, south, south", 0),
        ("(0,1), (1,2), (2,1)", 0),
        ("(0,1), (0,2), (2,2), (2,1)", 0),
        ("(0,1,0), (0,2,0)", 0),
        ("(0,1)", 0),
    ],
)
def test_marks(reply, score):
    assert SUITE.mark(ROUND_THE_POST, f"Answer: {reply}").credit == score


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"answer": ["(0, 1), (1, 1), (2, 1)"]}, "4 moves"),
        ({"answer": ["(0, 1), (0, 2), (1, 2), (1, 1), (2, 1)"]}, "wrong at (1, 1)"),
        ({"obstacle_percent": 25}, "obstacle_percent"),
        ({"length": 5}, "length"),
    ],
)
def test_faults(change, fault):
    assert not list(SUITE.check(ROUND_THE_POST))
    assert fault in next(SUITE.check(ROUND_THE_POST | change))


@pytest.mark.parametrize("dimensions", [2, 3])
def test_the_picture_has_both_paths(rows_of, dimensions):
    (row,) = rows_of("routes", 1, dimensions=dimensions, sides=6, obstacles=20)

    def painted(reply):
        board = np.asarray(SUITE.draw(row, reply))[:440]
        return [(board == ImageColor.getrgb(paint)).all(-1).any() for paint in (SHORTEST, REPLY)]

    assert painted(row["answer"][0]) == [True, True]
    assert painted("I give up") == painted("(999999, -999999)") == [True, False]
