"""Left, right and nearer, in a picture from the side."""

import math
from collections.abc import Iterator
from itertools import permutations
from random import Random

import shapely

from roomspace.scenes.footprints import corners
from roomspace.scenes.scene import SceneObject
from roomspace.tasks.pictures.visibility import VisibleScene
from roomspace.tasks.pictures.visual.choosing import (
    comparable_pairs,
    shuffled,
    unrelated_pairs,
    with_centres,
)
from roomspace.tasks.pictures.visual.kind import AnswerKey, Candidate
from roomspace.tasks.pictures.visual.priors import odds_of

SIDES = ("left", "right")

_SIDE_MARGIN = 0.5
_DEPTH_MARGIN = 0.9
_EDGE_MARGIN = 0.5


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
        for anchor in shuffled(rng, visible.named):
            if which_side(visible, "left", anchor, *pair):
                yield Candidate((rng.choice(SIDES), anchor, *pair))
                break


def which_side_fallbacks(visible: VisibleScene, rng: Random) -> Iterator[Candidate]:
    for words in shuffled(rng, permutations(visible.named, 3)):
        yield Candidate((rng.choice(SIDES), *words))


def _distances(visible: VisibleScene, thing: SceneObject) -> tuple[float, float, float, float]:
    """For comparing: to its centre and its nearest part, each straight ahead and directly."""
    eye = visible.viewpoint
    return (
        eye.aligned(thing.x, thing.z)[1],
        math.dist(eye.place, (thing.x, thing.z)),
        min(eye.aligned(*corner)[1] for corner in corners(thing)),
        visible.shape(thing).distance(shapely.Point(eye.place)),
    )


def nearer(visible: VisibleScene, a: str, b: str) -> AnswerKey | None:
    things = visible.named[a], visible.named[b]
    first, second = (_distances(visible, thing) for thing in things)
    margins = (_DEPTH_MARGIN, _DEPTH_MARGIN, _EDGE_MARGIN, _EDGE_MARGIN)
    for word, near, far in ((a, first, second), (b, second, first)):
        if all(n + margin <= f for n, f, margin in zip(near, far, margins, strict=True)):
            return AnswerKey(word, (a, b), things)
    return None


def nearer_candidates(visible: VisibleScene, rng: Random) -> Iterator[Candidate]:
    """Where the nearer is the one that usually is, the pair is kept only as often as it is not."""
    odds = odds_of("nearer")
    for a, b in comparable_pairs(
        visible, rng, (word for word in on_the_floor(visible) if word in odds)
    ):
        if solution := nearer(visible, a, b):
            near, far = (a, b) if solution.answer == a else (b, a)
            if rng.random() * odds[near] < odds[far]:
                yield Candidate((a, b))


def nearer_fallbacks(visible: VisibleScene, rng: Random) -> Iterator[Candidate]:
    return map(Candidate, shuffled(rng, permutations(on_the_floor(visible), 2)))


def on_the_floor(visible: VisibleScene) -> list[str]:
    """Small things show only when near, so they are left out."""
    return [word for word in with_centres(visible) if visible.named[word].placement == "floor"]
