import pytest

from roomspace.tasks.suites.puzzles.board import follow
from roomspace.tasks.suites.puzzles.rules import violations

MIDDLE, RIM, HOOK = "DDDD", "LLDDDDRR", "DDRRDDLL"


def broken(puzzle, moves):
    return [(v.rule, v.position) for v in violations(puzzle, follow(puzzle.start, moves))]


@pytest.mark.parametrize(
    ("cells", "moves", "expected"),
    [
        ("o-R o-B o-R N", MIDDLE, []),
        ("o-R o-B o-R N", RIM, [("square", (3, 1))]),
        ("*-R N *-R N", MIDDLE, []),
        ("*-R N A-R N", MIDDLE, []),
        ("*-R N o-B N", MIDDLE, [("star", (1, 1))]),
        ("*-R o-R N N", MIDDLE, [("star", (1, 1))]),
        ("*-R o-R o-R N", RIM, [("star", (1, 1))]),
        ("A-R B-R N C-R", HOOK, []),
        ("B-R A-R A-R D-R", HOOK, [("triangle", p) for p in [(1, 1), (3, 1), (1, 3), (3, 3)]]),
        ("P-R-3 N N N", MIDDLE, []),
        ("P-R-2 N N N", MIDDLE, [("polyshape", (1, 1))]),
        ("P-R-1 N P-B-1 N", MIDDLE, []),
        ("P-R-3 N N N", RIM, [("polyshape", (1, 1))]),
        ("P-R-4 N N N", "DDLLDDRR", [("polyshape", (1, 1))]),
        ("P-R-4 N Y-B-1 N", MIDDLE, []),
        ("P-R-5 N Y-B-3 N", MIDDLE, []),
        ("P-R-5 N Y-B-2 N", MIDDLE, [("ylop", (1, 3))]),
        ("P-R-2 N Y-B-2 N", RIM, []),
        ("P-R-2 N Y-B-3 N", RIM, [("ylop", (1, 3))]),
        ("N N Y-B-1 N", RIM, [("ylop", (1, 3))]),
    ],
)
def test_cell_rules(board, cells, moves, expected):
    assert sorted(broken(board(cells), moves)) == sorted(expected)


def test_dots_and_gaps(board):
    puzzle = board(lines={(2, 1): "G", (4, 2): "."})
    assert broken(puzzle, MIDDLE) == [("gap", (2, 1))]
    assert broken(puzzle, RIM) == [("dot", (4, 2))]
    assert broken(puzzle, "RRDDDDLL") == []


def test_a_gap_does_not_separate_regions(board):
    puzzle = board("o-R o-B N N", {(2, 1): "G", (2, 3): "G"})
    assert broken(puzzle, RIM) == [("square", (3, 1))]


@pytest.mark.parametrize(
    ("path", "where", "cause"),
    [
        ([], (2, 0), "must begin"),
        ([(2, 1), (2, 2)], (2, 0), "must begin"),
        ([(2, 0), (2, 2), (2, 4)], (2, 2), "not one step"),
        ([(2, 0), (2, 1), (2, 0)], (2, 0), "twice"),
        ([(2, 0), (2, 1), (1, 1)], (1, 1), "a cell"),
        ([(2, 0), (2, -1)], (2, -1), "off the board"),
        ([(2, 0), (2, 1)], (2, 1), "ends here"),
    ],
)
def test_a_line_that_is_no_path(board, path, where, cause):
    (fault,) = violations(board(), path)
    assert (fault.rule, fault.position) == ("path", where)
    assert cause in str(fault)
