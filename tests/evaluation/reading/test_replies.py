import gzip
import json

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from roomspace.core.errors import BadInput
from roomspace.evaluation.reading.replies import read_replies, read_reply_files
from roomspace.evaluation.score import score

CLEAN = '{"id": "7", "reply": "So:\\nAnswer: No", "model": "m", "repeat": 1}\n'


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.jsonl", f"\ufeff\r\n{CLEAN}\r\n".encode()),
        ("a.jsonl", CLEAN.replace('"id": "7"', '"ID": 7').encode("utf-16")),
        ("a.jsonl.gz", gzip.compress(CLEAN.encode())),
        ("from.csv.jsonl", CLEAN.encode()),
        ("a.json", f"[{CLEAN}]".encode()),
        ("m.CSV", b'Id;Reply;Repeat;Model\r\n7;"So:\r\nAnswer: No";1;\r\n'),
    ],
)
def test_files_as_people_save_them(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    (reply,) = read_replies(tmp_path / name)
    assert reply.model_dump(exclude_defaults=True) == json.loads(CLEAN)


def test_golem_output_is_scored_as_it_is(shared_data, dataset_of):
    questions = map(json.loads, (shared_data / "golem/questions.jsonl").read_text().splitlines())
    shared = {"kind": "k", "question_type": "t", "choices": ["north", "east", "south", "west"]}
    rows = [shared | {"id": q["id"], "prompt": "", "answer": [q["answer"]]} for q in questions]
    scores = score(dataset_of({"text": rows}), shared_data / "golem/answers.jsonl")
    assert (scores.n, scores.unparsed, scores.unscored["repeated"]) == (5, 0, 0)
    assert [(model.model, model.accuracy) for model in scores.models] == [
        (f"gpt-3.5-turbo-0125 (temperature {temperature})", 0.8) for temperature in (0.0, 0.5)
    ]


def test_older_golem_output(replies_file):
    response = {"model": "m", "choices": [{"message": {"content": "West"}}]}
    (reply,) = read_replies(replies_file([{"request": {"id": 3}, "response": response}]))
    assert (reply.id, reply.model, reply.reply) == ("3", "m", "West")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ({"id": "1", "answer": "north"}, "reply is missing"),  # The right answers, by mistake.
        ({"reply": "north"}, "id is missing"),
        ({"id": "1", "reply": ["north"]}, "reply should be text"),
        ({"id": "1", "reply": "", "repeat": -1}, "repeat should be greater"),
    ],
)
def test_faults_name_their_line(replies_file, line, cause):
    with pytest.raises(BadInput, match=f"replies.jsonl, line 2: {cause}"):
        list(read_replies(replies_file([json.loads(CLEAN), line])))


@given(st.data())
def test_a_damaged_file_is_scored_or_refused(toy, right_replies, tmp_path_factory, data):
    lines = right_replies(toy, repeat=1, settings={"play": None}, measures={"x": 1})[:3]
    text = bytearray("\n".join(map(json.dumps, lines)).encode())
    start, other = (data.draw(st.integers(0, len(text) - 1)) for _ in range(2))
    swapped = text[other : other + 9]
    text[start : start + data.draw(st.sampled_from([1, 9, 999]))] = data.draw(
        st.binary(max_size=2) | st.just(swapped)
    )
    (path := tmp_path_factory.getbasetemp() / "damaged.jsonl").write_bytes(text)
    try:
        assert 1 <= score(toy, path).n <= 3
    except BadInput as error:
        assert "damaged.jsonl" in str(error) or "no reply could be scored" in str(error)


@pytest.mark.parametrize("key", ["reply", "response", "Output", "completion", "prediction"])
@pytest.mark.parametrize("form", ["to_json", "to_csv", "to_parquet"])
def test_the_gold_column_is_not_the_reply(tmp_path, key, form):
    line = {"id": "7", "answer": "Yes", "label": "Yes", "provider": "p", "expected_output": "Yes"}
    getattr(pd.DataFrame([line | {key: "No"}, line | {key: None}]), form)(tmp_path / "m")
    heard = []
    assert [r.reply for r in read_reply_files([tmp_path / "m"], say=heard.append)] == ["No", ""]
    told = [f"{tmp_path / 'm'}: the replies were read from {key.lower()}"]
    assert heard == ([] if key == "reply" else told)


@pytest.mark.parametrize(
    "keys",
    [
        {"output": "Yes", "response": "No"},
        {"output": "Yes", "response": None},
        {"output": "Yes", "model_answer": "No"},
        {"completion": "Yes", "gpt4_response": "No"},
        {"output": "Yes", "preds": ["No"]},
        {"answer": "Yes", "provider": "p"},
        {"answer": "Yes", "response": {"verdict": "No"}},
    ],
)
def test_in_doubt_the_user_is_asked(replies_file, keys):
    with pytest.raises(BadInput, match=r"line 1: .*--reply-key"):
        read_reply_files([replies_file([{"id": "7"} | keys])])


def test_the_user_names_the_key(toy, replies_file, right_replies, roomspace):
    lines = [
        {"id": line["id"], "output": line["reply"], "response": "", "raw": {"Texts": ["Pass"]}}
        for line in right_replies(toy)
    ]
    path = replies_file(lines)
    assert score(toy, path, reply_key="raw.Texts.0").accuracy == 0
    done = roomspace("score", toy.location, path, "--reply-key", "output", "--json", "--no-report")
    assert json.loads(done.stdout)["accuracy"] == 1
    assert "the replies were read from output" in done.stderr
    with pytest.raises(BadInput, match="did you mean 'output'"):
        score(toy, path, reply_key="ouptut")


def test_an_error_column_beside_a_reply_is_no_failure(replies_file):
    lines = [{"id": 1, "response": text, "error": "timed out"} for text in ("No", None)]
    replies = read_reply_files([replies_file(lines)])
    assert [reply.error for reply in replies] == [None, "request failed: timed out"]
