import pytest

from roomspace.tasks.suites.stepgame.marking import mark
from roomspace.tasks.suites.stepgame.wording import CHOICES


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        ("above and to the left", "upper-left"),
        ("top-right", "upper-right"),
        ("South West", "lower-left"),
        ("W is below and to the right of N", "lower-right"),
        ("E is north of S", "above"),
        ("east", "right"),
        ("above or left", "above left"),
    ],
)
def test_a_reply_may_use_the_words_of_a_story(reply, said):
    found = mark({"choices": CHOICES, "answer": ["right"]}, f"Answer: {reply}")
    assert (found.answer, found.score) == (tuple(said.split()), said == "right")
