"""Directions in the top-down picture: by the compass, and from an object's own point of view."""

import math
from collections.abc import Iterator
from itertools import permutations
from random import Random

from roomspace.scenes.footprints import corners, turned
from roomspace.scenes.scene import SceneObject
from roomspace.tasks.pictures.visual.kind import (
    Draft,
    Kind,
    Verdict,
    any_pairs,
    compact,
    mirrored,
    peers,
    shuffled,
    strangers,
    yes_no,
)
from roomspace.tasks.pictures.visual.looks import FRONTED
from roomspace.tasks.pictures.visual.perspective import SIDES
from roomspace.tasks.pictures.visual.priors import rival
from roomspace.tasks.pictures.visual.sight import Sight

CARDINALS = ("north", "east", "south", "west")
DIAGONALS = ("north-east", "south-east", "south-west", "north-west")

_FRONTS = "A seat or a toilet faces away from its back, and a bed from its head to its foot."
_BEARING_SLACK = 15.0
_MIN_DISTANCE = 1.0
_CLAIM_MARGIN = 0.8
_MIN_OFFSET = 0.3
_MIN_SINE = math.sin(math.radians(30))


def heading(degrees: float, words: tuple[str, ...] = CARDINALS) -> str | None:
    """The one of four directions that a bearing is close to, if any."""
    quarter = round(degrees / 90)
    return words[quarter % 4] if abs(degrees - 90 * quarter) <= _BEARING_SLACK else None


def _compass(sight: Sight, a: str, b: str) -> Verdict | None:
    thing, anchor = things = sight.named[a], sight.named[b]
    east, north = thing.x - anchor.x, thing.z - anchor.z
    bearing = math.degrees(math.atan2(east, north))
    for words, turn in ((CARDINALS, 0), (DIAGONALS, 45)):
        if math.hypot(east, north) >= _MIN_DISTANCE and (word := heading(bearing - turn, words)):
            return Verdict(word, words, things)
    return None


def _compass_drafts(sight: Sight, dice: Random) -> Iterator[Draft]:
    return map(Draft, peers(sight, dice, compact(sight)))


def _compass_spares(sight: Sight, dice: Random) -> Iterator[Draft]:
    for pair in shuffled(dice, permutations(compact(sight), 2)):
        yield from mirrored(pair, _compass(sight, *pair))


def _is_further(a: SceneObject, direction: str, b: SceneObject) -> bool | None:
    """None unless the centres and both pairs of edges agree."""
    east, north = turned(0, 1, dict(zip(CARDINALS, range(0, 360, 90), strict=True))[direction])
    ours, theirs = ([x * east + z * north for x, z in corners(thing)] for thing in (a, b))
    leads = min(ours) - min(theirs), max(ours) - max(theirs)
    if abs(sum(leads)) / 2 < _CLAIM_MARGIN or min(map(abs, leads)) < _MIN_OFFSET:
        return None
    return leads[0] > 0 if leads[0] * leads[1] > 0 else None


def _description(sight: Sight, *words: str) -> Verdict | None:
    claims = [(sight.named[a], way, sight.named[b]) for a, way, b in (words[:3], words[3:])]
    truths = [_is_further(*claim) for claim in claims]
    things = dict.fromkeys(thing for a, _, b in claims for thing in (a, b))
    return None if None in truths else yes_no(all(truths), list(things))


def _description_drafts(sight: Sight, dice: Random) -> Iterator[Draft]:
    """One claim for each axis, since two on one axis could bear each other out."""
    axes = shuffled(dice, [CARDINALS[::2], CARDINALS[1::2]])
    for found in zip(*(_claims(sight, dice, *axis) for axis in axes), strict=False):
        false = dice.choice((0, 1, None, None))
        claims = (claim[number == false] for number, claim in enumerate(found))
        yield Draft(tuple(word for claim in claims for word in claim))


def _description_spares(sight: Sight, dice: Random) -> Iterator[Draft]:
    """Both claims are about one pair, on one axis, so they hold or fail together."""
    for a, b in shuffled(dice, permutations(compact(sight), 2)):
        for axis in (CARDINALS[1::2], CARDINALS[::2]):
            way, back = shuffled(dice, axis)
            yield Draft((a, way, b, b, back, a))


def _claims(
    sight: Sight, dice: Random, way: str, back: str
) -> Iterator[tuple[tuple[str, ...], tuple[str, ...]]]:
    """A true claim and its false twin."""
    for a, b in strangers(sight, dice, compact(sight)):
        holds = _is_further(sight.named[a], way, sight.named[b])
        if holds is not None:
            yield ((a, way, b), (a, back, b)) if holds else ((a, back, b), (a, way, b))


def _facing(sight: Sight, a: str) -> Verdict | None:
    thing = sight.named[a]
    word = heading(thing.yaw) if thing.category in FRONTED else None
    return Verdict(word, CARDINALS, [thing]) if word else None


def _facing_drafts(sight: Sight, dice: Random) -> Iterator[Draft]:
    for word in shuffled(dice, sight.named):
        verdict = _facing(sight, word)
        if verdict and (wrong := rival(dice, "facing", word, verdict.answer)):
            yield Draft((word,), (verdict.answer, wrong))


def _facing_spares(sight: Sight, dice: Random) -> Iterator[Draft]:
    for word in shuffled(dice, sight.named):
        yield from mirrored((word,), _facing(sight, word))


def _seen_from(sight: Sight, a: str, b: str) -> Verdict | None:
    viewer, thing = things = sight.named[a], sight.named[b]
    if viewer.category not in FRONTED:
        return None
    right, ahead = turned(thing.x - viewer.x, thing.z - viewer.z, -viewer.yaw)
    across = [turned(x - viewer.x, z - viewer.z, -viewer.yaw)[0] for x, z in corners(thing)]
    clearance = min(across) if right > 0 else -max(across)
    plain = clearance >= viewer.size_x / 2 and abs(right) >= _MIN_SINE * math.hypot(right, ahead)
    return Verdict(SIDES[right > 0], SIDES, things) if plain else None


def _seen_from_drafts(sight: Sight, dice: Random) -> Iterator[Draft]:
    for pair in strangers(sight, dice, sight.named):
        yield from (Draft(pair), Draft(pair[::-1]))


COMPASS = Kind(
    "compass",
    "top_down",
    "Going from centre to centre, in which direction is the {} from the {}?",
    _compass,
    _compass_drafts,
    _compass_spares,
)
DESCRIPTION = Kind(
    "description",
    "top_down",
    'Does this description match the picture? "The {} is further {} than the {}, '
    'and the {} is further {} than the {}."',
    _description,
    _description_drafts,
    _description_spares,
)
FACING = Kind(
    "facing",
    "top_down",
    f"Which way does the {{}} face? {_FRONTS}",
    _facing,
    _facing_drafts,
    _facing_spares,
)
SEEN_FROM = Kind(
    "seen_from",
    "top_down",
    "If you sat on the {} and faced the way it faces, would the {} be on your left or your right? "
    + _FRONTS,
    _seen_from,
    _seen_from_drafts,
    any_pairs,
)
