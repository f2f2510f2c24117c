"""Left, right and nearer, in a picture from the side."""

import math
from collections.abc import Iterator
from functools import cache, lru_cache, partial
from itertools import combinations, permutations
from random import Random

import shapely

from roomspace.scenes.footprints import corners
from roomspace.scenes.scene import SceneObject
from roomspace.tasks.pictures.viewpoint import Viewpoint
from roomspace.tasks.pictures.visibility import VisibleScene, is_bent
from roomspace.tasks.pictures.visual.choosing import reordered, unrelated_pairs, with_centres
from roomspace.tasks.pictures.visual.guesser import CuedQuestion, Cues, present
from roomspace.tasks.pictures.visual.kind import AnswerKey, Candidate

SIDES = ("left", "right")

_SIDE_MARGIN = 0.5
_DEPTH_MARGIN = 0.9
_EDGE_MARGIN = 0.5
_MAX_HIDDEN = 0.3  # Of the height of a box in the picture, at its foot.


def side_of(visible: VisibleScene, a: SceneObject, b: SceneObject) -> str | None:
    """Only where they share no column of pixels, and lie well apart across the line of sight."""
    first, second = visible.patches[a.id], visible.patches[b.id]
    ours, theirs = (visible.viewpoint.aligned(thing.x, thing.z)[0] for thing in (a, b))
    if first.right < second.left and ours <= theirs - _SIDE_MARGIN:
        return "left"
    if second.right < first.left and theirs <= ours - _SIDE_MARGIN:
        return "right"
    return None


def left_right(visible: VisibleScene, a: str, b: str) -> AnswerKey | None:
    things = visible.named[a], visible.named[b]
    side = side_of(visible, *things)
    return AnswerKey(side, SIDES, things) if side else None


def left_right_candidates(visible: VisibleScene, rng: Random) -> Iterator[Candidate]:
    return map(Candidate, unrelated_pairs(visible, rng, visible.named))


def which_side(visible: VisibleScene, side: str, anchor: str, a: str, b: str) -> AnswerKey | None:
    things = [visible.named[word] for word in (anchor, a, b)]
    by_side = {side_of(visible, visible.named[word], things[0]): word for word in (a, b)}
    return AnswerKey(by_side[side], (a, b), things) if by_side.keys() == set(SIDES) else None


def which_side_candidates(visible: VisibleScene, rng: Random) -> Iterator[Candidate]:
    for pair in unrelated_pairs(visible, rng, visible.named):
        for anchor in reordered(rng, visible.named):
            if which_side(visible, "left", anchor, *pair):
                yield Candidate((rng.choice(SIDES), anchor, *pair))
                break


def which_side_fallbacks(visible: VisibleScene, rng: Random) -> Iterator[Candidate]:
    for words in reordered(rng, permutations(visible.named, 3)):
        yield Candidate((rng.choice(SIDES), *words))


@lru_cache(maxsize=32)  # Each object is compared with every other.
def _distances(visible: VisibleScene, word: str) -> tuple[float, float, float, float]:
    """For comparing: to its centre and its nearest part, each straight ahead and directly."""
    eye, thing = visible.viewpoint, visible.named[word]
    return (
        eye.aligned(thing.x, thing.z)[1],
        math.dist(eye.place, (thing.x, thing.z)),
        min(eye.aligned(*corner)[1] for corner in corners(thing)),
        _to_nearest_part(visible, thing),
    )


def _to_nearest_part(visible: VisibleScene, thing: SceneObject) -> float:
    place = visible.viewpoint.place
    if is_bent(thing):
        return float(visible.shape(thing).distance(shapely.Point(place)))
    right, ahead = Viewpoint.of_object(thing).locate(*place)
    return math.hypot(max(abs(right) - thing.size_x / 2, 0), max(abs(ahead) - thing.size_z / 2, 0))


def nearer(visible: VisibleScene, a: str, b: str) -> AnswerKey | None:
    things = visible.named[a], visible.named[b]
    first, second = _distances(visible, a), _distances(visible, b)
    margins = (_DEPTH_MARGIN, _DEPTH_MARGIN, _EDGE_MARGIN, _EDGE_MARGIN)
    for word, near, far in ((a, first, second), (b, second, first)):
        if all(n + margin <= f for n, f, margin in zip(near, far, margins, strict=True)):
            return AnswerKey(word, (a, b), things)
    return None


def nearer_at_any_height(visible: VisibleScene, a: str, b: str) -> AnswerKey | None:
    """Nearer on the floor plan, and also through the air from the eye."""
    key, eye = nearer(visible, a, b), visible.viewpoint[:3]
    if key is None:
        return None
    first, second = (math.dist(eye, (thing.x, thing.y, thing.z)) for thing in key.objects)
    lead = second - first if key.answer == a else first - second
    return key if lead >= _EDGE_MARGIN else None


def nearer_questions(visible: VisibleScene, rng: Random) -> Iterator[CuedQuestion]:
    """One is on a wall or on furniture, since of two on the floor the lower is the nearer."""
    cues = cache(partial(_flat_cues, visible))
    nouns = [w for w in with_centres(visible) if _stands_in_view(visible, visible.named[w])]
    for a, b in reordered(rng, combinations(nouns, 2)):
        first, second = visible.named[a].placement, visible.named[b].placement
        if not first == second == "floor" and (key := nearer_at_any_height(visible, a, b)):
            yield CuedQuestion((), key.answer, {a: cues(a, second), b: cues(b, first)})


def _stands_in_view(visible: VisibleScene, thing: SceneObject) -> bool:
    """Whether a reader can follow it down to the floor. Balancing would favour those that hide."""
    support = next((t for t in visible.showing if t.id == thing.parent), None)
    if thing.placement == "surface" and not (support and _stands_in_view(visible, support)):
        return False
    _, rows = visible.box_in_picture(thing)
    if not rows:
        return False
    foot = min(max(rows) - _MAX_HIDDEN * (max(rows) - min(rows)), visible.rows)
    return visible.patches[thing.id].bottom >= foot


def _flat_cues(visible: VisibleScene, word: str, rival_placement: str) -> Cues:
    """What a reader who took the picture as flat might go by."""
    thing = visible.named[word]
    _, left, right, top, bottom = visible.patches[thing.id]
    named, pairing = f"{word} on {thing.placement}", f"{thing.placement} by {rival_placement}"
    return present(named, f"{named} in {visible.scene.room_type}", pairing) | {
        f"{pairing}, lower": 10 * bottom / visible.rows - 5,
        f"{pairing}, further out": 5 * abs(left + right - visible.columns) / visible.columns - 2,
        f"{pairing}, wider": math.log((right - left) / (bottom - top)),
    }
