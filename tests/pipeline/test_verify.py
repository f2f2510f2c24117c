import json
import shutil

import pytest

from roomspace.api import verify

TEXT = "data/text/test-00000.parquet"


def flip_label(rows):
    row = next(row for row in rows if row["question_type"] == "yn")
    row["answer"] = ["No"] if row["answer"] == ["Yes"] else ["Yes"]
    return row["id"]


def edit_sentence(rows):
    row = next(row for row in rows if row["kind"] == "o2" and "north" in row["story"])
    story = row["story"].replace("north", "south", 1)
    row.update(prompt=row["prompt"].replace(row["story"], story), story=story)
    return row["id"]


def repeat_id(rows):
    rows.insert(1, rows[0])
    return rows[0]["id"]


def swap_picture(rows):
    rows[0]["image"] = rows[-1]["image"]
    return rows[0]["id"]


def swap_answer(rows):
    rows[3]["answer"] = [next(c for c in rows[3]["choices"] if c not in rows[3]["answer"])]
    return rows[3]["id"]


@pytest.mark.parametrize(
    ("table", "edit"),
    [
        ("text", flip_label),
        ("text", edit_sentence),
        ("text", repeat_id),
        ("visual", swap_picture),
        ("visual", swap_answer),
    ],
)
def test_a_forged_row_is_named(dataset_copy, forge, roomspace, table, edit):
    row_id = forge(dataset_copy, table, edit)
    result = roomspace("verify", dataset_copy, "--json")
    assert result.returncode == 1
    assert {fault["id"] for fault in json.loads(result.stdout)["faults"]} - {TEXT} == {row_id}


@pytest.mark.parametrize("table", ["text", "visual"])
def test_a_room_without_its_questions_is_named(dataset_copy, forge, table):
    def drop(rows):
        rows[:] = [row for row in rows if row["scene_id"] != 4]

    forge(dataset_copy, table, drop)
    assert ("s0/test/4", f"its rows in {table} are missing") in verify(dataset_copy).faults


@pytest.mark.parametrize("parts", [["_mask"], ["", "_mask", "_camera"]])
@pytest.mark.parametrize("view", ["top_down", "north_facing"])
def test_another_rooms_mask_is_named(dataset_copy, forge, view, parts):
    forge(dataset_copy, "scenes", lambda r: r[1].update({view + p: r[2][view + p] for p in parts}))
    named = [f.id for f in verify(dataset_copy).faults if f.cause.startswith(f"its {view} mask")]
    assert named == ["s0/test/1"]


@pytest.mark.parametrize(
    "edit",
    [
        lambda room: room.update(height=0.0),
        lambda room: room.update(top_down_mask=None),
        lambda room: room["objects"][-1].update(parent=999),
        lambda room: room["objects"][-1].update(placement="ceiling"),
    ],
)
def test_a_room_that_cannot_be_is_named(dataset_copy, forge, edit):
    forge(dataset_copy, "scenes", lambda rows: edit(rows[0]))
    assert "s0/test/0" in {fault.id for fault in verify(dataset_copy).faults}


def test_moved_furniture_is_noticed(dataset_copy, forge):
    def mirror(rows):
        for thing in rows[2]["objects"]:
            thing["x"] = rows[2]["width"] - thing["x"]

    forge(dataset_copy, "scenes", mirror)
    assert {fault.id.split("/")[2] for fault in verify(dataset_copy).faults} == {"2"}


@pytest.mark.parametrize("table", ["scenes", "text", "visual"])
def test_empty_cells_are_faults(dataset_copy, forge, table):
    forge(
        dataset_copy,
        table,
        lambda rows: rows[0].update(dict.fromkeys(rows[0].keys() - {"scene_id"})),
    )
    assert not verify(dataset_copy).ok


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:99]), "checksum"),
        (lambda path: path.unlink(), "missing"),
        (lambda path: shutil.copy(path, path.with_stem("test-00001")), "not in the manifest"),
    ],
)
def test_harm_to_a_file_is_named(dataset_copy, roomspace, harm, cause):
    harm(dataset_copy / TEXT)
    result = roomspace("verify", dataset_copy)
    assert result.returncode == 1
    assert result.stdout.startswith("data/text/test-0000") and cause in result.stdout


def test_a_mangled_manifest_never_crashes(tmp_path, roomspace, mangled):
    roomspace("build", "--size", 1, "--kinds", "o2", "--renderer", "none", "--out", tmp_path)
    statuses = set()
    for data in mangled((tmp_path / "manifest.json").read_bytes(), 100):
        (tmp_path / "manifest.json").write_bytes(data)
        statuses.add(roomspace("verify", tmp_path).returncode)
    assert statuses == {0, 1, 2}
