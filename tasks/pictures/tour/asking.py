"""Walk through a house, and ask about the walk."""

from collections.abc import Iterator

import numpy as np

from roomspace.render.cameras.camera import Camera
from roomspace.scenes.walking.floor import FreeFloor
from roomspace.tasks.pictures.camera_words import camera_description
from roomspace.tasks.pictures.tour.kinds import KINDS
from roomspace.tasks.pictures.tour.kinds.kind import Subject, TourKind
from roomspace.tasks.pictures.tour.options import TOUR_LEVELS, TourOptions
from roomspace.tasks.pictures.tour.props import place_props
from roomspace.tasks.pictures.tour.record import Tour, sighting_of
from roomspace.tasks.pictures.tour.walk.gaze import MAX_TURN
from roomspace.tasks.pictures.tour.walk.planning import plan_walk
from roomspace.tasks.pictures.tour.walk.route import MAX_STEP
from roomspace.tasks.pictures.tour.walk.sight import FIELD_OF_VIEW
from roomspace.tasks.question import Question
from roomspace.tasks.sample import Sample

_HEIGHTS = (1.4, 1.6)
_PITCHES = (18, 22)


def ask_tour(sample: Sample, rng: np.random.Generator, options: TourOptions) -> Iterator[Question]:
    level = options.level_of(sample.seed.index)
    floor = FreeFloor(sample.scene)
    poses = plan_walk(floor, rng, options.frames_for(len(sample.scene.rooms)))
    if len(poses) < 2:
        sample.skips["tour with no floor to walk on"] += 1
        return
    edit = place_props(floor, poses, TOUR_LEVELS[level].most_counted, rng)
    height, pitch = round(rng.uniform(*_HEIGHTS), 2), int(rng.integers(*_PITCHES, endpoint=True))
    size = options.columns_and_rows
    cameras = (Camera((x, height, z), yaw, pitch, *size, FIELD_OF_VIEW) for x, z, yaw in poses)
    sightings = []
    for camera in cameras:
        frame = sample.frame(camera, changes=edit.changes, hidden=edit.hidden)
        sightings.append(sighting_of(frame))
        frame.free_pixels()
    tour = Tour(floor, sightings)
    if missed := len(sample.scene.rooms) - len(set(tour.rooms) - {None}):
        sample.notes["rooms that a tour does not reach"] += missed
    for kind in KINDS.values():
        for subject in kind.propose(tour, rng):
            question = tour_question(kind, subject, level)
            assert question
            yield question


def tour_question(kind: TourKind, subject: Subject, level: int) -> Question | None:
    """None where the frames leave any doubt."""
    tour, things, choices, group = subject
    if not (settled := kind.judge(tour, things)):
        return None
    return Question(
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
        ending=kind.ending,
    )


def _introduction(tour: Tour) -> str:
    camera = tour.frames[0].camera
    return (
        f"These {len(tour.frames)} pictures were taken in order, on one walk through a home in "
        f"which nothing moves. The camera {camera_description(camera)}. From one picture to the "
        f"next it moves at most {MAX_STEP:g} m and turns at most {MAX_TURN:g}°."
    )
