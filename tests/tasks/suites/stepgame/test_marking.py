import pytest

from roomspace.tasks.suites.stepgame.marking import mark
from roomspace.tasks.suites.stepgame.wording import CHOICES


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        ("above and to the left", "upper-left"),
        ("top-right", "upper-right"),
        ("right and above", "upper-right"),
        ("to the right and above", "upper-right"),
        ("above and slightly to the right", "upper-right"),
        ("P is to the left of Q and below it", "lower-left"),
        ("diagonally below, and to the left", "lower-left"),
        ("left, below", "left below"),
        ("South West", "lower-left"),
        ("W is below and to the right of N", "lower-right"),
        ("E is north of S", "above"),
        ("east", "right"),
        ("above or left", "above left"),
    ],
)
def test_a_reply_may_use_the_words_of_a_story(reply, said):
    found = mark({"choices": CHOICES, "answer": ["right"]}, f"Answer: {reply}")
    assert (found.answer, found.credit) == (tuple(said.split()), said == "right")
