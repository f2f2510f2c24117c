"""Where an object stands in the room, in a picture from above."""

import math
from collections.abc import Iterator
from random import Random

import shapely

from roomspace.core.compass import CARDINALS, COMPASS_WORDS
from roomspace.scenes.footprints import walls_of
from roomspace.tasks.pictures.recognition import IRREGULAR
from roomspace.tasks.pictures.visibility import VisibleScene
from roomspace.tasks.pictures.visual.choosing import mirrored, shuffled, with_centres
from roomspace.tasks.pictures.visual.directions import heading
from roomspace.tasks.pictures.visual.guesser import CuedQuestion, present
from roomspace.tasks.pictures.visual.kind import AnswerKey, Candidate, yes_no

_ZONES = tuple(COMPASS_WORDS.get((x, y), "centre") for y in (-1, 0, 1) for x in (-1, 0, 1))
_ZONE_MARGIN = 0.05  # Of the room's extent.
_TOUCHING = 0.06
_APART = 0.5


def zone(visible: VisibleScene, a: str) -> AnswerKey | None:
    thing, scene = visible.named[a], visible.scene
    shares = thing.x / scene.width, thing.z / scene.depth
    near_a_line = any(abs(share - line / 3) < _ZONE_MARGIN for share in shares for line in (1, 2))
    column, row = ((share > 1 / 3) + (share > 2 / 3) for share in shares)
    return None if near_a_line else AnswerKey(_ZONES[3 * row + column], _ZONES, [thing])


def zone_questions(visible: VisibleScene, rng: Random) -> Iterator[CuedQuestion]:
    room = visible.scene.room_type
    for word in shuffled(rng, with_centres(visible)):
        if key := zone(visible, word):
            options = {z: present(z, f"{word} {z}", f"{word} {z} in {room}") for z in key.options}
            yield CuedQuestion((word,), key.answer, options)


def zone_fallbacks(visible: VisibleScene, rng: Random) -> Iterator[Candidate]:
    for word in shuffled(rng, with_centres(visible)):
        yield from mirrored((word,), zone(visible, word))


def _wall_gaps(visible: VisibleScene, a: str) -> dict[str, float]:
    """To the nearest wall on each side of the room."""
    gaps = dict.fromkeys(CARDINALS, math.inf)
    walls = walls_of(visible.scene.floor)
    distances = shapely.distance(visible.shape(visible.named[a]), shapely.linestrings(walls))
    for ((x, z), (end_x, end_z)), gap in zip(walls, distances.tolist(), strict=True):
        if side := heading(math.degrees(math.atan2(end_x - x, end_z - z)) - 90):
            gaps[side] = min(gaps[side], gap)
    return gaps


def _touches(visible: VisibleScene, a: str) -> dict[str, bool]:
    """For each wall where it is plain. A wall that juts into the room has no sure name."""
    thing, scene = visible.named[a], visible.scene
    if thing.category in IRREGULAR or abs((thing.yaw + 45) % 90 - 45) > 2:
        return {}
    west, south, east, north = visible.shape(thing).bounds
    outer = dict(
        zip(CARDINALS, (scene.depth - north, scene.width - east, south, west), strict=True)
    )
    return {
        side: gap <= _TOUCHING
        for side, gap in _wall_gaps(visible, a).items()
        if max(gap, outer[side]) <= _TOUCHING or min(gap, outer[side]) >= _APART
    }


def against_wall(visible: VisibleScene, a: str, side: str) -> AnswerKey | None:
    touches = _touches(visible, a).get(side)
    return None if touches is None else yes_no(touches, [visible.named[a]])


def against_wall_candidates(visible: VisibleScene, rng: Random) -> Iterator[Candidate]:
    """Two objects, each against a wall that the other is not: ask of either, about either wall."""
    seen: dict[str, dict[str, bool]] = {}
    for a in shuffled(rng, visible.named):
        ours = _touches(visible, a)
        for b, theirs in seen.items():
            only_a = [side for side in ours if ours[side] and theirs.get(side) is False]
            only_b = [side for side in theirs if theirs[side] and ours.get(side) is False]
            if only_a and only_b:
                yield Candidate((rng.choice((a, b)), rng.choice(rng.choice((only_a, only_b)))))
        seen[a] = ours


def against_wall_fallbacks(visible: VisibleScene, rng: Random) -> Iterator[Candidate]:
    for word in shuffled(rng, with_centres(visible)):
        touches = _touches(visible, word)
        for sides in (CARDINALS[1::2], CARDINALS[::2]):
            if set(map(touches.get, sides)) == {True, False}:
                yield Candidate((word, rng.choice(sides)))
