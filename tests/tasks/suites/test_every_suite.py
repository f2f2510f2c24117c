"""What every suite must do, beyond what every task must."""

import re
from collections import Counter
from functools import cache
from itertools import islice

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from roomspace.core.seeding import Seed
from roomspace.output.schemas.columns import question_schema
from roomspace.tasks.registry import tasks_of
from roomspace.tasks.task import Suite

SIZE = 120

every_suite = pytest.mark.parametrize("suite", tasks_of(Suite).values(), ids=list(tasks_of(Suite)))


def made(suite, seed, size=SIZE):
    return list(islice(suite.generate(suite.options(), seed), size))


def numbered(suite, rows):
    return [{"id": str(number), "task": suite.key, **row} for number, row in enumerate(rows)]


@cache
def _fresh(name):
    suite = tasks_of(Suite)[name]
    return numbered(suite, made(suite, Seed()))


@cache
def _stored(name):
    return pa.Table.from_pylist(_fresh(name), question_schema(tasks_of(Suite)[name].columns))


def stored(suite):
    """Rows as `verify` and `score` get them: after a trip through Arrow."""
    return _stored(suite.name).to_pylist()


@every_suite
def test_rows_fill_the_schema_and_a_seed_repeats_them(suite):
    rows = _fresh(suite.name)
    assert len(rows) > 50
    assert rows == stored(suite)
    assert numbered(suite, made(suite, Seed(), 20)) == rows[:20]


@every_suite
def test_another_seed_or_split_gives_other_rows(suite):
    prompts = [row["prompt"] for row in stored(suite)[:5]]
    for seed in Seed(1), Seed(0, "train"):
        assert [row["prompt"] for row in made(suite, seed, 5)] != prompts


@every_suite
def test_prompts_are_unique_and_ask_for_an_answer_line(suite):
    rows = stored(suite)
    assert len({row["prompt"] for row in rows}) == len(rows)
    for row in rows:
        assert "Answer:" in row["prompt"].split("\n\n")[-1]
        assert row["answer"]
        assert not row["choices"] or set(row["answer"]) <= set(row["choices"])


@every_suite
def test_no_answer_stands_out(suite):
    rows = stored(suite)
    counts = Counter(tuple(row["answer"]) for row in rows)
    assert max(counts.values()) / len(rows) < 1 / min(len(counts), 4) + 0.1


@every_suite
def test_fresh_rows_have_no_faults(suite):
    assert [fault for row in stored(suite) for fault in suite.check(row)] == []


@every_suite
def test_a_wrong_answer_is_a_fault(suite):
    for row in stored(suite)[:40]:
        others = [choice for choice in row["choices"] if choice not in row["answer"]]
        assert list(suite.check(row | {"answer": others[:1] or ["nowhere"]})), row["prompt"]


@every_suite
def test_an_edited_prompt_is_a_fault(suite):
    rows = stored(suite)[:20]
    for row in rows:
        other = next(other for other in rows if other["answer"] != row["answer"])
        paragraphs = row["prompt"].split("\n\n")
        cuts = ("\n\n".join(paragraphs[:n] + paragraphs[n + 1 :]) for n in range(len(paragraphs)))
        for prompt in other["prompt"], re.sub(" ", " not ", row["prompt"], count=1), *cuts:
            assert list(suite.check(row | {"prompt": prompt})), prompt


@every_suite
def test_a_row_with_a_hole_gives_faults_and_no_crash(suite):
    row = stored(suite)[0]
    for name in row:
        for hole in None, type(row[name])():
            faults = list(suite.check(row | {name: hole}))
            assert faults or name not in ("prompt", "answer")


@every_suite
@settings(max_examples=40)
@given(data=st.data())
def test_a_mangled_prompt_never_crashes(suite, data):
    row = _stored(suite.name).slice(data.draw(st.integers(0, 19)), 1).to_pylist()[0]
    words = re.split(r"(\W)", row["prompt"])
    place = st.integers(len(words) // 3, len(words) - 1)
    for _ in range(data.draw(st.integers(1, 4))):
        words[data.draw(place)] = data.draw(st.sampled_from([*words, "", "9" * 5000, "\n\n"]))
    faults = list(suite.check(row | {"prompt": "".join(words)}))
    assert all(isinstance(fault, str) and fault for fault in faults)


@every_suite
def test_the_right_answer_marks_one_and_no_answer_nothing(suite):
    for row in stored(suite):
        # The lines of a grid are the items of its answer.
        replies = (f"Let me see.\nAnswer: {glue.join(row['answer'])}" for glue in (", ", "\n"))
        assert any(suite.mark(row, reply).credit == 1 for reply in replies), row["answer"]
        assert suite.mark(row, "Let me see.\nIt is hard to say.").credit == 0


PIECES = [
    "Answer:", "\n", " ", ",", "(", ")", "(0, 0)", "(1,2,3)", "east", "N", "99", "9" * 5000, "٣",
    "²", ".", "A", "ß", "|", "```", "TPP", "(z, x)", "all", "EAſT",
    "-", "<think>", "\x00",
]  # fmt: skip


@every_suite
def test_no_reply_breaks_the_marking(suite):
    rows, rng = stored(suite), Seed().generator(suite.name)
    for row in rows:
        reply = "".join(PIECES[i] for i in rng.integers(len(PIECES), size=rng.integers(25)))
        assert 0 <= suite.mark(row, f"Answer: {reply}").credit <= 1
