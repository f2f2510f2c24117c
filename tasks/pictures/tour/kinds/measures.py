"""Questions that are answered in metres."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
import shapely

from roomspace.core.seeding import shuffled
from roomspace.scenes.footprints import walls_of
from roomspace.scenes.layout import interior, openings_of
from roomspace.tasks.answers.writing import ask_for, stored_numbers
from roomspace.tasks.pictures.boxes import apart
from roomspace.tasks.pictures.tour.kinds.kind import (
    Settled,
    Subject,
    Things,
    TourKind,
    room_with,
    the,
)
from roomspace.tasks.pictures.tour.record import Tour
from roomspace.tasks.pictures.tour.walk.sight import Lookouts, in_view

_FROM_THE_END = (
    "Measure on the floor plan, from where the camera stands in the last picture. "
    "Ahead is the way that it faces there."
)
_WHOLE_FLOOR = "Include the floor that furniture stands on."
_LEAST_DISTANCE = 1.5  # Below it, a tenth of the distance is less than the size of the things.
_WALL_POINTS = 8
_LEAST_OF_A_WALL, _LEAST_OF_ALL_WALLS = 0.35, 0.6


def _homing(tour: Tour, things: Things) -> Settled | None:
    place = tour.viewpoint(tour.last).locate(*tour.viewpoint(0).place)
    text = f"Where did the camera stand in the first picture? {_FROM_THE_END}"
    return Settled(text, stored_numbers(*place), tour.evidence([[0], [tour.last]]))


def _locate(tour: Tour, things: Things) -> Settled | None:
    (thing,) = things
    if thing not in tour.named or tour.last in tour.glimpsing(thing):
        return None
    place = tour.viewpoint(tour.last).locate(thing.x, thing.z)
    text = f"Where is the middle of {the(thing)}? {_FROM_THE_END}"
    return Settled(
        text, stored_numbers(*place), tour.evidence([tour.recognising(thing), [tour.last]])
    )


def _propose_locate(tour: Tour, rng: np.random.Generator) -> list[Subject]:
    unseen = [thing for thing in tour.named if tour.last not in tour.glimpsing(thing)]
    return [Subject(tour, [thing]) for thing in shuffled(unseen, rng)[:2]]


def _distance(tour: Tour, things: Things) -> Settled | None:
    a, b = things
    metres = apart(a, b)
    elsewhere = len(tour.scene.rooms) == 1 or tour.room_of(a) != tour.room_of(b)
    if not (elsewhere and metres >= _LEAST_DISTANCE and a in tour.named and b in tour.named):
        return None
    if tour.share_a_frame(a, b):
        return None
    text = (
        f"How far is the middle of {the(a)} from the middle of {the(b)}? "
        "Measure in a straight line on the floor plan, through any walls."
    )
    return Settled(
        text, stored_numbers(metres), tour.evidence([tour.recognising(a), tour.recognising(b)])
    )


def _propose_distance(tour: Tour, rng: np.random.Generator) -> Iterator[Subject]:
    for pair in shuffled(combinations(shuffled(tour.named, rng), 2), rng):
        if _distance(tour, pair):
            yield Subject(tour, pair)
            return


def _area(tour: Tour, things: Things) -> Settled | None:
    """Of the room that holds the thing, or of the only room."""
    scene = tour.scene
    room = tour.room_of(things[0]) if things else 0 if len(scene.rooms) == 1 else None
    if room is None or not set(things) <= set(tour.named):
        return None
    # Where a wall is left out, a reader must guess where the room ends.
    if any(opening.type == "passage" for opening, _ in openings_of(scene, room)):
        return None
    if not (needs := _frames_of_each_wall(tour, room)):
        return None
    name = room_with(things[0]) if things else "the room"
    text = f"What is the floor area of {name}, from wall to wall? {_WHOLE_FLOOR}"
    area = shapely.Polygon(interior(scene.rooms[room])).area
    return Settled(
        text, stored_numbers(area), tour.evidence([*map(tour.recognising, things), *needs])
    )


def _frames_of_each_wall(tour: Tour, room: int) -> list[list[int]]:
    """Those that show a good part of it from inside; none at all, if much is never seen."""
    inside = np.flatnonzero([found == room for found in tour.rooms])
    walls = walls_of(interior(tour.scene.rooms[room]))
    shares = (np.arange(_WALL_POINTS) + 0.5) / _WALL_POINTS
    points = np.array([wall.point(share * wall.length) for wall in walls for share in shares])
    clear, bearings, _ = Lookouts(tour.floor, tour.places[inside]).see(points)
    seen = clear & in_view(np.array(tour.poses)[inside, 2:], bearings)
    seen = seen.reshape(len(inside), len(walls), _WALL_POINTS)
    needs = [inside[enough].tolist() for enough in (seen.mean(axis=2) >= _LEAST_OF_A_WALL).T]
    whole = np.average(seen.any(axis=0).mean(axis=1), weights=[wall.length for wall in walls])
    return needs if all(needs) and whole >= _LEAST_OF_ALL_WALLS else []


def _propose_area(tour: Tour, rng: np.random.Generator) -> Iterator[Subject]:
    alone = len(tour.scene.rooms) == 1
    for things in [[]] if alone else [[thing] for thing in shuffled(tour.props, rng)]:
        if _area(tour, things):
            yield Subject(tour, things)
            return


HOMING = TourKind("homing", "position", _homing, lambda tour, rng: [Subject(tour)])
LOCATE = TourKind("locate", "position", _locate, _propose_locate)
DISTANCE = TourKind("distance", "number", _distance, _propose_distance)
AREA = TourKind(
    "area", "number", _area, _propose_area, ask_for("the area in square metres, as a single number")
)
