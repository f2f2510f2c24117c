"""Pointing, in the first picture, at an object or at a spot of the floor."""

import math
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from roomspace.core.seeding import one_of
from roomspace.scenes.scene import Point, SceneObject
from roomspace.tasks.answers.regions import innermost_point
from roomspace.tasks.answers.writing import stored_numbers
from roomspace.tasks.pictures.boxes import apart, projected
from roomspace.tasks.pictures.multiview.kind import CENTRES, MultiviewKind, Proposals
from roomspace.tasks.pictures.multiview.kinds.look_alikes import seen_twice
from roomspace.tasks.pictures.multiview.kinds.sightings import everything_shown
from roomspace.tasks.pictures.multiview.pool import FramePool
from roomspace.tasks.pictures.multiview.query import Annotation, Case, JudgedQuery, Unfair, require
from roomspace.tasks.pictures.multiview.views import View

Region = NDArray[np.bool_]

_RADIUS = 0.3  # Metres from the spot, within which a point is right.
_LEAST_SPAN = 1.5  # Metres between the two objects.
_LEAST_FLOOR = 0.004  # Of the picture's pixels.
_RIM = _RADIUS * np.array([(math.sin(a), math.cos(a)) for a in np.arange(12) * math.tau / 12])


def _solution(text: str, region: Region, conventions: tuple[str, ...] = ()) -> JudgedQuery:
    if (point := innermost_point(region)) is None:
        raise Unfair("there is too little to point at")
    return JudgedQuery(text, stored_numbers(*point), conventions=conventions, region=region)


def _point(case: Case) -> JudgedQuery:
    (thing,), view = case.objects, case.views[0]
    case.rely_on(0)
    require(thing.id in view.shown, "the first picture shows too little of the object")
    if not case.query.marks:
        text = f"Point at the {case.name(thing, within=[0])} in picture 1."
    else:
        require(case.query.marks[0].picture != 0, "the object is marked where it is to be found")
        text = f"Look at {case.refer_to(thing)}. Point at that very object in picture 1."
    return _solution(text, _within_outline(view, thing))


def _within_outline(view: View, thing: SceneObject) -> Region:
    """Its pixels, what stands on it, and the gaps between its legs or leaves."""
    _, left, right, top, bottom = view.patches[thing.id]
    window = view.mask[top:bottom, left:right]
    own = window == thing.id
    between = (
        np.maximum.accumulate(own, axis=1) & np.maximum.accumulate(own[:, ::-1], axis=1)[:, ::-1]
    )
    carried = [other.id for other in view.things.values() if other.parent == thing.id]
    region = np.zeros(view.mask.shape, bool)
    region[top:bottom, left:right] = between & np.isin(window, [0, thing.id, *carried])
    return region


def _propose_point(pool: FramePool) -> Proposals:
    if not pool.level.across:
        for first, thing in pool.shuffled((f, t) for f in pool.frames for t in pool.named(f)):
            if frames := pool.linked([first]):
                yield [pool.query(frames, [thing], first=first)]
        return
    alike = {thing.id for thing in pool.look_alikes}
    for first, second, things in seen_twice(pool, pool.look_alikes or everything_shown(pool)):
        # A look-alike that has no others beside it could be picked out by its looks.
        if len(alike & pool.views[first].shown) >= min(len(alike), 3) and (
            frames := pool.linked([first, second])
        ):
            thing = one_of(things, pool.rng)
            yield [pool.query(frames, [thing], [Annotation(second, "A", thing)], first=first)]


def _halfway(a: SceneObject, b: SceneObject) -> Point:
    return (a.x + b.x) / 2, (a.z + b.z) / 2


def _point_floor(case: Case) -> JudgedQuery:
    (a, b), view = case.objects, case.views[0]
    case.rely_on(0)
    spot = np.array([_halfway(a, b)])
    require(apart(a, b) >= _LEAST_SPAN, "the two objects are too close together")
    require(view.shows_bare_floor(spot)[0], "the first picture has no bare floor at the spot")
    require(view.is_before_walls(spot + _RIM).all(), "a wall is too near the spot")
    region = _floor_around(view, spot[0])
    require(region.mean() >= _LEAST_FLOOR, "there is too little to point at")
    text = (
        f"In picture 1, point at the bare floor halfway between {case.refer_to(a)} and "
        f"{case.refer_to(b)}. Any floor within {_RADIUS} m of that spot counts."
    )
    return _solution(text, region, (CENTRES,))


def _floor_around(view: View, spot: NDArray[np.float64]) -> Region:
    rim = projected(view.camera, np.insert(spot + 1.1 * _RIM, 1, 0, axis=1))
    require(np.isfinite(rim).all(), "the spot is too near the camera")
    ends = np.array([rim.min(axis=0), rim.max(axis=0) + 1]).clip(0, view.mask.shape[::-1])
    (left, top), (right, bottom) = ends.astype(int).tolist()
    # For the floor alone, the camera's matrix has an inverse.
    to_floor = np.linalg.inv(view.camera.matrix[:, [0, 2, 3]])
    rows, columns = np.arange(top, bottom)[:, None] + 0.5, np.arange(left, right) + 0.5
    x, z, scale = (a * columns + b * rows + c for a, b, c in to_floor)
    near = (x - spot[0] * scale) ** 2 + (z - spot[1] * scale) ** 2 <= (_RADIUS * scale) ** 2
    region = np.zeros(view.mask.shape, bool)
    region[top:bottom, left:right] = near & (view.mask[top:bottom, left:right] == 0)
    return region


def _propose_floor(pool: FramePool) -> Proposals:
    across = pool.level.across
    for first in pool.shuffled(pool.frames):
        others = pool.shuffled(frame for frame in pool.frames if frame != first)
        places = (
            {t: f for f in others for t in pool.shown(f)}
            if across
            else dict.fromkeys(pool.named(first), first)
        )
        things = pool.shuffled(thing for thing in places if thing.placement == "floor")[:12]
        pairs = [
            (a, b)
            for a, b in combinations(things, 2)
            if apart(a, b) >= _LEAST_SPAN and (places[a] != places[b] or not across)
        ]
        spots = np.array([_halfway(*pair) for pair in pairs]).reshape(-1, 2)
        for index in pool.shuffled(np.flatnonzero(pool.views[first].shows_bare_floor(spots)))[:3]:
            a, b = pairs[index]
            if frames := pool.linked([first, places[a], places[b]]):
                marks = [Annotation(places[a], "A", a), Annotation(places[b], "B", b)] * across
                yield [pool.query(frames, [a, b], marks, first=first)]


KINDS = (
    MultiviewKind("point", "point", _point, [_propose_point]),
    MultiviewKind("point_floor", "point", _point_floor, [_propose_floor]),
)
