"""Left, right and nearer, in the north-facing picture."""

import math
from collections.abc import Iterator
from itertools import permutations
from random import Random

import shapely

from roomspace.scenes.footprints import corners
from roomspace.scenes.scene import SceneObject
from roomspace.tasks.pictures.visual.kind import (
    Draft,
    Kind,
    Verdict,
    any_pairs,
    compact,
    peers,
    shuffled,
    strangers,
)
from roomspace.tasks.pictures.visual.priors import odds_of
from roomspace.tasks.pictures.visual.sight import Sight

SIDES = ("left", "right")

_SIDE_MARGIN = 0.5
_DEPTH_MARGIN = 0.9
_EDGE_MARGIN = 0.5


def side_of(sight: Sight, a: SceneObject, b: SceneObject) -> str | None:
    """Where the picture, with no column shared, and the room agree."""
    first, second = sight.patches[a.id], sight.patches[b.id]
    if first.right < second.left and a.x <= b.x - _SIDE_MARGIN:
        return "left"
    if second.right < first.left and b.x <= a.x - _SIDE_MARGIN:
        return "right"
    return None


def _left_right(sight: Sight, a: str, b: str) -> Verdict | None:
    things = sight.named[a], sight.named[b]
    side = side_of(sight, *things)
    return Verdict(side, SIDES, things) if side else None


def _left_right_drafts(sight: Sight, dice: Random) -> Iterator[Draft]:
    return map(Draft, strangers(sight, dice, sight.named))


def _which_side(sight: Sight, side: str, anchor: str, a: str, b: str) -> Verdict | None:
    things = [sight.named[word] for word in (anchor, a, b)]
    by_side = {side_of(sight, sight.named[word], things[0]): word for word in (a, b)}
    return Verdict(by_side[side], (a, b), things) if by_side.keys() == set(SIDES) else None


def _which_side_drafts(sight: Sight, dice: Random) -> Iterator[Draft]:
    for pair in strangers(sight, dice, sight.named):
        for anchor in shuffled(dice, sight.named):
            if _which_side(sight, "left", anchor, *pair):
                yield Draft((dice.choice(SIDES), anchor, *pair))
                break


def _which_side_spares(sight: Sight, dice: Random) -> Iterator[Draft]:
    for words in shuffled(dice, permutations(sight.named, 3)):
        yield Draft((dice.choice(SIDES), *words))


def _distances(sight: Sight, thing: SceneObject) -> tuple[float, float, float, float]:
    """To its centre and to its nearest part, each straight ahead and as the crow flies."""
    return (
        thing.z,
        math.dist(sight.eye, (thing.x, thing.z)),
        min(z for _, z in corners(thing)),
        sight.shape(thing).distance(shapely.Point(sight.eye)),
    )


def _nearer(sight: Sight, a: str, b: str) -> Verdict | None:
    things = sight.named[a], sight.named[b]
    first, second = (_distances(sight, thing) for thing in things)
    margins = (_DEPTH_MARGIN, _DEPTH_MARGIN, _EDGE_MARGIN, _EDGE_MARGIN)
    for word, near, far in ((a, first, second), (b, second, first)):
        if all(n + margin <= f for n, f, margin in zip(near, far, margins, strict=True)):
            return Verdict(word, (a, b), things)
    return None


def _nearer_drafts(sight: Sight, dice: Random) -> Iterator[Draft]:
    """Where the nearer is the one that usually is, the pair is kept only as often as it is not."""
    odds = odds_of("nearer")
    for a, b in peers(sight, dice, (word for word in standing(sight) if word in odds)):
        if verdict := _nearer(sight, a, b):
            near, far = (a, b) if verdict.answer == a else (b, a)
            if dice.random() * odds[near] < odds[far]:
                yield Draft((a, b))


def _nearer_spares(sight: Sight, dice: Random) -> Iterator[Draft]:
    return map(Draft, shuffled(dice, permutations(standing(sight), 2)))


def standing(sight: Sight) -> list[str]:
    """Small things show only when near, so they are left out."""
    return [word for word in compact(sight) if sight.named[word].placement == "floor"]


LEFT_RIGHT = Kind(
    "left_right",
    "north_facing",
    "Is the {} to the left or to the right of the {}?",
    _left_right,
    _left_right_drafts,
    any_pairs,
)
WHICH_SIDE = Kind(
    "which_side",
    "north_facing",
    "Which is to the {} of the {}: the {} or the {}?",
    _which_side,
    _which_side_drafts,
    _which_side_spares,
)
NEARER = Kind(
    "nearer",
    "north_facing",
    "Which is nearer to you: the {} or the {}?",
    _nearer,
    _nearer_drafts,
    _nearer_spares,
)
