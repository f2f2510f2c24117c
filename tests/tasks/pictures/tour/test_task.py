import io
import json
import shutil

import numpy as np
import pytest
from PIL import Image

from roomspace.api import build, load, verify
from roomspace.core.errors import BadInput
from roomspace.render.cameras.camera import Camera
from roomspace.tasks.pictures.tour.video import FRAME_RATE, smooth_cameras
from roomspace.tasks.pictures.tour.walk.gaze import Pose


def test_verify_finds_each_forgery(tours, tmp_path, forge):
    def spoil(rows):
        homing, locate, *_ = rows
        homing["evidence"] = homing["evidence"][:-1]
        locate["prompt"] = locate["prompt"].replace("m above", "ft above")
        far = next(row for row in reversed(rows) if row["kind"] == "homing")
        for name in "frame_ids", "images":
            far[name] = [far[name][0], far[name][-1]]
        count = next(row for row in rows if row["kind"] == "count" and len(row["objects"]) > 1)
        count["objects"], count["answer"] = count["objects"][:1], ["1"]
        area = next(row for row in rows if row["kind"] == "area")
        area["level"] = 2
        rooms = next(row for row in rows if row["kind"] == "rooms")
        rooms["group"] += "x"
        return {
            area["id"]: "level is",
            rooms["id"]: "no twin",
            rows[rows.index(rooms) + 1]["id"]: "no twin",
            homing["id"]: "evidence is",
            locate["id"]: "prompt is",
            far["id"]: "more than 1.5 m",
            count["id"]: "do not settle it",
        }

    due = forge(shutil.copytree(tours, tmp_path / "data"), "tour", spoil)
    faults = verify(tmp_path / "data", workers=1).faults
    assert {fault.id for fault in faults} == due.keys()
    for row_id, words in due.items():
        assert any(words in fault.cause for fault in faults if fault.id == row_id)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ({"tasks": "tour,text"}, "the task text speaks of one room.*--tasks tour"),
        ({"renderer": "none"}, "needs pictures"),
        ({"frames": 257}, "256"),
        ({"frames": 49, "frame_size": "2048x2048"}, "at most 48 frames of 2048x2048, not 49"),
        ({"whole_houses": True}, "--whole-houses is for --source"),
        ({"source": "houses", "rooms": 3}, "--rooms is for sampled houses"),
    ],
)
def test_what_cannot_be_toured_is_refused(tmp_path, flags, cause):
    with pytest.raises(BadInput, match=cause):
        build(tmp_path, **{"size": 1, "tasks": "tour"} | flags)


def test_stored_houses_stay_houses(tours, tmp_path):
    with pytest.raises(BadInput, match="speaks of one room"):
        build(tmp_path, from_=tours, tasks="text")


def test_a_video_passes_through_each_pose_and_keeps_to_the_lines_between():
    poses = [Pose(0, 0, 350), Pose(0, 1.5, 20), Pose(0, 1.5, 80), Pose(1, 1.5, 80)]
    cameras, ticks = smooth_cameras(Camera((0, 1.5, 0), 0, 20, 64, 48), poses)
    track = np.array([(*camera.eye[::2], camera.yaw) for camera in cameras])
    assert track[ticks] == pytest.approx(np.array(poses))
    assert np.minimum(abs(track[:, 0]), abs(track[:, 1] - 1.5)).max() < 1e-9
    speeds = np.hypot(*np.diff(track[:, :2], axis=0).T) * FRAME_RATE
    assert speeds.max() < 2 and abs(np.diff(speeds)).max() < 0.35


def test_a_walk_is_exported_as_a_video_with_its_questions(
    tmp_path, roomspace, refused, small_dataset
):
    av = pytest.importorskip("av", reason="it comes with the extra video")
    options = {"level": 1, "frames": 4, "frame_size": "257x193", "image_size": 64, "workers": 1}
    build(tmp_path / "data", size=1, tasks="tour", **options)
    flags = "--format", "mp4", "--out", tmp_path / "videos"
    refused(roomspace("export", small_dataset, *flags), "needs the table tour")
    assert roomspace("export", tmp_path / "data", *flags).returncode == 0
    lines = (tmp_path / "videos/tour-test.jsonl").read_text().splitlines()
    homing = json.loads(lines[0])
    assert "picture" not in homing["prompt"] and "Answer:" in homing["prompt"]
    with av.open(tmp_path / "videos" / homing["video"]) as video:
        frames = [frame.to_ndarray(format="rgb24") for frame in video.decode(video=0)]
    assert (len(frames) - 1) / FRAME_RATE == pytest.approx(homing["evidence_seconds"][-1], abs=1e-3)
    images = next(load(tmp_path / "data").rows("tour"))["images"]
    for index in 0, -1:
        still = Image.open(io.BytesIO(images[index]["bytes"])).resize(frames[0].shape[1::-1])
        assert abs(np.asarray(still, int) - frames[index]).mean() < 6
