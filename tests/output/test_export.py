import json

import pytest

from roomspace.api import build, load

LOOKS = """
from roomspace.tasks import Camera, Question, RoomTask

def ask(sample, rng):
    if sample.scene.scene_id != 1:
        cameras = [Camera((1, 1.5, 1), yaw, 10, 40, 30) for yaw in (0, 90)]
        frames = [sample.frame(camera, hidden=[1]) for camera in cameras]
        yield Question(text="Indoors?", choices=["Yes", "No"], answer=["Yes"], frames=frames)

TASKS = [RoomTask(name="looks", ask=ask)]
"""


def lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def test_jsonl_has_every_row_with_pictures_as_files(small_dataset, tmp_path, roomspace):
    assert (
        roomspace("export", small_dataset, "--format", "jsonl", "--out", tmp_path).returncode == 0
    )
    dataset = load(small_dataset)
    for line, row in zip(lines(tmp_path / "text-test.jsonl"), dataset.rows("text"), strict=True):
        assert line == row | {"table": "text", "split": "test"}
    for line, row in zip(
        lines(tmp_path / "visual-test.jsonl"), dataset.rows("visual"), strict=True
    ):
        assert (tmp_path / line["image"]).read_bytes() == row["image"]["bytes"]


def test_one_file_keeps_its_pictures_beside_it(small_dataset, tmp_path, roomspace):
    roomspace("export", small_dataset, "--format", "jsonl", "--out", tmp_path / "all.jsonl")
    found = lines(tmp_path / "all.jsonl")
    assert {line["table"] for line in found} == {"text", "visual"}
    assert (tmp_path / found[-1]["image"]).is_file()


def test_golem_prompts_have_the_form_that_golem_reads(
    small_dataset, shared_data, tmp_path, roomspace
):
    roomspace("export", small_dataset, "--format", "golem", "--out", tmp_path)
    for name in "prompts.jsonl", "questions.jsonl":
        assert lines(tmp_path / name)[0].keys() == lines(shared_data / "golem" / name)[0].keys()
    sent = {
        line["id"]: line["messages"][0]["content"] for line in lines(tmp_path / "prompts.jsonl")
    }
    assert sent == {row["id"]: row["prompt"] for row in load(small_dataset).rows("text")}


def test_exported_houses_give_the_same_rooms(small_dataset, tmp_path, roomspace):
    roomspace("export", small_dataset, "--format", "houses", "--out", tmp_path / "houses")
    build(tmp_path / "again", source=tmp_path / "houses", renderer="none", kinds="o2")
    rooms = [
        [[(o["name"], round(o["x"], 6), round(o["z"], 6)) for o in row["objects"]] for row in rows]
        for rows in (load(d).rows("scenes") for d in (small_dataset, tmp_path / "again"))
    ]
    assert rooms[0] == rooms[1]


def test_nothing_is_overwritten_unless_told(small_dataset, tmp_path, roomspace, refused):
    (tmp_path / "notes.txt").write_text("mine")
    command = "export", small_dataset, "--format", "golem", "--out", tmp_path
    refused(roomspace(*command), "--overwrite")
    assert roomspace(*command, "--overwrite").returncode == 0
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_a_room_that_makes_no_house_is_named(dataset_copy, tmp_path, forge, roomspace, refused):
    forge(dataset_copy, "scenes", lambda rows: rows[3].update(room_type="attic"))
    out = tmp_path / "houses"
    refused(roomspace("export", dataset_copy, "--format", "houses", "--out", out), "test room 3")
    assert not out.exists()


def test_gltf_has_a_file_for_each_room_with_its_frames_cameras(tmp_path, roomspace):
    pygltflib = pytest.importorskip("pygltflib")
    (plugin := tmp_path / "looks.py").write_text(LOOKS)
    rooms = tmp_path / "rooms"
    options = "--size", 3, "--image-size", 64, "--workers", 1, "--tasks", "looks"
    assert roomspace("build", "--plugin", plugin, "--out", rooms, *options).returncode == 0
    assert roomspace("export", rooms, "--format", "gltf", "--out", tmp_path / "glb").returncode == 0
    frames = list(load(rooms).rows("frames"))
    assert [frame["scene_id"] for frame in frames] == [0, 0, 2, 2]
    for scene_id in range(3):
        document = pygltflib.GLTF2.load(tmp_path / "glb" / f"test-{scene_id:07d}.glb")
        own = [frame["frame_id"] for frame in frames if frame["scene_id"] == scene_id]
        assert [camera.name for camera in document.cameras] == ["top_down", "north_facing", *own]
    assert document.nodes[-1].extras == {"columns": 40, "rows": 30, "hidden": [1]}
