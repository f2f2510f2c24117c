import pytest

from roomspace.tasks.suites.plotting.suite import SUITE
from roomspace.tasks.suites.plotting.wording import row_for

GRID = ["...", "A..", ".Y."]
ROW = row_for("rows", {"A": (2, 1), "Y": (3, 2)}, GRID) | {"density": 25}


def test_each_frame_counts_from_its_own_corner():
    on_axes = row_for("axes", {"A": (0, 1), "Y": (1, 0)}, GRID) | {"density": 25}
    assert not [*SUITE.check(ROW), *SUITE.check(on_axes)]
    assert list(SUITE.check(row_for("axes", {"A": (2, 1), "Y": (3, 2)}, GRID) | {"density": 25}))
    assert "density" in next(SUITE.check(ROW | {"density": 5}))


def test_a_finite_level_ends(rows_of):
    assert len(rows_of("plotting", 500, sides=2, frames="rows", density=25)) in range(
        95, 4 * 26 + 1
    )


@pytest.mark.parametrize(
    ("reply", "score"),
    [
        ("Answer:\n. . .\nA . .\n. Y .", 1),
        ("So:\nAnswer: . . .\nA . .\n. Y .", 1),
        ("**Answer:**\n```text\n...\nA..\n.Y.\n```\nHope this helps.", 1),
        ("Answer:\n  1 2 3\n1 . . .\n2 A . .\n3 . Y .\n\nDone.", 1),
        ("Answer:\n. . .\nA . .\n. Y .\n\nOK.", 1),
        ("Answer:\n1. . . .\n2. A . .\n3. . Y .", 1),
        ("Answer:\n| | 1 | 2 | 3 |\n|-|-|-|-|\n|1|.|.|.|\n|2|A|.|.|\n|3|.|Y|.|", 1),
        ("Answer: . . . / a . . / . y .", 1),
        (". . .\r\nA . .\r\n. Y .\r\n", 1),
        ("Answer:\n. . .\nA . .\n. . .", 1 / 2),
        ("Answer:\n. . .\nA . .\n. . Y", 1 / 3),
        ("Answer:\n. . .\nA . .\n. Y .\n. . .", 2 / 5),
        ("Answer:\nA . .\n. Y .", 0),
        ("Answer:\n. . .\n. . .\n. . .", 0),
    ],
)
def test_marks(reply, score):
    assert SUITE.mark(ROW, reply).credit == score


@pytest.mark.parametrize("reply", ["", "Answer: I cannot draw it", "A . .\nand then I"])
def test_a_reply_without_a_grid_is_unparsed(reply):
    assert SUITE.mark(ROW, reply).answer is None
