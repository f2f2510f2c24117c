"""Which way a seat or a bed faces, and what is on its left, in a picture from above."""

import math
from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import NamedTuple

from roomspace.core.compass import CARDINALS
from roomspace.scenes.footprints import corners
from roomspace.scenes.scene import SceneObject
from roomspace.tasks.pictures.recognition import PLAIN_FRONT_FROM_ABOVE
from roomspace.tasks.pictures.viewpoint import Viewpoint
from roomspace.tasks.pictures.visibility import VisibleScene
from roomspace.tasks.pictures.visual.choosing import are_unrelated, bounds_of, reordered
from roomspace.tasks.pictures.visual.directions import heading
from roomspace.tasks.pictures.visual.guesser import Balanced, CuedQuestion, Cues, present
from roomspace.tasks.pictures.visual.kind import AnswerKey, Candidate
from roomspace.tasks.pictures.visual.perspective import SIDES

_MIN_SINE = math.sin(math.radians(30))
_TABLES = {"CoffeeTable", "Desk", "DiningTable", "TVStand"}
_GAPS = 0.03, 0.15, 0.3, 0.4, 0.6, 1.0, 2.0  # Metres: the guesser knows a gap by its band.


def facing(visible: VisibleScene, a: str) -> AnswerKey | None:
    thing = visible.named[a]
    word = heading(thing.yaw) if thing.category in PLAIN_FRONT_FROM_ABOVE else None
    return AnswerKey(word, CARDINALS, [thing]) if word else None


def facing_questions(visible: VisibleScene, rng: Random) -> Iterator[CuedQuestion]:
    for word in reordered(rng, visible.named):
        if key := facing(visible, word):
            yield CuedQuestion((word,), key.answer, _facing_cues(visible, word))


@lru_cache(maxsize=8)  # Two kinds ask.
def _facing_cues(visible: VisibleScene, word: str) -> dict[str, Cues]:
    """For each way that a seat might face, what its place and its outline say."""
    seat, scene = visible.named[word], visible.scene
    others = [t for t in scene.objects if t.placement == "floor" and t is not seat]
    to_walls = scene.depth - seat.z, scene.width - seat.x, seat.z, seat.x
    beyond = _neighbours(seat, others, to_walls)
    tables = [thing for thing in others if thing.category in _TABLES]
    table = min(tables, key=lambda t: math.dist((t.x, t.z), (seat.x, seat.z)), default=None)
    west, east, south, north = bounds_of(seat)
    options: dict[str, Cues] = {}
    for n, way in enumerate(CARDINALS):
        ahead, behind = beyond[n], beyond[n - 2]
        facts = [
            way,
            f"wall ahead {bisect(_GAPS, to_walls[n] - 0.4)}",
            f"wall behind {bisect(_GAPS, to_walls[n - 2] - 0.4)}",
            f"{ahead.what} ahead",
            f"{behind.what} behind",
            f"{ahead.what} ahead {ahead.band}",
            f"{behind.what} behind {behind.band}",
            f"gap ahead {ahead.band}",
            f"gap behind {behind.band}",
        ]
        if table:
            to_table = math.degrees(math.atan2(table.x - seat.x, table.z - seat.z))
            facts.append(f"table off by {round(abs((to_table - 90 * n + 180) % 360 - 180) / 30)}")
        if (north - south > east - west) == (n % 2 == 0):
            facts.append("lengthwise")
        options[way] = present(*(f"{word}, {fact}" for fact in facts))
    return options


class _Neighbour(NamedTuple):
    gap: float
    what: str

    @property
    def band(self) -> int:
        return bisect(_GAPS, self.gap)


def _neighbours(
    seat: SceneObject, others: Iterable[SceneObject], to_walls: Sequence[float]
) -> list[_Neighbour]:
    """What the seat would meet first if it slid north, east, south and west."""
    west, east, south, north = bounds_of(seat)
    halves = ((north - south) / 2, (east - west) / 2) * 2
    found = [_Neighbour(far - half, "wall") for far, half in zip(to_walls, halves, strict=True)]
    for thing in others:
        left, right, low, high = bounds_of(thing)
        gaps = low - north, left - east, south - high, west - right
        n = gaps.index(max(gaps))
        if max(gaps[n - 1], gaps[n - 3]) < 0:
            what = "table" if thing.category in _TABLES else "thing"
            found[n] = min(found[n], _Neighbour(gaps[n], what))
    return found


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
        for b, thing in reordered(rng, visible.named.items()):
            sides = {_side_from(seat, thing) for seat in seats}
            if sides == set(SIDES) and are_unrelated(visible, a, b):
                yield Candidate((a, b))
