"""What was moved before the last picture, and where to."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, permutations
from typing import NamedTuple

import numpy as np

from roomspace.scenes.scene import SceneObject
from roomspace.tasks.answers.writing import stored_numbers
from roomspace.tasks.pictures.boxes import apart
from roomspace.tasks.pictures.multiview.kind import CENTRES, MultiviewKind, Proposals
from roomspace.tasks.pictures.multiview.kinds.look_alikes import (
    numbered_in,
    numbers_of,
    some_to_number,
)
from roomspace.tasks.pictures.multiview.kinds.positions import FROM_THE_FIRST, position
from roomspace.tasks.pictures.multiview.pool import FramePool
from roomspace.tasks.pictures.multiview.query import Case, JudgedQuery, Query, require
from roomspace.tasks.pictures.multiview.spots import radius_of
from roomspace.tasks.pictures.multiview.views import View

_SHORTEST, _LONGEST = 0.7, 2.0  # Metres.
_MOST_NUMBERED = 4
_MOST_DRAWN = 3


class _Visit(NamedTuple):
    before: int
    frames: list[int]
    """Those of the first visit, `before` among them."""
    after: View
    things: list[SceneObject]
    """Each was as likely to be moved, and the first was."""


def _the_move(case: Case) -> tuple[SceneObject, SceneObject]:
    before, after = (set(case.views[index].scene.objects) for index in (0, -1))
    require(len(before - after) == len(after - before) == 1, "not exactly one object has changed")
    (old,), (new,) = before - after, after - before
    require(new == replace(old, x=new.x, z=new.z), "the object has changed in more than its place")
    require([old] == list(case.objects), "it names another object than the one that moved")
    require(apart(old, new) >= _SHORTEST, "the object has moved too little")
    is_plain = case.views[-1].has_whole(new) and case.views[-1].has_foot_clear(new)
    require(is_plain, "the last picture shows too little of what moved")
    case.rely_on(case.last)
    return old, new


def _moved(case: Case) -> JudgedQuery:
    (old, _), numbers = _the_move(case), numbers_of(case)
    require(old.id in numbers, "the object that moved is not numbered")
    require(numbers.keys() <= case.views[-1].shown, "a numbered object cannot be seen afterwards")
    text = "Which of the objects that are numbered in picture 1 was moved?"
    return JudgedQuery(text, [numbers[old.id]], list(numbers.values()))


def _moved_to(case: Case) -> JudgedQuery:
    _, new = _the_move(case)
    place = np.array([(new.x, new.z)])
    empty = (i for i, view in enumerate(case.views[:-1]) if view.shows_bare_floor(place)[0])
    case.rely_on_any(empty, "no earlier picture shows its new place empty")
    text = "Where does the moved object stand afterwards, measured from the camera of picture 1?"
    answer = stored_numbers(*position(case, new.x, new.z))
    return JudgedQuery(text, answer, conventions=[CENTRES, FROM_THE_FIRST])


def _visits(pool: FramePool) -> Iterator[_Visit]:
    """The last picture has a camera of the pool that the first visit does without."""
    group = pool.look_alikes if len(pool.look_alikes) >= 4 else pool.added
    common = {
        (a, b): [t for t in group if t.id in pool.views[a].shown and t.id in pool.views[b].shown]
        for a, b in pool.shuffled(permutations(pool.frames, 2))
        if b in pool.links[a]
    }
    for before, later in sorted(common, key=lambda pair: -min(len(common[pair]), 3)):
        things = some_to_number(pool, before, common[before, later], _MOST_NUMBERED)
        if len(things) < 2 or not (frames := pool.linked([before], [later], (pool.size - 1,) * 2)):
            continue
        thing = things[0]
        points = pool.spots.with_room_for(thing)
        steps = np.hypot(*(points - (thing.x, thing.z)).T)
        points = points[(steps > _SHORTEST) & (steps < _LONGEST)]
        points = points[pool.views[later].shows_bare_floor(points, radius_of(thing))]
        points = points[pool.views[before].shows_bare_floor(points)]
        for x, z in points[:1].tolist():
            changes = [replace(t, x=x, z=z) if t is thing else t for t in pool.added]
            after = View(pool.sample.frame(pool.views[later].camera, changes=changes))
            yield _Visit(before, frames, after, things)


def _then(query: Query, after: View) -> list[Query]:
    return [replace(query, views=[*query.views, after])]


def _propose_moved(pool: FramePool) -> Proposals:
    for before, frames, after, things in islice(_visits(pool), _MOST_DRAWN):
        marks = numbered_in(pool, before, things)
        yield _then(pool.query(frames, things[:1], marks, first=before), after)


def _propose_moved_to(pool: FramePool) -> Proposals:
    for _, frames, after, things in islice(_visits(pool), _MOST_DRAWN):
        yield _then(pool.query(frames, things[:1]), after)


KINDS = (
    MultiviewKind("moved", "choice", _moved, [_propose_moved], two_visits=True),
    MultiviewKind(
        "moved_to",
        "position",
        _moved_to,
        [_propose_moved_to],
        states_a_length=True,
        two_visits=True,
    ),
)
