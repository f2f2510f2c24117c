"""Which of two objects is closer, taller or higher."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations

from roomspace.scenes.scene import SceneObject
from roomspace.tasks.pictures.boxes import apart, top_of
from roomspace.tasks.pictures.multiview.kind import CENTRES, MultiviewKind, Proposals, either_way
from roomspace.tasks.pictures.multiview.kinds.sightings import (
    SightingSubject,
    everything_shown,
    marked_apart,
    named_pairs,
    thirds,
)
from roomspace.tasks.pictures.multiview.pool import FramePool
from roomspace.tasks.pictures.multiview.query import Annotation, Case, JudgedQuery, require
from roomspace.tasks.pictures.multiview.witness import unseen_places

_CLOSER_BY, _CLOSER_METRES = 1.2, 0.35
_TALLER_BY = 1.15
_HIGHER_METRES = 0.15


def _closer(thing: SceneObject, first: SceneObject, second: SceneObject) -> SceneObject | None:
    near, far = sorted((first, second), key=lambda other: apart(thing, other))
    short, long = apart(thing, near), apart(thing, far)
    return near if long >= max(short * _CLOSER_BY, short + _CLOSER_METRES) else None


def _closest(case: Case) -> JudgedQuery:
    thing, *pair = case.objects
    names, closer = [case.name(one) for one in pair], _closer(thing, *pair)
    require(closer, "the two are about as far away")
    text = f"Which is closer to {case.refer_to(thing)}: the {names[0]} or the {names[1]}?"
    return JudgedQuery(text, [names[closer is pair[1]]], names, [CENTRES])


def _taller(case: Case) -> JudgedQuery:
    first, second = case.objects
    names = [
        case.name(thing, [index for index, view in enumerate(case.views) if view.has_whole(thing)])
        for thing in case.objects
    ]
    heights = first.size_y, second.size_y
    require(max(heights) >= _TALLER_BY * min(heights), "the two are about as tall")
    text = f"Which is taller, from the floor to its top: the {names[0]} or the {names[1]}?"
    require(first.placement == second.placement == "floor", "one does not stand on the floor")
    return JudgedQuery(text, [names[heights[1] > heights[0]]], names)


def _higher(case: Case) -> JudgedQuery:
    first, second = case.objects
    require(abs(top_of(first) - top_of(second)) >= _HIGHER_METRES, "their tops are about level")
    labels = {mark.target: f"object {mark.label}" for mark in case.query.marks}
    one, other = (case.refer_to(thing, whole=True) for thing in case.objects)
    text = f"Whose top is higher above the floor: {one} or {other}?"
    return JudgedQuery(
        text, [labels[max(first, second, key=top_of)]], [labels[first], labels[second]]
    )


# Proposers keep the two close. Given a wide difference, either one alone would give it away.


def _propose_closest(pool: FramePool, second_is_closer: bool) -> Proposals:
    least, most = (1.0, 1.6) if pool.level.across else (1.5, 2.5)

    def subjects(
        a: SceneObject, b: SceneObject, frames: Sequence[int]
    ) -> Iterator[SightingSubject]:
        near, far = (b, a) if second_is_closer else (a, b)
        for thing, marks in thirds(pool, frames, a, b):
            short = apart(thing, near)
            if least * short <= apart(thing, far) <= most * short and _closer(thing, a, b):
                yield SightingSubject([thing, *pool.shuffled([a, b])], marks)

    def witnesses(
        subject: SightingSubject, b: SceneObject, frames: Sequence[int]
    ) -> Iterator[SceneObject]:
        thing, a = (other for other in subject.objects if other is not b)
        for moved in unseen_places(pool, b, frames):
            if _closer(thing, a, moved) is a:
                yield moved

    # Unseen floor is seldom near to what is seen, so a witness moves the closer one away.
    return named_pairs(pool, subjects, witnesses if second_is_closer else None)


def _propose_taller(pool: FramePool) -> Proposals:
    """Only props, whose nouns say nothing of their heights."""
    least, most = (_TALLER_BY, 1.3) if pool.level.across else (1.3, 2.0)

    def subjects(
        a: SceneObject, b: SceneObject, frames: Sequence[int]
    ) -> Iterator[SightingSubject]:
        ratio = max(a.size_y / b.size_y, b.size_y / a.size_y)
        if least <= ratio <= most and a in pool.props and b in pool.props:
            yield SightingSubject(pool.shuffled([a, b]))

    def witnesses(
        subject: SightingSubject, b: SceneObject, frames: Sequence[int]
    ) -> Iterator[SceneObject]:
        (a,) = (other for other in subject.objects if other is not b)
        height = round(a.size_y * (_TALLER_BY + 0.01) ** (1 if b.size_y < a.size_y else -1), 3)
        yield replace(b, y=height / 2, size_y=height)

    return named_pairs(pool, subjects, witnesses)


def _propose_higher(pool: FramePool) -> Proposals:
    least, most = (_HIGHER_METRES, 0.3) if pool.level.across else (0.3, 1.0)
    for a, b in pool.shuffled(permutations(everything_shown(pool), 2)):
        if not least <= abs(top_of(a) - top_of(b)) <= most or a.placement == b.placement == "floor":
            continue
        if pool.level.across:
            yield from marked_apart(pool, a, b, never_together=True)
            continue
        for frame, view in enumerate(pool.views):
            if {a.id, b.id} <= view.shown and (frames := pool.linked([frame])):
                marks = [Annotation(frame, "A", a), Annotation(frame, "B", b)]
                yield [pool.query(frames, [a, b], marks)]


KINDS = (
    MultiviewKind("closest", "choice", _closest, either_way(_propose_closest)),
    MultiviewKind("taller", "choice", _taller, [_propose_taller]),
    MultiviewKind("higher", "choice", _higher, [_propose_higher]),
)
