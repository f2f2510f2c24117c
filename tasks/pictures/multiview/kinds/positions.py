"""Where things are, in metres from the first picture's camera."""

import math
from collections.abc import Iterable
from typing import TypeVar

from roomspace.core.seeding import one_of
from roomspace.scenes.scene import Point
from roomspace.tasks.answers.writing import stored_map, stored_numbers
from roomspace.tasks.pictures.multiview.kind import CENTRES, MultiviewKind, Proposals
from roomspace.tasks.pictures.multiview.pool import FramePool
from roomspace.tasks.pictures.multiview.query import Annotation, Case, JudgedQuery

T = TypeVar("T")

FROM_THE_FIRST = (
    "Measure on the floor plan from the spot below the camera of picture 1. Ahead is the way that "
    "this camera faces, with its tilt left out."
)
_LEAST_MAPPED, _MOST_MAPPED = 3, 6


def position(case: Case, x: float, z: float) -> Point:
    case.rely_on(0)
    return case.views[0].viewpoint.locate(x, z)


def _locate(case: Case) -> JudgedQuery:
    (thing,) = case.objects
    text = f"Where is {case.refer_to(thing)}, measured from the camera of picture 1?"
    answer = stored_numbers(*position(case, thing.x, thing.z))
    return JudgedQuery(text, answer, conventions=[CENTRES, FROM_THE_FIRST])


def _map(case: Case) -> JudgedQuery:
    places = {case.name(thing): position(case, thing.x, thing.z) for thing in case.objects}
    text = f"Where is each of these, measured from the camera of picture 1: {', '.join(places)}?"
    return JudgedQuery(text, stored_map(places), conventions=[CENTRES, FROM_THE_FIRST])


def _locate_camera(case: Case) -> JudgedQuery:
    case.rely_on(case.last)
    text = f"Where is the camera of picture {case.last + 1}, measured from that of picture 1?"
    answer = stored_numbers(*position(case, *case.views[-1].viewpoint.place))
    return JudgedQuery(text, answer, conventions=[FROM_THE_FIRST])


def _near_a_random_position(pool: FramePool, candidates: Iterable[tuple[Point, T]]) -> list[T]:
    """The answer is drawn before the question, so that it depends little on room or object."""
    bearing, distance = pool.rng.uniform(-2, 2), pool.rng.uniform(1, 4)
    wanted = distance * math.sin(bearing), distance * math.cos(bearing)
    return [found for _, found in sorted(candidates, key=lambda pair: math.dist(pair[0], wanted))]


def _propose_locate(pool: FramePool) -> Proposals:
    across = pool.level.across
    by_mark = across and pool.rng.random() < 0.5
    sightings = [(f, t) for f in pool.frames for t in (pool.shown if by_mark else pool.named)(f)]
    sightings = pool.shuffled(sightings)
    candidates = (
        (view.viewpoint.locate(thing.x, thing.z), (first, frame, thing))
        for first, view in enumerate(pool.views)
        for frame, thing in sightings
        if (thing.id not in view.showing if across else frame == first)
    )
    for first, frame, thing in _near_a_random_position(pool, candidates):
        if frames := pool.linked([first, frame]):
            marks = [Annotation(frame, "A", thing)] * by_mark
            yield [pool.query(frames, [thing], marks, first=first)]


def _propose_map(pool: FramePool) -> Proposals:
    for first in pool.shuffled(pool.frames):
        frames = pool.linked([first]) or []
        named = {thing.id: thing for frame in frames for thing in pool.named(frame)}
        # What the first picture shows could be placed from that picture alone.
        left_out = pool.views[first].showing if pool.level.across else ()
        things = pool.shuffled(thing for number, thing in named.items() if number not in left_out)
        if len(things) >= _LEAST_MAPPED:
            count = one_of(range(_LEAST_MAPPED, _MOST_MAPPED + 1), pool.rng)
            yield [pool.query(frames, things[:count], first=first)]


def _propose_camera(pool: FramePool) -> Proposals:
    candidates = (
        (pool.views[first].viewpoint.locate(*pool.views[last].viewpoint.place), (first, last))
        for first in pool.frames
        for last in pool.frames
        if first != last
    )
    for first, last in _near_a_random_position(pool, candidates):
        if frames := pool.linked([first, last]):
            yield [pool.query(frames, first=first, last=last)]


KINDS = (
    MultiviewKind("locate", "position", _locate, [_propose_locate], states_a_length=True),
    MultiviewKind("map", "map", _map, [_propose_map], states_a_length=True),
    MultiviewKind(
        "locate_camera", "position", _locate_camera, [_propose_camera], states_a_length=True
    ),
)
