"""Ways to find the objects of a question in a pool's frames, which several kinds share."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, permutations, product
from typing import NamedTuple

from roomspace.scenes.scene import SceneObject
from roomspace.tasks.pictures.multiview.kind import Proposals
from roomspace.tasks.pictures.multiview.pool import FramePool
from roomspace.tasks.pictures.multiview.query import Annotation, Query
from roomspace.tasks.pictures.multiview.setting import is_exact
from roomspace.tasks.pictures.multiview.witness import can_move, frames_within_reach

_FEW_FRAMES = 3, 5  # More would leave no part of the room unseen.
_MOST_PAIRS, _MOST_SUBJECTS = 60, 25


class SightingSubject(NamedTuple):
    """What a question is about, before its frames are chosen."""

    objects: Sequence[SceneObject]
    marks: Sequence[Annotation] = ()


Subjects = Callable[[SceneObject, SceneObject, Sequence[int]], Iterator[SightingSubject]]
"""Takes two named objects, and the frames in which anything else must be found."""
Witnesses = Callable[[SightingSubject, SceneObject, Sequence[int]], Iterator[SceneObject]]
"""Takes an object that some frames miss, and changes it so that the answer is another."""


def marked_apart(
    pool: FramePool, a: SceneObject, b: SceneObject, *, never_together: bool = False
) -> Proposals:
    """The two marked A and B, each in a frame that has nothing of the other."""
    own = [
        [f for f in pool.derived(frames_by_id)[one.id] if other.id not in pool.views[f].showing]
        for one, other in ((a, b), (b, a))
    ]
    for pair in pool.shuffled(product(*own))[:3] if all(own) else ():
        limits = (pool.showing(a) & pool.showing(b), _FEW_FRAMES) if never_together else ((), None)
        if frames := pool.linked(pair, *limits):
            marks = [Annotation(pair[0], "A", a), Annotation(pair[1], "B", b)]
            yield [pool.query(frames, [a, b], marks)]
            return


def frames_by_id(pool: FramePool) -> dict[int, list[int]]:
    found = defaultdict(list)
    for frame in pool.frames:
        for thing in pool.shown(frame):
            found[thing.id].append(frame)
    return found


def everything_shown(pool: FramePool) -> list[SceneObject]:
    return list({thing.id: thing for f in pool.frames for thing in pool.shown(f)}.values())


def thirds(
    pool: FramePool, frames: Sequence[int], *others: SceneObject
) -> Iterator[tuple[SceneObject, list[Annotation]]]:
    """Each further object in those frames, with its mark where the level goes by marks."""
    across, taken = pool.level.across, {other.id for other in others}
    for frame in frames:
        for thing in pool.derived(_candidates, frame):
            if thing.id not in taken:
                yield thing, [Annotation(frame, "A", thing)] * across


def named_pairs(pool: FramePool, subjects: Subjects, witnesses: Witnesses | None) -> Proposals:
    """Questions that name two objects. Where the level asks for it, they never share a frame."""
    if not pool.level.across:
        for frame in pool.shuffled(pool.frames):
            for a, b in pool.shuffled(permutations(pool.named(frame), 2)):
                if b in pool.props and (subject := next(subjects(a, b, [frame]), None)):
                    yield [pool.query(pool.linked([frame]) or [frame], *subject)]
        return
    found = (
        (subject, a, b)
        for a, b in pool.shuffled(pool.derived(_pairs_apart))[:_MOST_PAIRS]
        for subject in islice(subjects(a, b, _without_second(pool, a, b)), 3)
    )
    for subject, a, b in islice(found, _MOST_SUBJECTS):
        if queries := _apart(pool, subject, a, b, witnesses):
            yield queries


def _candidates(pool: FramePool, frame: int) -> list[SceneObject]:
    return pool.shuffled(pool.shown(frame) if pool.level.across else pool.named(frame))


def _offers_cannot_tell(pool: FramePool) -> bool:
    return pool.level.cannot_tell and is_exact(pool.sample)


def _pairs_apart(pool: FramePool) -> list[tuple[SceneObject, SceneObject]]:
    """The second of each is the one that a twin's pictures could leave out."""
    named = list({t.id: t for frame in pool.frames for t in pool.named(frame)}.values())
    seconds = [thing for thing in named if can_move(thing, pool.scene)]
    if _offers_cannot_tell(pool):
        most = len(pool.views) - 2
        seconds = [b for b in seconds if len(pool.derived(frames_within_reach, b)) <= most]
    return [(a, b) for a in named for b in seconds if _alone(pool, a, b) and _alone(pool, b, a)]


def _alone(pool: FramePool, thing: SceneObject, other: SceneObject) -> list[int]:
    frames = pool.derived(frames_by_id).get(thing.id, ())
    views = ((frame, pool.views[frame]) for frame in frames)
    return [f for f, view in views if thing.id in view.recognised and other.id not in view.showing]


def _without_second(pool: FramePool, a: SceneObject, b: SceneObject) -> list[int]:
    """Those that have nothing of `a` either come first, since they give least away."""
    near = pool.derived(frames_within_reach, b) if _offers_cannot_tell(pool) else pool.showing(b)
    return sorted(pool.shuffled(sorted(set(pool.frames) - near)), key=pool.showing(a).__contains__)


def _apart(
    pool: FramePool,
    subject: SightingSubject,
    a: SceneObject,
    b: SceneObject,
    witnesses: Witnesses | None,
) -> list[Query]:
    """A query and, if a witness is wanted, its twin, with the frame that shows `b` swapped."""
    marked, exact = [mark.picture for mark in subject.marks], _offers_cannot_tell(pool)
    near = pool.derived(frames_within_reach, b) if exact else pool.showing(b)
    with_a = [frame for frame in _alone(pool, a, b) if frame not in near]
    for one, other in pool.shuffled(product(with_a, _alone(pool, b, a)))[:6]:
        if not (frames := pool.linked([*marked, one, other], near - {other}, _FEW_FRAMES)):
            continue
        query = replace(pool.query(frames, *subject), may_be_open=exact)
        if not exact or not witnesses:
            return [query]
        # That frame shows `a`, so that as many of the twin's frames show something that is named.
        for spare in pool.shuffled(sorted(pool.showing(a) - near - {*frames})):
            unseeing = [spare if frame == other else frame for frame in frames]
            if a.id in pool.views[spare].shown and (
                witness := next(witnesses(subject, b, unseeing), None)
            ):
                views = [pool.views[spare] if v is pool.views[other] else v for v in query.views]
                return [query, replace(query, views=views, witness=[witness])]
    return []
