import json
import shutil
from contextlib import nullcontext
from pathlib import Path

import pytest

from roomspace.api import BadInput, build, load, verify
from roomspace.pipeline.execution.cluster import run_here
from roomspace.tasks.plugins import unload_plugins

LIGHT = {"renderer": "none", "kinds": "o2"}
REACH = Path(__file__).parents[2] / "examples/reach.py"


def rows(folder, table="text", split=None):
    return list(load(folder).rows(table, split=split))


def stamps(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*") if path.is_file()}


def test_a_default_build(tmp_path, roomspace):
    result = roomspace("build", "--size", 2, "--out", tmp_path, "--json")
    assert json.loads(result.stdout)["rooms"] == 2
    assert sorted(str(path.relative_to(tmp_path)) for path in stamps(tmp_path)) == [
        "README.md",
        *(f"data/{table}/test-00000.parquet" for table in ("scenes", "text", "visual")),
        "manifest.json",
    ]
    assert roomspace("verify", tmp_path).returncode == 0


def test_a_smaller_build_is_the_start_of_a_larger(small_dataset, tmp_path):
    build(tmp_path, size=2)
    for table in "scenes", "text", "visual":
        assert rows(tmp_path, table) == [r for r in rows(small_dataset, table) if r["scene_id"] < 2]


def test_a_larger_size_extends_and_keeps_whole_shards(tmp_path):
    build(tmp_path / "a", size=100, **LIGHT)
    first = stamps(tmp_path / "a/data")
    build(tmp_path / "a", size=103, **LIGHT)
    assert build(tmp_path / "a", size=110, **LIGHT).kept_shards == 1
    assert first.items() < stamps(tmp_path / "a/data").items()
    assert [row["scene_id"] for row in rows(tmp_path / "a", "scenes")] == list(range(110))


def test_the_same_command_again_touches_nothing(dataset_copy):
    before = stamps(dataset_copy)
    build(dataset_copy, size=6)
    assert stamps(dataset_copy) == before


def test_a_damaged_shard_is_made_again(dataset_copy):
    path = dataset_copy / "data/text/test-00000.parquet"
    whole = path.read_bytes()
    path.write_bytes(whole[:-1] + b"!")
    build(dataset_copy, size=6)
    assert path.read_bytes() == whole


def test_a_second_split_has_other_rooms(tmp_path):
    for split in "train", "test":
        build(tmp_path, size=4, split=split, **LIGHT)
    assert len({str(row["objects"]) for row in rows(tmp_path, "scenes")}) == 8
    assert verify(tmp_path).ok


def test_splits_from_one_source_share_no_house(tmp_path, shared_data):
    options = LIGHT | {"source": shared_data / "houses"}
    build(tmp_path, size=3, split="train", **options)
    build(tmp_path, split="test", **options)
    train, test = ({r["house_id"] for r in rows(tmp_path, "scenes", s)} for s in ("train", "test"))
    # Two of the twelve files are one house, in the two schemas.
    assert len(train | test) == len(train) + len(test) == 11


def test_a_source_that_changed_is_refused(tmp_path, shared_data):
    first, second = sorted((shared_data / "houses").glob("*.json"))[:2]
    build(tmp_path / "d", source=shutil.copy(first, tmp_path / "house.json"), **LIGHT)
    with pytest.raises(BadInput, match="holds a different dataset"):
        build(tmp_path / "d", source=shutil.copy(second, tmp_path / "house.json"), **LIGHT)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--size", 6, "--seed", 1], "its --seed is 0, not 1"),
        (["--size", 6, "--d", "81,144"], "its --d is 144, not 81,144"),
        (["--size", 5], "its --size is 6, not 5"),
    ],
)
def test_other_settings_are_refused(dataset_copy, roomspace, refused, flags, words):
    before = stamps(dataset_copy)
    refused(roomspace("build", "--out", dataset_copy, *flags), words)
    assert stamps(dataset_copy) == before


def test_overwrite_replaces_only_what_is_ours(dataset_copy):
    (dataset_copy / "notes.txt").write_text("mine")
    build(dataset_copy, size=1, overwrite=True, **LIGHT)
    assert not (dataset_copy / "data/visual").exists()
    assert (dataset_copy / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize("name", ["README.md", "manifest.json"])
def test_a_folder_that_holds_something_else_is_refused(tmp_path, roomspace, refused, name):
    (tmp_path / name).write_text("{}")
    refused(roomspace("build", "--size", 1, "--out", tmp_path, "--overwrite"), name)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["{}"]


@pytest.mark.parametrize(
    ("flags", "word"),
    [
        ([], "--size"),
        (["--size", 0], "size"),
        (["--size", "9m"], "2000000"),
        (["--size", 1, "--d", 100], "100"),
        (["--size", 1, "--n", 5, "--m", 2], "m"),
        (["--size", 1, "--kinds", "tpc"], "tpcc"),
        (["--size", 1, "--split", "my-test"], "split"),
        (["--size", 1, "--n", 20, "--kinds", "o2", "--renderer", "none"], "ask nothing"),
        (["--source", "absent.json"], "absent.json"),
    ],
)
def test_bad_options_leave_nothing(tmp_path, roomspace, refused, flags, word):
    refused(roomspace("build", "--out", tmp_path / "d", *flags), word)
    assert not (tmp_path / "d").exists()


def test_asking_again_keeps_scenes_and_unchanged_kinds(tmp_path, monkeypatch):
    old, new = tmp_path / "old", tmp_path / "new"
    build(old, size=3, seed=7, kinds="o2,cone", depth=True)
    for stage in "pipeline.rooms.sample_house", "render.renderers.stage":
        monkeypatch.setattr(f"roomspace.{stage}", None)
    try:
        build(new, from_=old, kinds="reach+layout,o2", plugin=REACH)
        assert verify(new, plugin=[REACH]).ok
    finally:
        unload_plugins()
    for table in "scenes", "visual":
        assert rows(new, table) == rows(old, table)
    assert [r for r in rows(new) if r["kind"] == "o2"] == [
        r for r in rows(old) if r["kind"] == "o2"
    ]
    assert {row["kind"] for row in rows(new)} == {"o2", "reach+layout"}
    with pytest.raises(BadInput, match=r"reach\.py.*--plugin"):
        verify(new)


def test_splits_may_differ_in_difficulty_and_a_stored_one_may_not_change(tmp_path):
    build(tmp_path, size=2, split="train", renderer="none", kinds="o2", n=4)
    build(tmp_path, size=2, renderer="none", kinds="o2+d2", n=5)
    assert {(r["kind"], r["n"]) for r in rows(tmp_path, split="train")} == {("o2", 4)}
    assert verify(tmp_path).ok
    with pytest.raises(BadInput, match="its --n is 4, not 5"):
        build(tmp_path, size=3, split="train", renderer="none", kinds="o2", n=5)


def test_stored_rooms_are_found_in_shards_of_another_size(tmp_path, monkeypatch):
    monkeypatch.setattr(
        "roomspace.pipeline.execution.cluster.local_runner", lambda *_: nullcontext(run_here)
    )
    for name, rooms, options in ("old", 3, {"size": 7}), ("new", 2, {"from_": tmp_path / "old"}):
        monkeypatch.setattr("roomspace.pipeline.plan.SHARD_ROOMS", rooms)
        build(tmp_path / name, **LIGHT, **options)
    assert rows(tmp_path / "new") == rows(tmp_path / "old")


def test_a_room_of_ones_own_is_kept_though_too_bare_to_ask_about(tmp_path, roomspace, refused):
    room = {
        "floor": [[0, 0], [0, 4], [4, 4], [4, 0]],
        "objects": [{"type": "Dresser", "x": 2, "z": 3.6}],
    }
    (source := tmp_path / "room.json").write_text(json.dumps(room))
    out = tmp_path / "d"
    assert build(out, source=source, image_size=64).rows == {"scenes": 1}
    assert verify(out).ok
    assert roomspace("view", out).returncode == 0
    refused(roomspace("eval", out, "--model", "mockllm/model"), "no questions")
