"""What someone would see from a place where no camera stood."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np
import shapely
from numpy.typing import NDArray

from roomspace.scenes.footprints import floor_outline
from roomspace.scenes.scene import SceneObject
from roomspace.tasks.answers.writing import NO, YES
from roomspace.tasks.pictures.boxes import Floats, apart, top_of
from roomspace.tasks.pictures.multiview.kind import CENTRES, MultiviewKind, Proposals, either_way
from roomspace.tasks.pictures.multiview.kinds.sightings import SightingSubject, named_pairs, thirds
from roomspace.tasks.pictures.multiview.pool import FramePool
from roomspace.tasks.pictures.multiview.query import Annotation, Case, JudgedQuery, Unfair, require
from roomspace.tasks.pictures.multiview.spots import radius_of
from roomspace.tasks.pictures.multiview.witness import unseen_places

QUADRANTS = ("front-left", "front-right", "back-left", "back-right")
QUADRANT_RULE = (
    "Front and back are split by the line through your shoulders, and left and right by the line "
    "along which you face."
)

_MARGIN = 12  # Degrees from the edge of a quadrant.
_LEAST_APART = 0.8  # Metres. A bearing to anything nearer is too easily misjudged.
_MOST_PAIRS = 18
_EYE = 0.2  # Metres above the floor.
_SURE_HIT, _SURE_MISS = 0.5, 0.25  # A share of the inner radius; metres beyond the outer one.


def quadrant(bearing: float, margin: float = _MARGIN) -> str | None:
    """Of degrees clockwise from ahead; None near an edge."""
    turns, angle = divmod(bearing % 360, 90)
    return QUADRANTS[(1, 3, 2, 0)[int(turns) % 4]] if margin <= angle <= 90 - margin else None


def _seen_from(
    here: SceneObject, faced: SceneObject, thing: SceneObject, margin: float = _MARGIN
) -> str | None:
    if min(apart(here, faced), apart(here, thing)) < _LEAST_APART:
        return None
    ahead, towards = (math.atan2(t.x - here.x, t.z - here.z) for t in (faced, thing))
    return quadrant(math.degrees(towards - ahead), margin)


def _imagine(case: Case) -> JudgedQuery:
    here, faced, thing = case.objects
    if (answer := _seen_from(here, faced, thing)) is None:
        raise Unfair("the direction is too near the edge of a quadrant")
    text = (
        f"Imagine that you stand at the place of {case.refer_to(here)} and face "
        f"{case.refer_to(faced)}. In which direction is {case.refer_to(thing)}?"
    )
    return JudgedQuery(text, [answer], QUADRANTS, [CENTRES, QUADRANT_RULE])


def _propose_imagine(pool: FramePool, in_front: bool) -> Proposals:
    wanted, margin = "front" if in_front else "back", _MARGIN if pool.level.across else 22

    def subjects(
        a: SceneObject, b: SceneObject, frames: Sequence[int]
    ) -> Iterator[SightingSubject]:
        for here, marks in thirds(pool, frames, a, b):
            if (_seen_from(here, a, b, margin) or "").startswith(wanted):
                yield SightingSubject([here, *pool.shuffled([a, b])], marks)

    def witnesses(
        subject: SightingSubject, b: SceneObject, frames: Sequence[int]
    ) -> Iterator[SceneObject]:
        here, faced, thing = subject.objects
        for moved in unseen_places(pool, b, frames):
            other = _seen_from(here, *((moved, thing) if b is faced else (faced, moved)))
            if other not in (None, _seen_from(here, faced, thing)):
                yield moved

    return named_pairs(pool, subjects, witnesses if in_front else None)


def _passes(spots: Floats, screen: SceneObject, thing: SceneObject) -> Floats:
    """How near to the screen's centre the line from each spot to the thing comes."""
    ways, to_screen = (thing.x, thing.z) - spots, (screen.x, screen.z) - spots
    shares = (ways * to_screen).sum(axis=1) / np.maximum((ways**2).sum(axis=1), 1e-9)
    misses: Floats = np.hypot(*(to_screen - shares.clip(0, 1)[:, None] * ways).T)
    return misses


def _is_sure(misses: Floats, screen: SceneObject, hides: bool) -> NDArray[np.bool_]:
    if hides:
        return misses <= _SURE_HIT * min(screen.size_x, screen.size_z) / 2
    return misses >= radius_of(screen) + _SURE_MISS


def _could_hide(screen: SceneObject, thing: SceneObject) -> bool:
    """Whether the line of sight is at the screen's height all along, so that the plan decides."""
    return screen.placement == thing.placement == "floor" and (
        screen.y - screen.size_y / 2 + 0.05 < min(_EYE, thing.y)
        and max(_EYE, thing.y) < top_of(screen) - 0.1
    )


def _hidden(case: Case) -> JudgedQuery:
    screen, thing = case.objects
    ((picture, label, spot),) = (
        (m.picture, m.label, m.target) for m in case.query.marks if isinstance(m.target, tuple)
    )
    case.rely_on(picture)
    require(_could_hide(screen, thing), "the line of sight may pass over or under it")
    sight = shapely.LineString([spot, (thing.x, thing.z)])
    require(floor_outline(case.views[0].scene).covers(sight), "a wall is in the way")
    misses = _passes(np.array([spot]), screen, thing)
    hides = bool(_is_sure(misses, screen, True)[0])
    require(hides or _is_sure(misses, screen, False)[0], "the line of sight passes too near")
    text = (
        f"A small robot stands on the cross {label} in picture {picture + 1}, with its eye "
        f"{_EYE} m above the floor. "
        f"Would {case.refer_to(screen)} hide the centre of "
        f"{case.refer_to(thing)} from the robot?"
    )
    rule = "Treat each of the two objects as a solid upright box, and ignore all others."
    return JudgedQuery(text, [YES if hides else NO], [YES, NO], [rule])


def _propose_hidden(pool: FramePool, hides: bool) -> Proposals:
    pairs = (pair for frame in pool.shuffled(pool.frames) for pair in _pairs_in(pool, frame))
    for frame, screen, thing in islice(pairs, _MOST_PAIRS):
        others = [other for other in pool.frames if other != frame]
        for other in pool.shuffled(others)[:3] if pool.level.across else [frame]:
            spots = pool.bare_floor(other)
            misses = _passes(spots, screen, thing)
            # Whatever the answer, the spot lies beyond the screen and nearly in line with it.
            ways = np.hypot(*(spots - (thing.x, thing.z)).T)
            near = (ways > apart(screen, thing) + radius_of(screen) + _SURE_MISS) & (
                misses < radius_of(screen) + 2 * _SURE_MISS
            )
            sure = {way: near & _is_sure(misses, screen, way) for way in (True, False)}
            if all(map(np.any, sure.values())) and (frames := pool.linked([frame, other])):
                x, z = spots[sure[hides]][0].tolist()
                marks = [Annotation(frame, "A", screen), Annotation(frame, "B", thing)]
                yield [
                    pool.query(frames, [screen, thing], [*marks, Annotation(other, "X", (x, z))])
                ]


def _pairs_in(pool: FramePool, frame: int) -> list[tuple[int, SceneObject, SceneObject]]:
    """Screens that stand free, so that there is floor on their far side."""
    things = pool.shown(frame)
    return pool.shuffled(
        (frame, screen, thing)
        for screen in things
        if screen.id > len(pool.sample.scene.objects)
        for thing in things
        if apart(screen, thing) >= _LEAST_APART and _could_hide(screen, thing)
    )[: _MOST_PAIRS // 3]


KINDS = (
    MultiviewKind("imagine", "choice", _imagine, either_way(_propose_imagine)),
    MultiviewKind("hidden", "choice", _hidden, either_way(_propose_hidden)),
)
