import pytest

from roomspace.tasks.answers.marking import UNPARSED, Mark, jaccard, mark_choices

ROW = {"choices": ["north", "north-east", "east"], "answer": ["north-east", "east"]}


@pytest.mark.parametrize(
    ("reply", "exact", "overlap"),
    [
        ("Answer: east, northeast", 1, 1),
        ("Answer: east", 0, 1 / 2),
        ("Answer: north, east", 0, 1 / 3),
        ("Answer: north, east, north-east", 0, 2 / 3),
    ],
)
def test_scores(reply, exact, overlap):
    mark = mark_choices(ROW, reply)
    assert (mark.score, jaccard(mark.answer, ROW["answer"])) == (exact, overlap)


def test_no_answer_is_told_from_a_wrong_one():
    assert mark_choices(ROW, "Hard to say.") == UNPARSED
    assert mark_choices(ROW, "Answer: north") == Mark(("north",), 0)


def test_free_answers_must_match_whole():
    row = {"choices": [], "answer": ["tree frog", "Ox"]}
    assert mark_choices(row, "Answer: an ox and the Tree-Frog.").score == 1
    assert mark_choices(row, "Answer: ox, frog").score == 0
    assert mark_choices(row, "Let me\nsee") == UNPARSED
