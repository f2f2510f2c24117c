"""Where an object stands in the room, in a picture from above."""

import math
from collections.abc import Iterator
from functools import lru_cache
from random import Random

import numpy as np
import shapely
from numpy.typing import NDArray

from roomspace.core.compass import CARDINALS, COMPASS_WORDS
from roomspace.scenes.footprints import walls_of
from roomspace.tasks.pictures.recognition import IRREGULAR
from roomspace.tasks.pictures.visibility import VisibleScene
from roomspace.tasks.pictures.visual.choosing import bounds_of, mirrored, reordered, with_centres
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
    for word in reordered(rng, with_centres(visible)):
        if key := zone(visible, word):
            options = {z: present(z, f"{word} {z}", f"{word} {z} in {room}") for z in key.options}
            yield CuedQuestion((word,), key.answer, options)


def zone_fallbacks(visible: VisibleScene, rng: Random) -> Iterator[Candidate]:
    for word in reordered(rng, with_centres(visible)):
        yield from mirrored((word,), zone(visible, word))


@lru_cache(maxsize=2)
def _walls(visible: VisibleScene) -> tuple[list[str | None], NDArray[np.object_]]:
    """The side of the room that each wall is on, if that is plain, and its line."""
    walls = walls_of(visible.scene.floor)
    return [heading(wall.yaw + 180) for wall in walls], shapely.linestrings(walls)


def _wall_gaps(visible: VisibleScene, a: str) -> dict[str, float]:
    """To the nearest wall on each side of the room."""
    gaps, (sides, lines) = dict.fromkeys(CARDINALS, math.inf), _walls(visible)
    distances = shapely.distance(visible.shape(visible.named[a]), lines).tolist()
    for side, gap in zip(sides, distances, strict=True):
        if side:
            gaps[side] = min(gaps[side], gap)
    return gaps


@lru_cache(maxsize=16)
def _touches(visible: VisibleScene, a: str) -> dict[str, bool]:
    """For each wall where it is plain. A wall that juts into the room has no sure name."""
    thing, scene = visible.named[a], visible.scene
    if thing.category in IRREGULAR or abs((thing.yaw + 45) % 90 - 45) > 2:
        return {}
    west, east, south, north = bounds_of(thing)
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


def against_wall_questions(visible: VisibleScene, rng: Random) -> Iterator[CuedQuestion]:
    """One wall for each object. Going through its walls in turn would end on a Yes too often."""
    room = visible.scene.room_type
    for word in reordered(rng, visible.named):
        side = rng.choice(CARDINALS)
        if key := against_wall(visible, word, side):
            cues = present(word, side, f"{word} {side}", f"{word} {side} in {room}")
            yield CuedQuestion((word, side), key.answer, {"Yes": cues, "No": {}})


def against_wall_fallbacks(visible: VisibleScene, rng: Random) -> Iterator[Candidate]:
    for word in reordered(rng, with_centres(visible)):
        touches = _touches(visible, word)
        for sides in (CARDINALS[1::2], CARDINALS[::2]):
            if set(map(touches.get, sides)) == {True, False}:
                yield Candidate((word, rng.choice(sides)))
