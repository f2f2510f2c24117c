"""Telling identical objects apart: how many there are, and which is which."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations

from roomspace.core.seeding import one_of
from roomspace.scenes.scene import SceneObject
from roomspace.tasks.answers.writing import stored_count
from roomspace.tasks.pictures.frame_view import going_by
from roomspace.tasks.pictures.multiview.additions import PLURALS
from roomspace.tasks.pictures.multiview.kind import MultiviewKind, Proposals
from roomspace.tasks.pictures.multiview.pool import FramePool
from roomspace.tasks.pictures.multiview.query import Annotation, Case, JudgedQuery, require
from roomspace.tasks.pictures.multiview.views import View
from roomspace.tasks.pictures.viewpoint import turn_between

_MOST_NUMBERED = 6
_LEAST_TURN = 50  # Degrees between two lines of sight to one object.


def _count(case: Case) -> JudgedQuery:
    category, present = case.objects[0].category, case.views[0].scene.objects
    alike = [thing for thing in present if thing.category in going_by(category)]
    require(alike == list(case.objects), "it does not list all that could be counted")
    require(len({(t.asset_id, t.size_y) for t in alike}) == 1, "they are not all alike")
    for thing in alike:
        pictures = (index for index, view in enumerate(case.views) if thing.id in view.shown)
        case.rely_on_any(pictures, f"no picture shows enough of the {thing.name}")
    text = (
        f"How many {PLURALS[category]} are there in the room? They all look the same, and each is "
        "in plain view in at least one picture. Count each once, however often it shows."
    )
    return JudgedQuery(text, stored_count(len(alike)))


def _propose_count(pool: FramePool) -> Proposals:
    if len(pool.look_alikes) >= 2:
        for frame in pool.shuffled(pool.frames)[: 1 if pool.size == len(pool.views) else None]:
            if frames := pool.linked([frame]):
                yield [pool.query(frames, pool.look_alikes)]


def some_to_number(
    pool: FramePool, frame: int, things: Iterable[SceneObject], most: int
) -> list[SceneObject]:
    """In random order. Their labels leave no doubt about which is which."""
    kept: list[SceneObject] = []
    for thing in pool.shuffled(things):
        if len(kept) < most and pool.views[frame].can_label([*kept, thing]):
            kept.append(thing)
    return pool.shuffled(kept)


def numbered_in(pool: FramePool, frame: int, things: Sequence[SceneObject]) -> list[Annotation]:
    """At random, since another picture may hint at which lies leftmost here."""
    in_order = enumerate(pool.shuffled(things), 1)
    return [Annotation(frame, str(number), thing) for number, thing in in_order]


def numbers_of(case: Case) -> dict[int, str]:
    """By id, the choice for each object that is numbered in the first picture."""
    case.rely_on(0)
    marks = (mark for mark in case.query.marks if mark.picture == 0)
    return {m.target.id: f"number {m.label}" for m in marks if isinstance(m.target, SceneObject)}


def _match(case: Case) -> JudgedQuery:
    (thing,), numbers = case.objects, numbers_of(case)
    (mark,) = (mark for mark in case.query.marks if mark.picture != 0)
    require(mark.target == thing and thing.id in numbers, "the marked object is not numbered")
    case.rely_on(mark.picture)
    text = (
        f"Object {mark.label} in picture {mark.picture + 1} also shows in picture 1. "
        "Which of the numbered objects there is it?"
    )
    return JudgedQuery(text, [numbers[thing.id]], list(numbers.values()))


def seen_twice(
    pool: FramePool, things: Sequence[SceneObject]
) -> Iterator[tuple[int, int, list[SceneObject]]]:
    """Pairs of frames, and those of the things that both show, from well different sides."""
    for first, second in pool.shuffled(permutations(pool.frames, 2)):
        a, b = pool.views[first], pool.views[second]
        both = a.shown & b.shown
        if found := [t for t in things if t.id in both and _turn_about(t, a, b) >= _LEAST_TURN]:
            yield first, second, found


def _turn_about(thing: SceneObject, *views: View) -> float:
    a, b = (math.atan2(v.viewpoint.x - thing.x, v.viewpoint.z - thing.z) for v in views)
    return abs(turn_between(math.degrees(a), math.degrees(b)))


def _propose_match(pool: FramePool) -> Proposals:
    """Each numbered object could as well have been the marked one."""
    others: dict[int, dict[SceneObject, list[int]]] = {}
    for first, second, things in seen_twice(pool, pool.look_alikes):
        for thing in things if pool.size > 2 or second in pool.links[first] else ():
            others.setdefault(first, {}).setdefault(thing, []).append(second)
    for first in sorted(others, key=lambda frame: -min(len(others[frame]), _MOST_NUMBERED - 2)):
        things = some_to_number(pool, first, others[first], _MOST_NUMBERED)
        second = one_of(others[first][things[0]], pool.rng)
        if len(things) >= 2 and (frames := pool.linked([first, second])):
            marks = [*numbered_in(pool, first, things), Annotation(second, "A", things[0])]
            yield [pool.query(frames, things[:1], marks, first=first)]


KINDS = (
    MultiviewKind("count", "count", _count, [_propose_count]),
    MultiviewKind("match", "choice", _match, [_propose_match]),
)
