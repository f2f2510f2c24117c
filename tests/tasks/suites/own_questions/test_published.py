import json

import pandas as pd
import pytest

from roomspace.core.errors import BadInput
from roomspace.tasks.suites.own_questions.published import PUBLISHED

RECORD = {"question": "Which way?", "choices": ["up", "left, then up", "down"], "answer": "down"}

LABELLED = [{"label": x, "text": text} for x, text in zip("ABC", RECORD["choices"], strict=True)]
ELEVEN = [f"road {number}" for number in range(11)]


@pytest.fixture
def read(saved):
    return lambda content: list(PUBLISHED.generate(saved(content)))


@pytest.mark.parametrize(
    "content",
    [
        'question,choices,answer\nWhich way?,"up|left, then up|down",down\n',
        "\ufeffQuestion;Options;Correct Answer\r\n\r\nWhich way?;up | left, then up | down;C\r\n",
        "Question\tA\tB\tC\tD\tAnswer\nWhich way?\tup\tleft, then up\tdown\t\t(c)\n".encode(
            "utf-16"
        ),
        'prompt,option_1,option_2,option_3,label\nWhich way?,up,"left, then up",down,C. Down\n',
        'question,choices,answer\nWhich way?,"A. up\nB. left, then up\nC. down",c\n',
        "question,choices,answer\nWhich way?,\"['up', 'left, then up', 'down']\",['down']\n",
        'question,answer a,answer b,answer c,correct\nWhich way?,up,"left, then up",down,C\n',
        'question,choices,answer\nWhich way?,"(A) up, (B) left, then up, (C) down",C\n',
        json.dumps([RECORD | {"answer": ["Down"]}], indent=1),
        json.dumps({"question": "Which way?", "answers": RECORD["choices"], "correct": "down"}),
        json.dumps(RECORD | {"choices": {"text": RECORD["choices"], "label": ["A", "B", "C"]}}),
        json.dumps({"question": {"stem": "Which way?", "choices": LABELLED}, "answerKey": "C"}),
        pytest.param(pd.DataFrame([RECORD]).to_parquet(), id="parquet"),
        json.dumps(RECORD | {"choices": dict(zip("ABC", RECORD["choices"], strict=True))}),
    ],
)
def test_every_way_of_saving_a_question_reads_alike(read, content):
    assert read(content) == read(json.dumps(RECORD))


def test_a_question_with_choices_is_marked_by_their_words(read):
    (row,) = read(json.dumps(RECORD | {"answer": "a, b", "id": 7, "category": "routes"}))
    assert (row["id"], row["kind"], row["answer"]) == ("7", "routes", ["up", "left, then up"])
    assert "- left, then up\n" in row["prompt"]
    assert PUBLISHED.mark(row, "Answer: left, then up; up").credit == 1
    assert PUBLISHED.mark(row, "Answer: up").credit == 0


def test_a_free_answer_is_kept_whole(read):
    (row,) = read('context,question,answer\nA map.,What is a datum?,"A frame, or its origin."\n')
    assert (row["choices"], row["answer"]) == ([], ["A frame, or its origin."])
    assert row["prompt"].startswith("A map.\n\nWhat is a datum?\n\n")


def test_an_answer_is_a_choices_words_before_it_is_a_letter(read):
    (row,) = read("question,choices,answer\nWhich block?,B|C|A,A\n")
    assert row["answer"] == ["A"]


def test_a_category_is_one_kind_in_any_letter_case(read):
    rows = read("category,question,answer,d\nGIS,Why?,So,1\ngis,How?,So,2\n,When?,Now,3\n")
    assert [row["kind"] for row in rows] == ["GIS", "GIS", "general"]


def test_zero_is_an_answer(read):
    assert read('{"question": "How many?", "answer": 0}')[0]["answer"] == ["0"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "holds no questions"),
        ("text,answer\nWhy?,So\n", r"line 2: there is no question among the columns \['text'"),
        ("question,answer\nWhy?,\n", "line 2: the answer is empty"),
        ("id,question,answer\n1,Why?,So\n1,How?,So\n", "line 3: the id '1' is also at .*line 2"),
        ("question,first option,last option,answer\nWhy?,a,b,a\n", "'first option' seems to hold"),
        ("question,city 1,city 2,answer\nWhich?,Bath,York,B\n", "'city 1' seems to hold choices"),
        ('{"question": "Which?", "picks": ["up", "in"], "answer": "B"}', "'picks' seems to hold"),
        (json.dumps(RECORD | {"choices": {"A": "up", "other": "down"}}), "a letter or number"),
        (json.dumps(RECORD | {"answer": 1}), "could count from 0 or from 1"),
        (json.dumps(RECORD | {"answer": "dwon"}), "did you mean 'down'"),
        (json.dumps(RECORD | {"answer": "A. down"}), "unknown choice"),
        (json.dumps(RECORD | {"choices": "down"}), "two or more choices"),
        (json.dumps(RECORD | {"choices": ["Down", "down"]}), "cannot tell these apart"),
        (json.dumps(RECORD | {"choices": list(range(27))}), "limit of 26"),
        (json.dumps(RECORD | {"question": {"text": "Why?"}}), "expected text"),
        (json.dumps(RECORD | {"choices": ["a", "b", "a, b"], "answer": ["a", "b"]}), "misread"),
        ("[3]", "item 1: expected an object"),
    ],
)
def test_bad_questions_are_refused_with_their_place(read, content, message):
    with pytest.raises(BadInput, match=message):
        read(content)


@pytest.mark.parametrize(
    ("header", "cells", "choices"),
    [
        ("choices", "\"['up' 'down'\n 'way, out']\"", ["up", "down", "way, out"]),
        ("choices", '"[up, down]"', ["up", "down"]),
        ("choices", '"[0, 1)|[1, 2]"', ["[0, 1)", "[1, 2]"]),
        ("choices", '"1,000 m, 2,500 m"', ["1,000 m", "2,500 m"]),
        ("choices", '"50,100,200"', ["50", "100", "200"]),
        ("choice0,choice1,choice2", "up,down,out", ["up", "down", "out"]),
        (",".join(f"option_{n}" for n in range(1, 12)), ",".join(ELEVEN), ELEVEN),
        (",".join("ABCDEFGHIJK"), ",".join(ELEVEN), ELEVEN),
    ],
)
def test_no_choice_is_lost_or_split(saved, header, cells, choices):
    (row,) = PUBLISHED.generate(saved(f"question,{header},correct\nWhich?,{cells},B\n", "a.csv"))
    assert (row["choices"], row["answer"]) == (choices, [choices[1]])


@pytest.mark.parametrize(
    "content",
    [
        "question,choices,answer\nWhich?,up|in||out,D\n",
        "question,A,B,D,answer\nWhich?,up,in,out,D\n",
        '{"question": "Which?", "choices": ["up", "in", NaN, "out"], "answer": "D"}',
        '{"question": "Which?", "choices": {"1": "up", "2": "in", "3": "out"}, "answer": 3}',
    ],
)
def test_choices_keep_their_labels(read, content):
    (row,) = read(content)
    assert (row["choices"], row["answer"]) == (["up", "in", "out"], ["out"])


def test_wrong_answers_are_choices_in_no_telling_order(read):
    lines = "".join(f"Which?,right {n},one {n},two {n}\n" for n in range(30))
    rows = read(f"question,correct answer,distractor1,distractor2\n{lines}")
    assert {row["choices"].index(*row["answer"]) for row in rows} == {0, 1, 2}


def test_a_letter_among_lettered_choices_is_read_as_the_files_other_answers(read):
    _, row = read("question,choices,answer\nWhich?,up|down,B\nWhich block?,B|C|A,A\n")
    assert row["answer"] == ["B"]
    assert "read by label" in row["notes"][0]


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        ("C", ("down",)),
        ("C. down", ("down",)),
        ("It falls.\nAnswer: (C)", ("down",)),
        ("Answer: A and C", ("up", "down")),
        ("A. up", ("up",)),
        ("A ball could go anywhere.", None),
        ("F", None),
        ("**C. down**\n\nThings fall.", ("down",)),
        ("C. down\nIt cannot be.\n\nB. left, then up\nNor can this.", None),
        ("Answer: A. Wait, C", ("down",)),
    ],
)
def test_a_reply_may_give_the_files_letter(read, reply, answer):
    mark = PUBLISHED.mark(read(json.dumps(RECORD))[0], reply)
    assert (mark.answer, mark.credit) == (answer, answer == ("down",))


def test_what_is_left_out_is_noted(read):
    (row,) = read("question,answer,hint,empty\nWhat is in <image 1>?,B,Look,\n")
    assert row["notes"] == [
        "unread cell of 'hint'",
        "question with no choices, whose answer is a letter",
        "question that refers to a picture, and comes with none",
    ]


def test_an_empty_list_in_a_cell_is_an_empty_cell(read):
    (row,) = read("question,options,images,answer\nWhy?,[],[],So\n")
    assert (row["question_type"], row["images"], row["notes"]) == ("free", [], [])
