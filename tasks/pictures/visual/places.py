"""Where an object stands in the room, in the top-down picture."""

import math
from collections.abc import Iterator
from random import Random

import shapely

from roomspace.scenes.footprints import walls_of
from roomspace.tasks.pictures.visual.bearings import CARDINALS, heading
from roomspace.tasks.pictures.visual.kind import (
    Draft,
    Kind,
    Verdict,
    compact,
    mirrored,
    shuffled,
    yes_no,
)
from roomspace.tasks.pictures.visual.looks import LOOSE
from roomspace.tasks.pictures.visual.priors import rival
from roomspace.tasks.pictures.visual.sight import Sight

_ZONES = (
    "south-west", "south", "south-east",
    "west", "centre", "east",
    "north-west", "north", "north-east",
)  # fmt: skip
_ZONE_MARGIN = 0.05  # Of the room's extent.
_TOUCHING = 0.06
_APART = 0.5


def _zone(sight: Sight, a: str) -> Verdict | None:
    thing, scene = sight.named[a], sight.scene
    shares = thing.x / scene.width, thing.z / scene.depth
    near_a_line = any(abs(share - line / 3) < _ZONE_MARGIN for share in shares for line in (1, 2))
    column, row = ((share > 1 / 3) + (share > 2 / 3) for share in shares)
    return None if near_a_line else Verdict(_ZONES[3 * row + column], _ZONES, [thing])


def _zone_drafts(sight: Sight, dice: Random) -> Iterator[Draft]:
    for word in shuffled(dice, compact(sight)):
        verdict = _zone(sight, word)
        if verdict and (wrong := rival(dice, "zone", word, verdict.answer)):
            yield Draft((word,), (verdict.answer, wrong))


def _zone_spares(sight: Sight, dice: Random) -> Iterator[Draft]:
    for word in shuffled(dice, compact(sight)):
        yield from mirrored((word,), _zone(sight, word))


def _wall_gaps(sight: Sight, a: str) -> dict[str, float]:
    """To the nearest wall on each side of the room."""
    gaps = dict.fromkeys(CARDINALS, math.inf)
    walls = walls_of(sight.scene.floor)
    distances = shapely.distance(sight.shape(sight.named[a]), shapely.linestrings(walls))
    for ((x, z), (end_x, end_z)), gap in zip(walls, distances.tolist(), strict=True):
        if side := heading(math.degrees(math.atan2(end_x - x, end_z - z)) - 90):
            gaps[side] = min(gaps[side], gap)
    return gaps


def _touches(sight: Sight, a: str) -> dict[str, bool]:
    """For each wall where it is plain. A wall that juts into the room has no sure name."""
    thing, scene = sight.named[a], sight.scene
    if thing.category in LOOSE or abs((thing.yaw + 45) % 90 - 45) > 2:
        return {}
    west, south, east, north = sight.shape(thing).bounds
    outer = dict(
        zip(CARDINALS, (scene.depth - north, scene.width - east, south, west), strict=True)
    )
    return {
        side: gap <= _TOUCHING
        for side, gap in _wall_gaps(sight, a).items()
        if max(gap, outer[side]) <= _TOUCHING or min(gap, outer[side]) >= _APART
    }


def _against_wall(sight: Sight, a: str, side: str) -> Verdict | None:
    touches = _touches(sight, a).get(side)
    return None if touches is None else yes_no(touches, [sight.named[a]])


def _against_wall_drafts(sight: Sight, dice: Random) -> Iterator[Draft]:
    """Two objects, each against a wall that the other is not: ask of either, about either wall."""
    seen: dict[str, dict[str, bool]] = {}
    for a in shuffled(dice, sight.named):
        ours = _touches(sight, a)
        for b, theirs in seen.items():
            only_a = [side for side in ours if ours[side] and theirs.get(side) is False]
            only_b = [side for side in theirs if theirs[side] and ours.get(side) is False]
            if only_a and only_b:
                yield Draft((dice.choice((a, b)), dice.choice(dice.choice((only_a, only_b)))))
        seen[a] = ours


def _against_wall_spares(sight: Sight, dice: Random) -> Iterator[Draft]:
    for word in shuffled(dice, compact(sight)):
        touches = _touches(sight, word)
        for sides in (CARDINALS[1::2], CARDINALS[::2]):
            if set(map(touches.get, sides)) == {True, False}:
                yield Draft((word, dice.choice(sides)))


ZONE = Kind(
    "zone",
    "top_down",
    "Divide the rectangle that just holds the floor into three equal rows and three equal "
    "columns. Which of the nine parts holds the centre of the {}?",
    _zone,
    _zone_drafts,
    _zone_spares,
)
AGAINST_WALL = Kind(
    "against_wall",
    "top_down",
    "Does the {} stand against the {} wall?",
    _against_wall,
    _against_wall_drafts,
    _against_wall_spares,
)
