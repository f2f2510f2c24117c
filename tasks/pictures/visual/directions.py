"""Directions in a picture from above: by the compass, and from an object's own point of view."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations
from random import Random

from roomspace.core.compass import CARDINALS, DIAGONALS
from roomspace.scenes.footprints import corners, turned
from roomspace.scenes.scene import SceneObject
from roomspace.tasks.pictures.recognition import PLAIN_FRONT_FROM_ABOVE
from roomspace.tasks.pictures.viewpoint import Viewpoint
from roomspace.tasks.pictures.visibility import VisibleScene
from roomspace.tasks.pictures.visual.choosing import (
    are_unrelated,
    comparable_pairs,
    mirrored,
    shuffled,
    unrelated_pairs,
    with_centres,
)
from roomspace.tasks.pictures.visual.guesser import Balanced, CuedQuestion, present
from roomspace.tasks.pictures.visual.kind import AnswerKey, Candidate, yes_no
from roomspace.tasks.pictures.visual.perspective import SIDES

_BEARING_SLACK = 15.0
_MIN_DISTANCE = 1.0
_CLAIM_MARGIN = 0.8
_MIN_OFFSET = 0.3
_MIN_SINE = math.sin(math.radians(30))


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
    for pair in shuffled(rng, permutations(with_centres(visible), 2)):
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
    axes = shuffled(rng, [CARDINALS[::2], CARDINALS[1::2]])
    for found in zip(*(_claims(visible, rng, *axis) for axis in axes), strict=False):
        false = rng.choice((0, 1, None, None))
        claims = (claim[number == false] for number, claim in enumerate(found))
        yield Candidate(tuple(word for claim in claims for word in claim))


def description_fallbacks(visible: VisibleScene, rng: Random) -> Iterator[Candidate]:
    """Both claims are about one pair, on one axis, so they hold or fail together."""
    for a, b in shuffled(rng, permutations(with_centres(visible), 2)):
        for axis in (CARDINALS[1::2], CARDINALS[::2]):
            way, back = shuffled(rng, axis)
            yield Candidate((a, way, b, b, back, a))


def _claims(
    visible: VisibleScene, rng: Random, way: str, back: str
) -> Iterator[tuple[tuple[str, ...], tuple[str, ...]]]:
    """A true claim and its false twin."""
    for a, b in unrelated_pairs(visible, rng, with_centres(visible)):
        holds = _is_further(visible.named[a], way, visible.named[b])
        if holds is not None:
            yield ((a, way, b), (a, back, b)) if holds else ((a, back, b), (a, way, b))


def facing(visible: VisibleScene, a: str) -> AnswerKey | None:
    thing = visible.named[a]
    word = heading(thing.yaw) if thing.category in PLAIN_FRONT_FROM_ABOVE else None
    return AnswerKey(word, CARDINALS, [thing]) if word else None


def facing_questions(visible: VisibleScene, rng: Random) -> Iterator[CuedQuestion]:
    for word in shuffled(rng, visible.named):
        if key := facing(visible, word):
            yield CuedQuestion((word,), key.answer, _facing_cues(visible, word))


def _facing_cues(visible: VisibleScene, word: str) -> dict[str, dict[str, float]]:
    """For each way that a seat might face, what its place in the room says."""
    seat, scene = visible.named[word], visible.scene
    to_walls = scene.depth - seat.z, scene.width - seat.x, seat.z, seat.x
    behind = dict(zip(CARDINALS, to_walls[2:] + to_walls[:2], strict=True))
    inwards = {way: ahead - behind[way] for way, ahead in zip(CARDINALS, to_walls, strict=True)}
    options = {}
    for way, ahead in zip(CARDINALS, to_walls, strict=True):
        facts = (
            way,
            f"inwards {sorted(inwards.values()).index(inwards[way])}",
            f"wall behind {sorted(to_walls).index(behind[way])}",
            f"about {round(min(behind[way], 3) * 5) / 5} m behind",
            f"{min(behind[way], 1.5):.1f} m behind",
            f"about {round(min(ahead, 5) * 2) / 2} m ahead",
        )
        options[way] = present(*(f"{word}, {fact}" for fact in facts))
    return options


def seen_from(visible: VisibleScene, a: str, b: str) -> AnswerKey | None:
    seat, thing = things = visible.named[a], visible.named[b]
    side = _side_from(seat, thing) if seat.category in PLAIN_FRONT_FROM_ABOVE else None
    return AnswerKey(side, SIDES, things) if side else None


def _side_from(seat: SceneObject, thing: SceneObject) -> str | None:
    """None unless it is wholly to one side, and well off the seat's axis."""
    sitter = Viewpoint.of_object(seat)
    right, ahead = sitter.locate(thing.x, thing.z)
    across = [sitter.locate(*corner)[0] for corner in corners(thing)]
    clearance = min(across) if right > 0 else -max(across)
    plain = clearance >= seat.size_x / 2 and abs(right) >= _MIN_SINE * math.hypot(right, ahead)
    return SIDES[right > 0] if plain else None


def seen_from_candidates(visible: VisibleScene, rng: Random) -> Iterator[Candidate]:
    """Only where a seat could as well face another way, and the answer would then differ."""
    for (a,), ways in Balanced(facing_questions)(visible, rng):
        seats = [replace(visible.named[a], yaw=90 * CARDINALS.index(way)) for way in ways]
        for b, thing in shuffled(rng, visible.named.items()):
            sides = {_side_from(seat, thing) for seat in seats}
            if sides == set(SIDES) and are_unrelated(visible, a, b):
                yield Candidate((a, b))
