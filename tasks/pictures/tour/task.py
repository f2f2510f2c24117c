"""The task `tour`: a walk through a house, and questions about it."""

from collections.abc import Iterator, Sequence

import numpy as np

from roomspace.core.errors import quoted
from roomspace.core.records import Row
from roomspace.core.seeding import generator
from roomspace.render.cameras.camera import Camera
from roomspace.scenes.sampling.sampler import sample_room
from roomspace.scenes.walking.floor import FreeFloor
from roomspace.tasks.answers.writing import ask_for_one, ask_for_quantity
from roomspace.tasks.pictures.blind import blind_baselines
from roomspace.tasks.pictures.camera_words import camera_description
from roomspace.tasks.pictures.levels import FrameOptions
from roomspace.tasks.pictures.tour.kinds import KINDS
from roomspace.tasks.pictures.tour.record import Sighting, Tour, sighting_of
from roomspace.tasks.pictures.tour.settings import TOUR_LEVELS, frames_for, shard_weight
from roomspace.tasks.pictures.tour.strays import leave_strays
from roomspace.tasks.pictures.tour.walk.gaze import MAX_TURN
from roomspace.tasks.pictures.tour.walk.planning import plan_walk, walk_faults
from roomspace.tasks.pictures.tour.walk.route import MAX_STEP
from roomspace.tasks.pictures.tour.walk.sight import FIELD_OF_VIEW
from roomspace.tasks.question import Question
from roomspace.tasks.room_task import Faults, RoomTask
from roomspace.tasks.sample import Sample

_HEIGHTS = (1.4, 1.6)
_PITCHES = (18, 22)
_CARD = """Each row of `tour` shows a walk through a house, as `images` in order. Some things were \
left lying about for it, and others taken out: see `changes` and `hidden` in `frames`. The \
baselines of its lengths, areas and positions are mean credit, not accuracy."""


def _ask(sample: Sample, rng: np.random.Generator, options: FrameOptions) -> Iterator[Question]:
    level = options.level_of(sample.seed.index)
    floor = sample.derived(FreeFloor)
    poses = plan_walk(floor, rng, frames_for(options, len(sample.scene.rooms)))
    if len(poses) < 2:
        sample.skips["tour with no floor to walk on"] += 1
        return
    edit = leave_strays(floor, poses, TOUR_LEVELS[level].most_alike, rng)
    height, pitch = round(rng.uniform(*_HEIGHTS), 2), int(rng.integers(*_PITCHES, endpoint=True))
    size = options.columns_and_rows
    cameras = (Camera((x, height, z), yaw, pitch, *size, FIELD_OF_VIEW) for x, z, yaw in poses)
    sightings = []
    for camera in cameras:
        frame = sample.frame(camera, changes=edit.changes, hidden=edit.hidden)
        sightings.append(sighting_of(frame))
        frame.free_pixels()
    whole = Tour(floor, sightings)
    if missed := len(sample.scene.rooms) - len(set(whole.rooms) - {None}):
        sample.notes["rooms that a tour does not reach"] += missed
    for kind in KINDS.values():
        for tour, things, choices, group in kind.choose(whole, rng):
            settled = kind.settle(tour, things)
            assert settled
            yield Question(
                text=settled.text,
                answer=settled.answer,
                choices=choices,
                frames=tour.frames,
                kind=kind.name,
                question_type=kind.question_type,
                objects=[thing.name for thing in things],
                evidence=settled.evidence,
                level=level,
                group=group,
                context=_introduction(tour),
                ending=kind.ending
                or (ask_for_one(choices) if choices else ask_for_quantity(kind.question_type)),
            )


def _introduction(tour: Tour) -> str:
    camera = tour.frames[0].camera
    return (
        f"These {len(tour.frames)} pictures were taken in order, on one walk through a home in "
        f"which nothing moves. The camera {camera_description(camera)}. From one picture to the "
        f"next it moves at most {MAX_STEP:g} m and turns at most {MAX_TURN:g}°."
    )


def _check(rows: Sequence[Row], sample: Sample, options: FrameOptions, version: int) -> Faults:
    """From the stored frames alone, so it holds whatever walk was planned."""
    floor, sightings = sample.derived(FreeFloor), dict[str, Sighting]()
    tours: dict[tuple[str, ...], Tour] = {}
    for row in rows:
        ids = tuple(row["frame_ids"])
        if len(ids) < 2 or not set(ids) <= sample.frames.keys():
            yield row["id"], "it has no walk"
            continue
        if ids not in tours:
            sightings |= {i: sighting_of(sample.frames[i]) for i in ids if i not in sightings}
            tours[ids] = Tour(floor, [sightings[name] for name in ids])
            yield from ((row["id"], cause) for cause in _walk_faults(tours[ids]))
        yield from ((row["id"], cause) for cause in _row_faults(row, tours[ids]))


def _walk_faults(tour: Tour) -> Iterator[str]:
    if len({(f.edit, f.camera.eye[1], f.camera.pitch, f.camera.spread) for f in tour.frames}) > 1:
        yield "its frames differ in their objects, or in the camera's height, tilt or lens"
    yield from walk_faults(FreeFloor(tour.scene), tour.poses)


def _row_faults(row: Row, tour: Tour) -> Iterator[str]:
    kind, things = KINDS.get(row["kind"]), {thing.name: thing for thing in tour.scene.objects}
    if not kind or kind.question_type != row["question_type"] or set(row["objects"]) - {*things}:
        yield "its kind or its objects are unknown"
    elif not (settled := kind.settle(tour, [things[name] for name in row["objects"]])):
        yield "its frames do not settle it"
    else:
        for name, due in zip(("question", "answer", "evidence"), settled, strict=True):
            if row[name] != due:
                yield f"{name} is {quoted(row[name])}, but its frames give {quoted(due)}"
        if not row["prompt"].startswith(f"{_introduction(tour)}\n\n{settled.text}\n\n"):
            yield "its prompt is not that of its camera and its question"


def _warm_up(options: FrameOptions) -> None:
    plan_walk(FreeFloor(sample_room(0, generator())), generator(), 8)


TOUR = RoomTask(
    name="tour",
    summary="Questions about a walk through a house, shown as frames in order.",
    options=FrameOptions,
    ask=_ask,
    check=_check,
    baselines=blind_baselines,
    card=lambda config: _CARD,
    warm_up=_warm_up,
    needs_pictures=True,
    takes_houses=True,
    house_sizes=lambda options: tuple(TOUR_LEVELS[level].rooms for level in options.level),
    frames_per_room=shard_weight,
)
