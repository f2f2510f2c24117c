"""How far apart two objects are, and whether a third would fit between them."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

import numpy as np
import shapely

from roomspace.scenes.footprints import footprint, to_room
from roomspace.scenes.scene import SceneObject
from roomspace.tasks.answers.writing import NO, YES, stored_numbers
from roomspace.tasks.pictures.boxes import apart
from roomspace.tasks.pictures.multiview.kind import CENTRES, MultiviewKind, Proposals, either_way
from roomspace.tasks.pictures.multiview.kinds.sightings import (
    everything_shown,
    frames_by_id,
    marked_apart,
)
from roomspace.tasks.pictures.multiview.pool import FramePool
from roomspace.tasks.pictures.multiview.query import Annotation, Case, JudgedQuery, require
from roomspace.tasks.pictures.recognition import IRREGULAR

_SHORTEST, _LONGEST = 0.8, 4.0  # Metres. Nearly every room has pairs at all lengths between.
_FIT_BY, _FIT_METRES, _SMALL = 1.15, 0.1, 0.5
_MOST_ENDS = 16
_ROUND = [(math.sin(angle), math.cos(angle)) for angle in np.linspace(0, math.tau, 13)]


def _distance(case: Case) -> JudgedQuery:
    a, b = case.objects
    text = f"How far is it from {case.refer_to(a)} to {case.refer_to(b)}, centre to centre?"
    return JudgedQuery(text, stored_numbers(apart(a, b)), conventions=[CENTRES])


def _propose_distance(pool: FramePool) -> Proposals:
    """The answer is drawn before the question, so that it depends little on room or object."""
    wanted = math.exp(pool.rng.uniform(math.log(_SHORTEST), math.log(_LONGEST)))

    def miss(pair: tuple[SceneObject, ...]) -> float:
        return abs(apart(pair[0], pair[1]) - wanted)

    if pool.level.across:
        for a, b in sorted(combinations(pool.shuffled(everything_shown(pool)), 2), key=miss):
            yield from marked_apart(pool, a, b)
        return
    pairs = {pair: f for f in pool.frames for pair in combinations(pool.named(f), 2)}
    for pair in sorted(pairs, key=miss):
        if frames := pool.linked([pairs[pair]]):
            yield [pool.query(frames, pool.shuffled(pair))]


def _core(thing: SceneObject) -> shapely.Polygon:
    """The floor that it surely covers: it may be round, and a small thing may be mostly spout."""
    share = 0.5 if _is_plain(thing) else 0.25
    return shapely.Polygon(
        [to_room(thing, x * share * thing.size_x, z * share * thing.size_z) for x, z in _ROUND]
    )


def _is_plain(thing: SceneObject) -> bool:
    return _length(thing) > _SMALL and thing.category not in IRREGULAR


def _length(thing: SceneObject) -> float:
    return max(thing.size_x, thing.size_z)


def _is_clearly_less(short: float, long: float) -> bool:
    return long >= max(short * _FIT_BY, short + _FIT_METRES)


def _fit(case: Case) -> JudgedQuery:
    a, b, thing = case.objects
    fits = _is_clearly_less(_length(thing), footprint(a).distance(footprint(b)))
    clear = fits or _is_clearly_less(_core(a).distance(_core(b)), _length(thing))
    require(clear, "the gap is about as wide as the object is long")
    text = (
        f"Would {case.refer_to(thing, whole=True)} fit lengthways into the gap between "
        f"{case.refer_to(a)} and {case.refer_to(b)}?"
    )
    rule = (
        "The gap between two objects is the shortest distance between them on the floor plan, "
        "whatever else stands there. An object fits lengthways if the gap is wider than the "
        "longer side of its footprint."
    )
    return JudgedQuery(text, [YES if fits else NO], [YES, NO], [rule])


def _gaps(pool: FramePool) -> list[tuple[int, SceneObject, SceneObject, float, float]]:
    """A frame, a pair that it shows, and the least and the most that their gap could be."""
    standing = [thing for thing in everything_shown(pool) if thing.placement == "floor"]
    things = pool.shuffled(standing)[:_MOST_ENDS]
    outer, inner = (np.array([shape(thing) for thing in things]) for shape in (footprint, _core))
    index_of = {thing.id: index for index, thing in enumerate(things)}
    pairs = [
        (frame, a, b)
        for frame in pool.frames
        for a, b in combinations((index_of[t.id] for t in pool.shown(frame) if t.id in index_of), 2)
    ]
    _, a, b = np.array(pairs, int).reshape(-1, 3).T
    bounds = (shapely.distance(shapes[a], shapes[b]).tolist() for shapes in (outer, inner))
    return [
        (f, things[a], things[b], *ends) for (f, a, b), *ends in zip(pairs, *bounds, strict=True)
    ]


def _clear_gaps(
    pool: FramePool, own: int, thing: SceneObject
) -> Iterator[tuple[int, SceneObject, SceneObject, bool]]:
    """A frame, a pair that it shows in either order, and whether the thing fits between them."""
    across = pool.level.across
    least, most = (1.2, 2.0) if across else (1.4, 2.2)
    for frame, a, b, narrowest, widest in pool.derived(_gaps):
        is_apart = thing.id not in pool.views[frame].showing
        is_usable = is_apart if across else own == frame and thing not in (a, b)
        if is_usable and narrowest >= _FIT_METRES:
            ratio = max(narrowest / _length(thing), _length(thing) / widest)
            if least <= ratio <= most:
                yield from ((frame, *pair, narrowest > _length(thing)) for pair in ((a, b), (b, a)))


def _propose_fit(pool: FramePool, fits: bool) -> Proposals:
    """A gap alone would give the answer away, since most things are about as long. So its ends
    are marked in two pictures, and the first end has a partner for either answer."""
    across = pool.level.across
    things = [(f, t) for f in pool.frames for t in pool.shown(f) if _is_plain(t)]
    things = [(frame, thing) for frame, thing in things if pool.views[frame].has_whole(thing)]
    wanted = math.exp(pool.rng.uniform(math.log(_SMALL), math.log(2)))
    for own, thing in sorted(pool.shuffled(things), key=lambda p: abs(_length(p[1]) - wanted)):
        partners = defaultdict(list)
        for frame, a, b, answer in _clear_gaps(pool, own, thing):
            for other in pool.derived(frames_by_id)[b.id]:
                if (other != frame) == across:
                    partners[frame, a, answer].append((other, b))
        for frame, a, answer in pool.shuffled(partners):
            if answer == fits and (not across or (frame, a, not fits) in partners):
                for other, b in pool.shuffled(partners[frame, a, fits])[:3]:
                    if frames := pool.linked([frame, other, own]):
                        marks = map(Annotation, (frame, other, own), "ABC", (a, b, thing))
                        yield [pool.query(frames, [a, b, thing], list(marks))]
                        break


KINDS = (
    MultiviewKind("distance", "number", _distance, [_propose_distance], states_a_length=True),
    MultiviewKind("fit", "choice", _fit, either_way(_propose_fit)),
)
