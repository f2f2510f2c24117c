"""Distances, areas and clear paths, in the top-down picture."""

import math
from collections.abc import Iterator
from itertools import combinations, product
from random import Random

import shapely

from roomspace.scenes.footprints import turned
from roomspace.scenes.scene import Point, SceneObject
from roomspace.scenes.surfaces import is_round
from roomspace.tasks.pictures.visual.bearings import heading
from roomspace.tasks.pictures.visual.kind import (
    Draft,
    Kind,
    Verdict,
    are_strangers,
    compact,
    shuffled,
    yes_no,
)
from roomspace.tasks.pictures.visual.looks import LOOSE
from roomspace.tasks.pictures.visual.priors import odds_of
from roomspace.tasks.pictures.visual.sight import Sight

_CLOSER_RATIO = 1.3
_CLOSER_MARGIN = 0.5
_AREA_RATIO = 1.4
_PIXEL_RATIO = 1.2
_SHOULDER = 0.3
_DEEP = 0.15
# Tables are mostly behind their seats, and the others mostly in front of things.
_FOREGONE = {"Bed", "CoffeeTable", "DiningTable", "DogBed", "Sofa"}


def _closest(sight: Sight, anchor: str, a: str, b: str) -> Verdict | None:
    """It must be the closer both from centre to centre and from edge to edge."""
    things = [sight.named[word] for word in (anchor, a, b)]
    centres = [math.dist((things[0].x, things[0].z), (t.x, t.z)) for t in things[1:]]
    near = int(centres[1] < centres[0])
    if anchor in (a, b) or not _is_well_short(centres[near], centres[1 - near]):
        return None
    edges = [sight.shape(things[0]).distance(sight.shape(thing)) for thing in things[1:]]
    plain = _is_well_short(edges[near], edges[1 - near])
    return Verdict((a, b)[near], (a, b), things) if plain else None


def _is_well_short(near: float, far: float) -> bool:
    return far >= max(near * _CLOSER_RATIO, near + _CLOSER_MARGIN)


def _closest_drafts(sight: Sight, dice: Random) -> Iterator[Draft]:
    """Only where each of the two choices is the closer to something."""
    nouns = compact(sight)
    for a, b in shuffled(dice, combinations(shuffled(dice, nouns), 2)):
        anchors = {
            verdict.answer: anchor
            for anchor in shuffled(dice, nouns)
            if are_strangers(sight, anchor, a) and are_strangers(sight, anchor, b)
            if (verdict := _closest(sight, anchor, a, b))
        }
        if len(anchors) == 2:
            yield Draft((anchors[dice.choice((a, b))], a, b))


def _larger(sight: Sight, a: str, b: str) -> Verdict | None:
    things = sight.named[a], sight.named[b]
    small, large = sorted(things, key=lambda thing: _area(sight, thing))
    plain = (
        not {small.category, large.category} & LOOSE
        and _area(sight, large) >= _AREA_RATIO * _area(sight, small)
        and _pixels_with_load(sight, large) >= _PIXEL_RATIO * _pixels_with_load(sight, small)
    )
    return Verdict(a if large is things[0] else b, (a, b), things) if plain else None


def _area(sight: Sight, thing: SceneObject) -> float:
    return sight.shape(thing).area * (math.pi / 4 if is_round(thing) else 1)


def _pixels_with_load(sight: Sight, thing: SceneObject) -> int:
    return sum(sight.patches[t.id].pixels for t in sight.showing if thing.id in (t.id, t.parent))


def _larger_drafts(sight: Sight, dice: Random) -> Iterator[Draft]:
    """A bed is always larger than a chair. So a pair is kept only as often as the reverse holds."""
    for pair in shuffled(dice, combinations(shuffled(dice, compact(sight)), 2)):
        odds = odds_of("larger", " and ".join(sorted(pair)))
        verdict = _larger(sight, *pair) if len(odds) == 2 else None
        if verdict and dice.random() * odds[verdict.answer] < min(odds.values()):
            yield Draft(pair)


def _doorstep(sight: Sight) -> tuple[str, Point] | None:
    """The wall of the room's only door, and the point just inside its middle."""
    doors = [opening for opening in sight.scene.openings if opening.type == "door"]
    if len(doors) != 1 or not (side := heading(doors[0].yaw + 180)):
        return None
    east, north = turned(0, 0.01, doors[0].yaw)
    return side, (doors[0].x + east, doors[0].z + north)


def _walk(sight: Sight, side: str, a: str) -> Verdict | None:
    """Yes with room for the shoulders; No where the line goes deep through something that shows."""
    goal, doorstep = sight.named[a], _doorstep(sight)
    if doorstep is None or doorstep[0] != side:
        return None
    path = shapely.LineString([doorstep[1], (goal.x, goal.z)])
    if not sight.floor.covers(path):
        return None
    others = [t for t in sight.scene.objects if t.placement == "floor" and t is not goal]
    gaps = shapely.distance(path, [sight.shape(thing) for thing in others]).tolist()
    if all(gap >= _SHOULDER for gap in gaps):
        return yes_no(True, [goal])
    approach = path.difference(sight.shape(goal))
    for thing, gap in zip(others, gaps, strict=True):
        solid = gap == 0 and thing.category not in LOOSE and sight.shows(thing)
        if solid and approach.intersects(sight.shape(thing).buffer(-_DEEP)):
            return yes_no(False, [goal, thing])
    return None


def _walk_drafts(sight: Sight, dice: Random) -> Iterator[Draft]:
    """Only where one object can be reached and another cannot; a coin picks between them."""
    if doorstep := _doorstep(sight):
        goals: dict[str, list[str]] = {"Yes": [], "No": []}
        for word in compact(sight):
            if sight.named[word].category in _FOREGONE:
                continue
            if verdict := _walk(sight, doorstep[0], word):
                goals[verdict.answer].append(word)
        for pair in shuffled(dice, product(*goals.values()))[:1]:
            yield Draft((doorstep[0], dice.choice(pair)))


CLOSEST = Kind(
    "closest", "top_down", "Which is closer to the {}: the {} or the {}?", _closest, _closest_drafts
)
LARGER = Kind(
    "larger", "top_down", "Which covers more floor: the {} or the {}?", _larger, _larger_drafts
)
WALK = Kind(
    "walk",
    "top_down",
    "Can you walk in a straight line from the middle of the door in the {} wall towards the "
    "centre of the {}, and reach it without crossing another object?",
    _walk,
    _walk_drafts,
)
