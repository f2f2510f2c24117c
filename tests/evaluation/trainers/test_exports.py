import ast
import base64
import json
import runpy
from itertools import islice
from pathlib import Path

import datasets
import pandas as pd
import pytest

from roomspace.api import BadInput, build, exporting, load, reward, stream
from roomspace.api.training import easyr1_reward, trl_dataset, trl_reward, verl_reward
from roomspace.evaluation.trainers.layouts import model_reply, with_placeholders
from roomspace.output.schemas.columns import pictures_of
from roomspace.tasks.plugins import unload_plugins
from roomspace.tasks.registry import tasks_of
from roomspace.tasks.rewards import answer_key
from roomspace.tasks.task import Suite

TALLER = Path(__file__).parents[3] / "examples/taller.py"


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    """Rows with no picture, with one and with two."""
    home = tmp_path_factory.mktemp("mixed")
    source = TALLER.read_text().replace("[frame]", '[frame, sample.frame("top_down")]')
    (plugin := home / "two.py").write_text(source)
    options = {"tasks": "text,visual,taller", "kinds": "o2", "image_size": 192}
    build(home / "d", size=5, split="train", plugin=plugin, **options)
    unload_plugins()
    return load(home / "d")


@pytest.fixture
def export(mixed, tmp_path, roomspace):
    def run(file_format, *flags):
        done = roomspace(
            "export", mixed.location, "--format", file_format, "--out", tmp_path / "x", *flags
        )
        assert done.returncode == 0, done.stderr
        return tmp_path / "x"

    return run


@pytest.fixture(autouse=True)
def _with_warnings(caplog):
    caplog.set_level("WARNING")  # Inspect, run by another test, may have raised the level.


@pytest.fixture
def rows(mixed):
    return [row for table in mixed.question_tables for row in mixed.rows(table)]


def parquet(path):
    return list(
        datasets.load_dataset("parquet", data_files=str(path), split="train", streaming=True)
    )


def test_trl(export, rows):
    out = str(export("trl"))
    supervised, prompts = (
        list(datasets.load_dataset(out, name, split="train", streaming=True))
        for name in ("sft", "prompts")
    )
    assert [one["prompt"][0]["content"] for one in prompts] == [row["prompt"] for row in rows]
    assert {len(one["images"]) for one in prompts} == {0, 1, 2}
    assert supervised[-1]["images"][0].size == (512, 384)
    keys = [one["answer_key"] for one in prompts]
    completions = [one["completion"] for one in supervised]
    assert set(
        trl_reward(prompts=prompts, completions=completions, answer_key=keys, trainer_state=None)
    ) == {1}
    assert set(trl_reward(completions=["No idea."] * len(keys), answer_key=keys)) == {0}


def test_text_alone_has_no_column_for_pictures(export):
    assert "images" not in parquet(export("verl", "--table", "text") / "train.parquet")[0]


def test_several_tables_may_be_named(export, mixed):
    out = export("verl", "--table", "text, taller")
    sources = {row["data_source"] for row in parquet(out / "train.parquet")}
    assert sources == {"roomspace/text", "roomspace/taller"}


def test_an_unknown_table_is_named(mixed, tmp_path):
    with pytest.raises(BadInput, match="unknown table 'txet'; did you mean 'text'"):
        exporting.export(mixed.location, "verl", tmp_path / "x", table="txet")


def test_trl_dataset_takes_only_a_stream(mixed):
    with pytest.raises(BadInput, match="--format trl"):
        trl_dataset(mixed.rows("text"))


def test_verl(export, rows):
    out = export("verl")
    compute_score = runpy.run_path(out / "reward.py")["compute_score"]
    for one, row in zip(parquet(out / "train.parquet"), rows, strict=True):
        assert (
            one["prompt"][0]["content"].count("<image>")
            == len(one["images"])
            == len(pictures_of(row))
        )
        given = {
            "data_source": one["data_source"],
            "ground_truth": one["reward_model"]["ground_truth"],
        }
        assert (
            compute_score(solution_str=model_reply(row), extra_info=one["extra_info"], **given) == 1
        )


def test_easyr1(export, rows):
    out = export("easyr1")
    found = parquet(out / "train.parquet")
    assert [one["problem"].count("<image>") for one in found] == [len(pictures_of(r)) for r in rows]
    given = [
        {"response": model_reply(r), "response_length": 3, "ground_truth": one["answer"]}
        for one, r in zip(found, rows, strict=True)
    ]
    assert {s["overall"] for s in runpy.run_path(out / "reward.py")["compute_score"](given)} == {1}


def test_sharegpt(export, rows):
    out = export("sharegpt")
    info = json.loads((out / "dataset_info.json").read_text())["roomspace_train"]
    lines = map(json.loads, (out / info["file_name"]).read_text().splitlines())
    for line, row in zip(lines, rows, strict=True):
        asked, answered = line[info["columns"]["messages"]]
        assert asked["value"].count("<image>") == len(line["images"])
        assert [(out / path).read_bytes() for path in line["images"]] == [
            p["bytes"] for p in pictures_of(row)
        ]
        assert reward(line["answer_key"], answered["value"]) == 1


def test_vlmevalkit(export, rows):
    out, by_id, unpacked = export("vlmevalkit"), {row["id"]: row for row in rows}, {}

    def listed(cell):
        return ast.literal_eval(cell) if cell.startswith("[") else [cell]

    for path in out.iterdir():
        table = pd.read_csv(path, sep="\t", dtype=str, keep_default_na=False).set_index("index")
        assert ("A" in table) != ("openended" in path.stem)
        assert "A" in table or "image_path" in table
        for _, line in table.iterrows():
            row = by_id.pop(line["id"])
            if "A" in table:
                assert [line[line["answer"]]] == row["answer"] and "Answer:" not in line["question"]
            cell = line.get("image", "[]")
            cells = listed(table["image"][cell] if cell.isdigit() else cell)
            assert list(map(base64.b64decode, cells)) == [p["bytes"] for p in pictures_of(row)]
            for name, cell in zip(listed(line.get("image_path", "[]")), cells, strict=True):
                assert unpacked.setdefault(name, cell) == cell
    assert not by_id


def test_partial_credit_reaches_each_reward():
    row = {"task": "text", "question_type": "fr", "choices": ["north", "east", "south"]}
    row |= {"answer": ["north", "east"]}
    key, reply = answer_key(row), "Answer: east"
    columns = {name: [value] for name, value in row.items()}
    for partial, due in (True, 0.5), (False, 0):
        assert trl_reward([reply], [key], partial=partial) == [due]
        assert trl_reward(completions=[reply], prompts=[""], partial=partial, **columns) == [due]
        assert verl_reward("", reply, key, partial=partial) == due
        given = [{"response": reply, "ground_truth": key}]
        assert easyr1_reward(given, partial=partial)[0]["overall"] == due


def test_a_test_split_gets_a_warning(tmp_path, roomspace, caplog, export):
    export("trl")
    assert not caplog.text
    stored = Path(__file__).parents[2] / "api/format_1"
    assert roomspace("export", stored, "--format", "trl", "--out", tmp_path / "t").returncode == 0
    assert "holds the split 'test'" in caplog.text


def test_the_reply_to_learn_is_the_derivation():
    for item in stream(tasks="text", kinds="o2", reasoning=True, size=2):
        assert model_reply(item) == item["reasoning"]


@pytest.mark.parametrize("suite", tasks_of(Suite))
def test_every_suite_has_a_reply_to_learn(suite):
    item = next(iter(stream(tasks=suite)))
    assert reward(item, model_reply(item)) == 1


def test_a_users_text_adds_no_placeholder():
    row = {"prompt": "Is <image> a tag?", "image": {"bytes": b""}}
    assert with_placeholders(row).count("<image>") == 1


def test_a_stream_for_trl(caplog):
    items = stream(tasks="visual", image_size=192, per_room=2)
    supervised, prompts = (list(islice(trl_dataset(items, supervised=s), 3)) for s in (True, False))
    assert prompts[0]["images"][0].height == 192
    keys = [one["answer_key"] for one in prompts]
    assert trl_reward([one["completion"] for one in supervised], keys) == [1, 1, 1]
    assert "holds the split 'test'" in caplog.text
