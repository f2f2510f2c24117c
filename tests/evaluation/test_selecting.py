from io import BytesIO

import pytest
from PIL import Image

from roomspace.api import score
from roomspace.core.errors import BadInput
from roomspace.evaluation.evaluation_set import evaluation_sets
from roomspace.evaluation.settings import RowSelection, Settings


def ids(dataset, **selection):
    chosen = evaluation_sets(dataset, RowSelection(**selection), Settings())
    return {row_id for eval_set in chosen for row_id in eval_set.ids}


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        (["scene_id=3"], {"3/yn", "3/fr"}),
        (["Scene_ID = 3, 4", "question_type=YN"], {"3/yn", "4/yn"}),
        (["p=0.50"], {"10/yn", "10/fr"}),
        (["scene_id>10", "kind!=o2"], {"11/fr"}),
        (["room_type=bedroom", "answer=east"], {"1/fr"}),
        (["prompt=Could it? 2/yn", "table=text"], {"2/yn"}),
    ],
)
def test_where_picks_by_any_column_of_a_row_or_its_room(toy, where, expected):
    assert ids(toy, where=where) == expected


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "\ufeff1/yn\r\n\r\n 2/fr \r\n"),
        ("marks.csv", "model,ID\nm,1/yn\nm,2/fr\nn,2/fr\n"),
        ("one.csv", "id\n1/yn\n2/fr\n"),
        ("a.jsonl", '{"id": "1/yn", "reply": ""}\n{"id": "2/fr"}\n'),
        ("a.json", '["1/yn", "2/fr"]'),
    ],
)
def test_ids_come_from_a_file_or_the_flag(toy, tmp_path, name, text):
    (tmp_path / name).write_text(text, "utf-8")
    assert ids(toy, ids=str(tmp_path / name)) == ids(toy, ids="1/yn, 2/fr") == {"1/yn", "2/fr"}


@pytest.mark.parametrize(
    ("selection", "cause"),
    [
        ({"where": ["hop=2"]}, "did you mean 'hops'"),
        ({"where": ["hops=3"]}, "only 10, 2"),
        ({"where": ["hops"]}, "COLUMN=VALUE"),
        ({"where": ["hops>many"]}, "needs a number"),
        ({"where": ["hops=2", "scene_id=1"]}, "no row of text suits"),
        ({"ids": "1/yn,absent.txt"}, "1 not among text in the split test, such as 'absent.txt'"),
        ({"ids": " , "}, "holds no ids"),
        ({"table": "text,visual"}, "unknown table 'visual'"),
    ],
)
def test_a_mistyped_selection_is_refused(toy, selection, cause):
    with pytest.raises(BadInput, match=cause):
        ids(toy, **selection)


@pytest.fixture
def mixed(dataset_of):
    file = BytesIO()
    Image.new("RGB", (150, 100)).save(file, "PNG")
    shared = {"question_type": "yn", "choices": ["Yes", "No"], "answer": ["Yes"]}
    shared |= {"prompt": "Is it so? Choose one of: Yes, No." + " " * 7}
    return dataset_of({
        "consistency": [shared | {"id": f"c{n}", "kind": "o2"} for n in range(3)],
        "visual": [
            shared | {"id": f"v{n}", "kind": "count", "image": {"bytes": file.getvalue()}}
            for n in range(2)
        ],
    })  # fmt: skip


def test_one_run_asks_every_table(mixed, scripted, roomspace):
    sent = scripted(lambda *_: "Yes")
    command = "eval", mixed.location, "--model", "mockllm/model"
    assert "--table all adds visual" in roomspace(*command).stderr
    assert "2 new replies and 3 earlier" in roomspace(*command, "--table", "ALL").stderr
    assert [isinstance(messages[0].content, list) for messages, _ in sent] == [0, 0, 0, 1, 1]
    assert ids(mixed, table="all", limit=1, kinds="count") <= {"v0", "v1"}
    assert ids(mixed, ids="v0,c1") == {"v0", "c1"}


def test_a_preset_is_asked_whole(mixed):
    mixed.manifest.config["preset"] = "quick"
    assert len(ids(mixed)) == 5


def test_the_blind_baseline_sends_no_picture(mixed, scripted, roomspace, refused):
    sent = scripted(lambda *_: "Yes")
    command = "eval", mixed.location, "--model", "mockllm/model", "--table", "all", "--modality"
    assert "consistency is left out" in roomspace(*command, "text").stderr
    assert [messages[0].content[:22] for messages, _ in sent] == ["No picture is attached"] * 2
    scores = score(mixed, "made-replies.jsonl")
    assert (scores.n, scores.accuracy, any(scores.unscored.values())) == (2, 1, False)
    refused(roomspace(*command, "both"), "--modality both does not work")


def test_a_dry_run_counts_what_the_run_then_sends(mixed, scripted, roomspace, tmp_path):
    sent = scripted(lambda *_: "Yes")
    command = "eval", mixed.location, "--model", "mockllm/model", "--table", "all", "--circular"

    def counted(*flags):
        return roomspace(*command, "--dry-run", *flags).stdout.splitlines()[4].split()

    # Each request has 40 characters, and each picture 15,000 pixels.
    assert counted("--repeats", 2) == ["all", "5", "0", "20", "8", str(20 * 10 + 8 * 20)]
    assert (sent, list(tmp_path.glob("*replies*"))) == ([], [])
    roomspace(*command)
    assert len(sent) == 10
    assert counted("--repeats", 2)[2:5] == ["5", "10", "4"]
    assert counted()[3] == "0"
    assert counted("--overwrite")[3] == "10"
