from collections import Counter

import pytest

from roomspace.tasks.suites.points import points_in
from roomspace.tasks.suites.trajectories.check import names_for
from roomspace.tasks.suites.trajectories.suite import SUITE
from roomspace.tasks.suites.trajectories.wording import SHAPES, row_for


@pytest.mark.parametrize(
    ("points", "names"),
    [
        ("(0,0) (1,2) (3,6)", ["line"]),
        ("(0,0,0) (0,0,1) (0,1,1) (0,1,2) (0,2,2)", ["zigzag"]),
        ("(0,0) (1,0) (1,2) (-2,2) (-2,-2)", ["spiral"]),
        ("(5,0) (3,4) (-4,3) (-5,0) (0,-5) (5,0)", ["circle"]),
        ("(1,0) (4,0) (0,3) (0,0) (1,0)", ["triangle"]),
        ("(0,1) (1,0) (0,-1) (-1,0) (0,1)", ["square"]),
        ("(0,0,0) (3,4,0) (3,4,5) (0,0,5) (0,0,0)", ["square"]),
        ("(0,0) (2,0) (2,1) (0,1) (0,0)", ["rectangle"]),
        ("(0,0) (5,0) (8,4) (3,4) (0,0)", ["rhombus"]),
        ("(0,0) (4,0) (7,4) (3,4) (0,0)", []),
        ("(5,0) (3,4) (-4,3) (-6,0) (0,-5) (5,0)", []),
        ("(0,0) (1,0) (1,3) (-1,3)", []),
        ("(0,0) (3,0) (1,0)", []),
        ("(0,0,0) (1,1,0) (0,1,1) (1,0,1) (0,0,0)", []),
    ],
)
def test_names(points, names):
    assert names_for(points_in(points)) == names


def test_every_shape_has_one_name_and_its_length_tells_nothing(rows_of):
    rows = rows_of("trajectories", 8 * 2 * 7 * 5, kinds="shape", points="7-13")
    assert not [fault for row in rows for fault in SUITE.check(row)]
    counts = Counter((row["answer"][0], row["points"]) for row in rows)
    assert (len(counts), set(counts.values())) == (len(SHAPES) * 7, {10})


def test_directions_follow_the_axes_in_order():
    points = points_in("(0,0,0) (0,9,0) (2,9,0) (2,9,-1) (2,3,-1) (1,3,-1) (1,3,7)")
    row = row_for("directions", points, ["north", "east", "down", "south", "west", "up"])
    assert not list(SUITE.check(row))
    scores = {"NEDSWU": 1, "north 9, east 2, down 1, south 6, west 1, up 8": 1, "ENDSWU": 0, "N": 0}
    assert {reply: SUITE.mark(row, f"Answer: {reply}").credit for reply in scores} == scores


def test_a_slanting_move_is_a_fault():
    assert "one axis" in next(SUITE.check(row_for("directions", [(0, 0), (1, 5)], ["north"])))
