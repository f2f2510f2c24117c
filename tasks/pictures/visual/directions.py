"""Compass directions between objects, in a picture from above."""

import math
from collections.abc import Iterator
from itertools import permutations
from random import Random

from roomspace.core.compass import CARDINALS, DIAGONALS
from roomspace.scenes.footprints import corners, turned
from roomspace.scenes.scene import SceneObject
from roomspace.tasks.pictures.visibility import VisibleScene
from roomspace.tasks.pictures.visual.choosing import (
    comparable_pairs,
    mirrored,
    reordered,
    unrelated_pairs,
    with_centres,
)
from roomspace.tasks.pictures.visual.kind import AnswerKey, Candidate, yes_no

_BEARING_SLACK = 15.0
_MIN_DISTANCE = 1.0
_CLAIM_MARGIN = 0.8
_MIN_OFFSET = 0.3


def heading(degrees: float, words: tuple[str, ...] = CARDINALS) -> str | None:
    """The one of four directions that a bearing is close to, if any."""
    quarter = round(degrees / 90)
    return words[quarter % 4] if abs(degrees - 90 * quarter) <= _BEARING_SLACK else None


def compass(visible: VisibleScene, a: str, b: str) -> AnswerKey | None:
    thing, anchor = things = visible.named[a], visible.named[b]
    east, north = thing.x - anchor.x, thing.z - anchor.z
    bearing = math.degrees(math.atan2(east, north))
    for words, turn in ((CARDINALS, 0), (DIAGONALS, 45)):
        if math.hypot(east, north) >= _MIN_DISTANCE and (word := heading(bearing - turn, words)):
            return AnswerKey(word, words, things)
    return None


def compass_candidates(visible: VisibleScene, rng: Random) -> Iterator[Candidate]:
    return map(Candidate, comparable_pairs(visible, rng, with_centres(visible)))


def compass_fallbacks(visible: VisibleScene, rng: Random) -> Iterator[Candidate]:
    for pair in reordered(rng, permutations(with_centres(visible), 2)):
        yield from mirrored(pair, compass(visible, *pair))


def _is_further(a: SceneObject, direction: str, b: SceneObject) -> bool | None:
    """None unless the centres and both pairs of edges agree."""
    east, north = turned(0, 1, dict(zip(CARDINALS, range(0, 360, 90), strict=True))[direction])
    ours, theirs = ([x * east + z * north for x, z in corners(thing)] for thing in (a, b))
    leads = min(ours) - min(theirs), max(ours) - max(theirs)
    if abs(sum(leads)) / 2 < _CLAIM_MARGIN or min(map(abs, leads)) < _MIN_OFFSET:
        return None
    return leads[0] > 0 if leads[0] * leads[1] > 0 else None


def description(visible: VisibleScene, *words: str) -> AnswerKey | None:
    claims = [(visible.named[a], way, visible.named[b]) for a, way, b in (words[:3], words[3:])]
    truths = [_is_further(*claim) for claim in claims]
    things = dict.fromkeys(thing for a, _, b in claims for thing in (a, b))
    return None if None in truths else yes_no(all(truths), list(things))


def description_candidates(visible: VisibleScene, rng: Random) -> Iterator[Candidate]:
    """One claim for each axis, since two on one axis could bear each other out."""
    axes = reordered(rng, [CARDINALS[::2], CARDINALS[1::2]])
    for found in zip(*(_claims(visible, rng, *axis) for axis in axes), strict=False):
        false = rng.choice((0, 1, None, None))
        claims = (claim[number == false] for number, claim in enumerate(found))
        yield Candidate(tuple(word for claim in claims for word in claim))


def description_fallbacks(visible: VisibleScene, rng: Random) -> Iterator[Candidate]:
    """Both claims are about one pair, on one axis, so they hold or fail together."""
    for a, b in reordered(rng, permutations(with_centres(visible), 2)):
        for axis in (CARDINALS[1::2], CARDINALS[::2]):
            way, back = reordered(rng, axis)
            yield Candidate((a, way, b, b, back, a))


def _claims(
    visible: VisibleScene, rng: Random, way: str, back: str
) -> Iterator[tuple[tuple[str, ...], tuple[str, ...]]]:
    """A true claim and its false twin."""
    for a, b in unrelated_pairs(visible, rng, with_centres(visible)):
        holds = _is_further(visible.named[a], way, visible.named[b])
        if holds is not None:
            yield ((a, way, b), (a, back, b)) if holds else ((a, back, b), (a, way, b))
