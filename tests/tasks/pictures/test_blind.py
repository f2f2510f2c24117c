import numpy as np
import pytest

from roomspace.core.seeding import generator
from roomspace.tasks.answers.marking import mark_answer
from roomspace.tasks.answers.regions import stored_region
from roomspace.tasks.answers.writing import right_reply, stored_map, stored_numbers
from roomspace.tasks.pictures.blind import (
    _answers,
    _credits,
    guessed_credit,
    likeness_in_words,
    with_maps_apart,
)

NOUNS = "bed", "sofa", "desk", "lamp"


def row_of(question_type, number, prompt="", answer=(), choices=(), **more):
    figures = {"scene_id": number, "prompt": prompt, "answer": list(answer), "choices": choices}
    return {"question_type": question_type, **figures, **more}


def answered(question_type, index):
    """The answer that goes with a noun."""
    return {
        "choice": {"answer": ["abcd"[index]], "choices": list("abcd")},
        "count": {"answer": [str(index)]},
        "number": {"answer": stored_numbers(3.0**index)},
        "position": {"answer": stored_numbers(10 * index, 0)},
        "map": {"answer": stored_map({"bed": (10 * index, 0), "rug": (10 * index, 0)})},
        "point": {
            "answer": stored_numbers(index / 4 + 0.1, 0.5),
            "region": stored_region(np.arange(4)[None] == index),
        },
    }[question_type]


@pytest.mark.parametrize("question_type", ["choice", "count", "number", "position", "map", "point"])
@pytest.mark.parametrize("tells", [True, False])
def test_the_guesser_finds_a_leak_and_no_more(question_type, tells):
    nouns, answers = generator("blind").integers(4, size=(2, 300)).tolist()
    pairs = enumerate(zip(nouns, nouns if tells else answers, strict=True))
    rows = [row_of(question_type, n, NOUNS[a], **answered(question_type, b)) for n, (a, b) in pairs]
    rows = with_maps_apart(rows)
    assert guessed_credit(rows) == pytest.approx(0.25, abs=0.08)
    assert guessed_credit(rows, likeness_in_words(rows)) == pytest.approx(
        1 if tells else 0.25, abs=0.08
    )


@pytest.mark.parametrize(("question_type", "numbers"), [("number", 1), ("position", 2)])
def test_its_credit_is_that_of_marking(question_type, numbers):
    answers = generator("credit").uniform(0.5, 4, (15, numbers))
    rows = [row_of(question_type, 0, answer=stored_numbers(*answer)) for answer in answers]
    marked = [[mark_answer(row, right_reply(guess)).credit for guess in rows] for row in rows]
    assert _credits(rows, _answers(rows)) == pytest.approx(np.array(marked))
