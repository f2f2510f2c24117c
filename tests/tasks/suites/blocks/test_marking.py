import pytest

from roomspace.tasks.suites.blocks.marking import mark

SHAPES = ["red circle", "blue square", "both", "neither", "Don't know"]
SIDES = ["above", "right", "below", "left", "Don't know"]


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        ("both", ["both"]),
        ("the red circle and the blue square", ["both"]),
        ("Both the red circle and the blue square", ["both"]),
        ("the red circle or the blue square", SHAPES[:2]),
        ("the red circle", SHAPES[:1]),
        ("neither the red circle nor the blue square", ["neither"]),
    ],
)
def test_a_reply_may_name_both_shapes(reply, said):
    row = {"kind": "choose-object", "choices": SHAPES, "answer": ["both"]}
    found = mark(row, f"Answer: {reply}")
    assert (list(found.answer), found.credit) == (said, said == ["both"])


@pytest.mark.parametrize(
    ("reply", "score"),
    [("left, above", 1), ("upper-left", 1), ("above and to the left", 1), ("lower left", 0)],
)
def test_a_diagonal_means_its_two_directions(reply, score):
    row = {"kind": "find-relation", "choices": SIDES, "answer": ["above", "left"]}
    assert mark(row, f"Answer: {reply}").credit == score
