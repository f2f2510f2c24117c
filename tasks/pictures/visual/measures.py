"""Distances, areas and clear paths, in a picture from above."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, permutations
from random import Random

import shapely

from roomspace.scenes.footprints import turned
from roomspace.scenes.scene import Point, SceneObject
from roomspace.scenes.surfaces import is_round
from roomspace.tasks.pictures.recognition import IRREGULAR
from roomspace.tasks.pictures.visibility import VisibleScene
from roomspace.tasks.pictures.visual.choosing import are_unrelated, reordered, with_centres
from roomspace.tasks.pictures.visual.directions import heading
from roomspace.tasks.pictures.visual.guesser import CuedQuestion, present
from roomspace.tasks.pictures.visual.kind import AnswerKey, Candidate, yes_no

_CLOSER_RATIO = 1.3
_CLOSER_MARGIN = 0.5
_AREA_RATIO = 1.4
_PIXEL_RATIO = 1.2
_SHOULDER = 0.3
_DEEP = 0.15


def closest(visible: VisibleScene, anchor: str, a: str, b: str) -> AnswerKey | None:
    """It must be the closer both from centre to centre and from edge to edge."""
    things = [visible.named[word] for word in (anchor, a, b)]
    centres = [math.dist((things[0].x, things[0].z), (t.x, t.z)) for t in things[1:]]
    near = int(centres[1] < centres[0])
    if anchor in (a, b) or not _is_well_short(centres[near], centres[1 - near]):
        return None
    edges = [visible.shape(things[0]).distance(visible.shape(thing)) for thing in things[1:]]
    plain = _is_well_short(edges[near], edges[1 - near])
    return AnswerKey((a, b)[near], (a, b), things) if plain else None


def _is_well_short(near: float, far: float) -> bool:
    return far >= max(near * _CLOSER_RATIO, near + _CLOSER_MARGIN)


def closest_candidates(visible: VisibleScene, rng: Random) -> Iterator[Candidate]:
    """Only where each of the two choices is the closer to something."""
    nouns = with_centres(visible)
    for a, b in reordered(rng, combinations(reordered(rng, nouns), 2)):
        anchors = {
            solution.answer: anchor
            for anchor in reordered(rng, nouns)
            if are_unrelated(visible, anchor, a) and are_unrelated(visible, anchor, b)
            if (solution := closest(visible, anchor, a, b))
        }
        if len(anchors) == 2:
            yield Candidate((anchors[rng.choice((a, b))], a, b))


def larger(visible: VisibleScene, a: str, b: str) -> AnswerKey | None:
    things = visible.named[a], visible.named[b]
    small, large = sorted(things, key=lambda thing: _area(visible, thing))
    plain = (
        not {small.category, large.category} & IRREGULAR
        and _area(visible, large) >= _AREA_RATIO * _area(visible, small)
        and _pixels_with_contents(visible, large)
        >= _PIXEL_RATIO * _pixels_with_contents(visible, small)
    )
    return AnswerKey(a if large is things[0] else b, (a, b), things) if plain else None


def _area(visible: VisibleScene, thing: SceneObject) -> float:
    return visible.shape(thing).area * (math.pi / 4 if is_round(thing) else 1)


def _pixels_with_contents(visible: VisibleScene, thing: SceneObject) -> int:
    return sum(
        visible.patches[t.id].pixels for t in visible.showing if thing.id in (t.id, t.parent)
    )


def larger_questions(visible: VisibleScene, rng: Random) -> Iterator[CuedQuestion]:
    room = visible.scene.room_type
    for pair in reordered(rng, combinations(with_centres(visible), 2)):
        if key := larger(visible, *pair):
            options = {
                a: present(a, f"{a} in {room}", f"{a} over {b}") for a, b in permutations(pair)
            }
            yield CuedQuestion((), key.answer, options)


def _doorstep(visible: VisibleScene) -> tuple[str, Point] | None:
    """The wall of the room's only door, and the point just inside its middle."""
    doors = [opening for opening in visible.scene.openings if opening.type == "door"]
    if len(doors) != 1 or not (side := heading(doors[0].yaw + 180)):
        return None
    east, north = turned(0, 0.01, doors[0].yaw)
    return side, (doors[0].x + east, doors[0].z + north)


@lru_cache(maxsize=16)  # It is solved to be proposed, and again to be asked.
def walk(visible: VisibleScene, side: str, a: str) -> AnswerKey | None:
    """Yes with room for the shoulders; No where the line goes deep through something that shows."""
    goal, doorstep = visible.named[a], _doorstep(visible)
    if doorstep is None or doorstep[0] != side:
        return None
    path = shapely.linestrings([doorstep[1], (goal.x, goal.z)])
    if not visible.floor.covers(path):
        return None
    others = [t for t in visible.scene.objects if t.placement == "floor" and t is not goal]
    gaps = shapely.distance(path, [visible.shape(thing) for thing in others]).tolist()
    if all(gap >= _SHOULDER for gap in gaps):
        return yes_no(True, [goal])
    for thing, gap in zip(others, gaps, strict=True):
        solid = gap == 0 and thing.category not in IRREGULAR and visible.shows(thing)
        if solid and _goes_deep(path, visible.shape(thing), visible.shape(goal)):
            return yes_no(False, [goal, thing])
    return None


def _goes_deep(path: shapely.Geometry, obstacle: shapely.Geometry, goal: shapely.Geometry) -> bool:
    """Before it reaches the goal."""
    core = shapely.buffer(obstacle, -_DEEP, quad_segs=16)
    return bool(shapely.intersects(path, core) and shapely.difference(path, goal).intersects(core))


def walk_questions(visible: VisibleScene, rng: Random) -> Iterator[CuedQuestion]:
    """Far goals are mostly blocked, and so are tables, which stand behind their seats."""
    if not (doorstep := _doorstep(visible)):
        return
    (side, start), room = doorstep, visible.scene.room_type
    for word in reordered(rng, with_centres(visible)):
        if key := walk(visible, side, word):
            metres = math.dist(start, (visible.named[word].x, visible.named[word].z))
            cues = present(word, room, f"{word} in {room}", f"{metres:.0f} m", f"{side} door")
            cues |= {"metres": metres, "furniture": len(visible.scene.furniture) / 10}
            yield CuedQuestion((side, word), key.answer, {"Yes": cues, "No": {}})
