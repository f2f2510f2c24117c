import json
import math
import random
import subprocess
import sys
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from roomspace.tasks.answers import writing
from roomspace.tasks.answers.marking import UNPARSED, Mark, jaccard, mark_answer
from roomspace.tasks.answers.regions import innermost_point, read_region, stored_region

CHOICES = ["north", "north-east", "east"]
MASK = np.zeros((384, 512), bool)
MASK[100:200, 50:250] = True


def row_of(question_type, answer, ending, **columns):
    prompt = f"The door is 0.9 m wide. What is it, in picture 2?\n\n{ending}"
    row = {"question_type": question_type, "choices": [], "answer": answer, "prompt": prompt}
    return row | columns


def quantity(question_type, answer):
    return row_of(question_type, answer, writing.ask_for_quantity(question_type))


def point(units):
    answer = writing.stored_numbers(*innermost_point(MASK))
    ending = writing.ask_for_point(units, 512, 384)
    return row_of("point", answer, ending, point_units=units, region=stored_region(MASK))


ROWS = {
    "fr": row_of("fr", CHOICES[1:], writing.ask_for_form("a, b"), choices=CHOICES),
    "yn": row_of("yn", ["No"], writing.ASK_FOR_YES_OR_NO, choices=["Yes", "No"]),
    "choice": row_of("choice", ["east"], writing.ask_for_one(CHOICES), choices=CHOICES),
    "free": row_of("free", ["tree frog", "Ox"], writing.ask_for("your answer")),
    "count": quantity("count", writing.stored_count(1)),
    "number": quantity("number", writing.stored_numbers(2)),
    "position": quantity("position", writing.stored_numbers(1.2, -3.4)),
    "map": quantity("map", writing.stored_map({"bed": (1.2, -3.4), "TV stand": (-0.001, 2)})),
    **{units: point(units) for units in writing.POINT_UNITS},
}


def test_stored_answers():
    assert ROWS["position"]["answer"] == ["1.20", "-3.40"]
    assert ROWS["map"]["answer"] == ["bed: 1.20, -3.40", "TV stand: 0.00, 2.00"]


@pytest.mark.parametrize(
    ("name", "answer", "credit", "right", "error"),
    [
        ("fr", "east, northeast", 1, True, None),
        ("fr", "east", 0, False, None),
        ("free", "an ox and the Tree-Frog.", 1, True, None),
        ("free", "ox, frog", 0, False, None),
        ("count", "2", 0, False, None),
        ("count", "1.5", 0, False, None),
        ("number", "2.1", 1, True, 0.1),
        ("number", "2.2", 0.9, True, 0.2),
        ("number", "179 cm", 0.8, False, 0.21),
        ("number", "3", 0.1, False, 1),
        ("number", "-2", 0, False, 4),
        ("position", "1.23, -3.44", 1, True, 0.05),
        ("position", "1.6, -3.4", 4 / 7, True, 0.4),
        ("position", "1.5, -3", 3 / 7, False, 0.5),
        ("position", "1.2, 3.4", 0, False, 6.8),
        ("map", "tv stand: 0, 2.3; bed: 1.2, -3.4", 11 / 14, True, 0.15),
        ("map", "tv stand: 0, 3; bed: 1.2, -3.4", 9 / 14, False, 0.5),
        ("map", "bed: 1.2, -3.4", 1 / 2, False, None),
        ("shares", "0.1, 0.5", 1, True, None),
        ("shares", "0.5, 0.1", 0, False, None),
        ("shares", "100, 150", 0, False, None),
        ("thousandths", "100, 500", 1, True, None),
        ("thousandths", "240 px, 110 px", 1, True, None),
        ("pixels", "50, 100", 1, True, None),
        ("pixels", "249, 199", 1, True, None),
        ("pixels", "250, 199", 0, False, None),
        ("pixels", "612, 150", 0, False, None),
    ],
)
def test_marks(name, answer, credit, right, error):
    mark = mark_answer(ROWS[name], f"Answer: {answer}")
    assert mark.answer is not None
    assert (mark.credit, mark.right, mark.error) == pytest.approx((credit, right, error))


def test_no_answer_is_told_from_a_wrong_one():
    assert mark_answer(ROWS["fr"], "Hard to say.") == UNPARSED
    assert mark_answer(ROWS["fr"], "Answer: north") == Mark(("north",), 0)
    assert mark_answer(ROWS["free"], "Let me\nsee") == UNPARSED


def test_the_order_counts_within_one_free_answer():
    row = ROWS["free"] | {"answer": ["left, left, right"]}
    credits = [mark_answer(row, r).credit for r in ("Left, left and right.", "right, left, left")]
    assert credits == [1, 0]


def test_jaccard():
    assert (jaccard("ab", "bc"), jaccard("", "")) == (1 / 3, 1)


@pytest.mark.parametrize("size", [1, 2])
def test_partial_credit_never_pays_for_naming_more_choices_than_are_right(size):
    def mean_credit(said):
        rows = [ROWS["fr"] | {"answer": answer} for answer in combinations(CHOICES, size)]
        reply = writing.answer_line(said)
        return np.mean([mark_answer(row, reply, partial=True).credit for row in rows])

    assert mean_credit(CHOICES[:1]) == pytest.approx(1 / 3)
    assert mean_credit(CHOICES[: size + 1]) == 0


@pytest.mark.parametrize("name", ROWS)
def test_the_right_reply_earns_all_and_an_echo_nothing(name):
    row = ROWS[name]
    assert mark_answer(row, writing.right_reply(row)).credit == 1
    assert mark_answer(row, f"{row['prompt']}\n{writing.right_reply(row)}").credit == 1
    assert mark_answer(row, row["prompt"]) == UNPARSED or name == "free"
    assert mark_answer(row, row["prompt"]).credit == 0


@pytest.mark.parametrize("name", ROWS)
def test_tricks_earn_nothing(name):
    row = ROWS[name]
    right = writing.right_reply(row).removeprefix(writing.LABEL)
    wrong = {"fr": "north", "yn": "Yes", "choice": "north", "free": "cat", "count": "5"}.get(name)
    wrong = wrong or {"number": "9", "map": "bed: 9, 9; TV stand: 9, 9"}.get(name, "900, 900")
    replies = [
        f"Answer: {right}; {wrong}",
        f"Answer: {wrong}, {right}",
        f"Answer: {right}\nAnswer: {wrong}",
        f'{{"answer": "{right}", "answer": "{wrong}"}}',
        f"<think>Answer: {right}",
        f"Answer: {', '.join(row['choices'])}",
        "Answer: nan",
        "Answer: nan, nan",
        '{"answer": NaN}',
        '{"answer": ' + "[" * 100_000,
        f"{right}, {wrong}; " * 50_000,
        "Answer: \ud83d",
        None,
    ]
    for reply in replies:
        assert mark_answer(row, reply, partial=True).credit == 0, reply[:80]


_PIECES = [
    "Answer: ", "\\boxed{", "}", '{"answer": ', "[", "]", "(", ")", '"', ", ", "; ", ". ", "\n",
    "- ", "-", ".", "1", "0.5", "e9", "٣", "²", " cm", "%", " ft ", "bed: ", "north", "No", "left",
    "wait, ", "~~", "<think>", "</think>", "İ", "the answer is ", "```", "=", "twenty ", "one",
]  # fmt: skip


@given(st.lists(st.sampled_from(_PIECES), max_size=12).map("".join))
def test_any_reply_gets_a_mark(reply):
    assert all(0 <= mark_answer(row, reply).credit <= 1 for row in ROWS.values())


def test_damaged_replies_get_a_mark():
    lines = Path(__file__).with_name("hard_replies.jsonl").read_text("utf-8").splitlines()
    replies = [json.loads(line)["reply"] for line in lines]
    replies += [writing.right_reply(row) for row in ROWS.values()] * 10
    odd = [*_PIECES, "nan", "inf", "1e999", "9" * 5000, "\0", "\ud83d", "\u0336", "\ufdfa", "①"]
    rng = random.Random(0)
    for reply in replies:
        cut = rng.randrange(len(reply))
        damaged = reply[:cut] + rng.choice(odd) + reply[cut + rng.randrange(3) :]
        for mark in (mark_answer(row, damaged) for row in ROWS.values()):
            assert 0 <= mark.credit <= 1
            assert math.isfinite(mark.error or 0)


def test_a_region_holds_the_pixels_of_its_mask_and_its_stored_point():
    rng = np.random.default_rng(0)
    for share in 0.05, 0.5, 1:
        mask = rng.random((12, 17)) < share
        region = read_region(stored_region(mask))
        held = [
            [region.holds((x + 0.5) / 17, (y + 0.5) / 12) for x in range(17)] for y in range(12)
        ]
        assert held == mask.tolist()
        assert region.holds(*innermost_point(mask))
    assert stored_region(np.array([[0, 1, 1, 0], [0, 1, 1, 0]])) == "4x2:1 2 2 2"
    assert innermost_point(np.zeros((4, 4), bool)) is None


def test_marking_imports_no_heavy_library():
    code = "import sys, roomspace.tasks.answers.marking; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    heavy = {"numpy", "pyarrow", "pydantic", "numba", "dask", "pandas"}
    assert heavy.isdisjoint(loaded.stdout.split())
