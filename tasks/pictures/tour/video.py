"""A tour as a smooth video, with its questions beside it."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any

import numpy as np

from roomspace.core.errors import BadInput, require
from roomspace.core.records import Row
from roomspace.core.seeding import Seed
from roomspace.output.dataset import SCENES_TABLE, Dataset
from roomspace.output.export import Selection, Target
from roomspace.output.schemas.frames import FRAMES_TABLE
from roomspace.output.schemas.scenes import GEOMETRY
from roomspace.render.cameras.camera import Camera
from roomspace.render.encoding import contiguous
from roomspace.render.settings import RenderSettings
from roomspace.scenes.scene import Scene
from roomspace.scenes.walking.compiled import Floats
from roomspace.scenes.walking.floor import FreeFloor
from roomspace.tasks.frames import Frame
from roomspace.tasks.pictures.camera_words import camera_description
from roomspace.tasks.pictures.tour.kinds import KINDS
from roomspace.tasks.pictures.tour.record import Tour, glimpsed_in, sighting_of
from roomspace.tasks.pictures.tour.task import TOUR
from roomspace.tasks.pictures.tour.walk.gaze import Pose
from roomspace.tasks.pictures.tour.walk.planning import effort
from roomspace.tasks.sample import Sample

FRAME_RATE = 24

_LONGEST_STEP = 1.25  # Seconds for the largest step or turn, which makes a stroll.
_COPIED = ("id", "scene_id", "level", "kind", "question_type", "choices", "answer", "group")


def write_videos(selection: Selection, out: Target) -> None:
    dataset = selection.dataset
    if TOUR.name not in selection.tables or TOUR.name not in dataset.tables:
        raise BadInput(f"{dataset.folder.name}: mp4 needs the table tour, from --tasks tour")
    if out.only_file:
        raise BadInput(f"{out.only_file}: mp4 writes a file for each walk; give --out a folder")
    require("av", "video")
    for split in selection.splits:
        for sample, rows in _tours(dataset, split):
            for record in _filmed(sample, rows, out.folder):
                out.line(f"tour-{split}.jsonl", record)


def _tours(dataset: Dataset, split: str) -> Iterator[tuple[Sample, list[Row]]]:
    """Each scene that has questions, with its stored frames. All three tables run in its order."""
    config = dataset.manifest.config_of(split)
    settings = RenderSettings(
        **{k: v for k, v in config.items() if k in RenderSettings.model_fields}
    )
    scenes = dataset.rows(SCENES_TABLE, [field.name for field in GEOMETRY], split)
    frames = groupby(dataset.rows(FRAMES_TABLE, None, split), lambda row: row["scene_id"])
    columns = [name for name in TOUR.schema.names if name != "images"]
    for number, rows in groupby(dataset.rows(TOUR.name, columns, split), lambda r: r["scene_id"]):
        scene = next((Scene.from_row(row) for row in scenes if row["scene_id"] == number), None)
        stored = next((list(found) for key, found in frames if key == number), [])
        questions, ids = list(rows), {row["frame_id"] for row in stored}
        if scene is None or not all(ids.issuperset(row["frame_ids"]) for row in questions):
            raise BadInput(
                f"{dataset.folder.name}: {split} scene {number} or its frames are missing"
            )
        sample = Sample(scene, Seed(config.get("seed", 0), split, number), settings)
        sample.frames = {row["frame_id"]: Frame.from_row(row, scene) for row in stored}
        yield sample, questions


def _filmed(sample: Sample, rows: list[Row], folder: Path) -> Iterator[Row]:
    """Write the videos, and yield the questions that they settle as the frames did."""
    ids = max((row["frame_ids"] for row in rows), key=len)
    frames = [sample.frames[name] for name in ids]
    whole = Tour(FreeFloor(sample.scene), [sighting_of(frame) for frame in frames])
    spans = [_span(ids, row["frame_ids"]) for row in rows]
    stem = f"{sample.seed.split}-{sample.scene.scene_id:07d}"
    names = {
        s: f"{stem}.mp4" if len(s) == len(ids) else f"{stem}-{s[0]}-{s[-1]}.mp4" for s in spans
    }
    cameras, ticks = smooth_cameras(frames[0].camera, whole.poses)
    stage, passing = sample.stage(frames[0].edit), [set[int]() for _ in frames]
    with ExitStack() as stack:
        videos = {s: _Video(folder / name, cameras[0], stack) for s, name in names.items()}
        for tick, camera in enumerate(cameras):
            picture = stage.draw(camera)
            passing[np.searchsorted(ticks, tick, "right") - 1] |= glimpsed_in(picture.mask)
            for span, video in videos.items():
                if ticks[span[0]] <= tick <= ticks[span[-1]]:
                    video.add(contiguous(picture.colour))
    seen = [s._replace(passing=frozenset(p)) for s, p in zip(whole.sightings, passing, strict=True)]
    things = {thing.name: thing for thing in whole.scene.objects}
    for row, span in zip(rows, spans, strict=True):
        tour = Tour(whole.floor, seen[span.start : span.stop])
        settled = KINDS[row["kind"]].judge(tour, [things[name] for name in row["objects"]])
        if settled and settled.answer == row["answer"]:
            times = [(ticks[span[i]] - ticks[span[0]]) / FRAME_RATE for i in row["evidence"]]
            yield (
                {name: row[name] for name in _COPIED}
                | _words(row, cameras[0])
                | {
                    "video": names[span],
                    "evidence_seconds": [round(float(time), 3) for time in times],
                }
            )


def _span(whole: list[str], part: list[str]) -> range:
    starts = (start for start in range(len(whole)) if whole[start : start + len(part)] == part)
    if (start := next(starts, None)) is None:
        raise BadInput(f"the frames from {part[0]} on are no part of their scene's walk")
    return range(start, start + len(part))


def _words(row: Row, camera: Camera) -> Row:
    introduction = (
        "This video shows one walk through a home in which nothing moves. "
        f"The camera {camera_description(camera)}."
    )
    question = row["question"].replace(" picture", " frame")
    ending = row["prompt"].rpartition("\n\n")[2]
    return {"question": question, "prompt": f"{introduction}\n\n{question}\n\n{ending}"}


def smooth_cameras(first: Camera, poses: Sequence[Pose]) -> tuple[list[Camera], list[int]]:
    """A camera for each frame of the video, and the indices of those that are the walk's own.

    It keeps to the straight lines between the poses, which are known to touch nothing.
    """
    lengths = (round(FRAME_RATE * _LONGEST_STEP * effort(a, b)) for a, b in pairwise(poses))
    ticks = np.cumsum([0, *(max(length, 1) for length in lengths)])
    xs, zs, yaws = np.transpose(poses)
    walked = np.concatenate([[0], np.cumsum(np.hypot(np.diff(xs), np.diff(zs)))])
    along = _eased(ticks, walked)
    places = zip(np.interp(along, walked, xs), np.interp(along, walked, zs), strict=True)
    cameras = [
        replace(first, eye=(x, first.eye[1], z), yaw=yaw % 360)
        for (x, z), yaw in zip(places, _eased(ticks, np.unwrap(yaws, period=360)), strict=True)
    ]
    return cameras, ticks.tolist()


def _eased(ticks: Any, values: Floats) -> Floats:
    """At every tick, a curve through the values that neither jerks nor overshoots (PCHIP)."""
    widths = np.diff(ticks)
    rates = np.diff(values) / widths
    before, after = np.append(0, rates), np.append(rates, 0)
    onward = before * after > 0
    slopes = 2 * before * after * onward / np.where(onward, before + after, 1)
    every = np.arange(ticks[-1] + 1)
    i = np.minimum(np.searchsorted(ticks, every, "right") - 1, len(widths) - 1)
    t = (every - ticks[i]) / widths[i]
    bends = (slopes[i] - rates[i]) * (1 - t) - (slopes[i + 1] - rates[i]) * t
    return np.asarray(values[i] + widths[i] * t * (rates[i] + (1 - t) * bends))


class _Video:
    """H.264 in the form that browsers play, whose sides must be even."""

    def __init__(self, path: Path, camera: Camera, stack: ExitStack) -> None:
        self._av = require("av", "video")
        self._file = stack.enter_context(
            self._av.open(path, "w", options={"movflags": "faststart"})
        )
        self._stream = self._file.add_stream("libx264", FRAME_RATE, {"preset": "veryfast"})
        self._stream.width, self._stream.height = camera.columns // 2 * 2, camera.rows // 2 * 2
        self._stream.pix_fmt = "yuv420p"
        stack.callback(lambda: self._file.mux(self._stream.encode()))

    def add(self, colour: Any) -> None:
        self._file.mux(self._stream.encode(self._av.VideoFrame.from_ndarray(colour, "rgb24")))
