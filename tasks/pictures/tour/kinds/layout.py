"""Questions about the floor plan that the walk implies."""

from collections.abc import Iterator
from itertools import combinations, groupby, pairwise, permutations
from typing import NamedTuple

import numpy as np
import shapely

from roomspace.core.seeding import one_of, shuffled
from roomspace.scenes.layout import doorways, shared_walls
from roomspace.tasks.answers.writing import ASK_FOR_YES_OR_NO, NO, THEN, YES
from roomspace.tasks.pictures.tour.kinds.kind import (
    OPEN_PLAN,
    Settled,
    Subject,
    Things,
    TourKind,
    room_with,
)
from roomspace.tasks.pictures.tour.kinds.memory import has_plain_rooms
from roomspace.tasks.pictures.tour.record import Tour

_LEAST_SHARED = 1.5  # Metres of wall, for a Yes.
_LEAST_GAP = 1.5  # Metres between the rooms, for a No.
_TURNS = ("straight", "right", "back", "left")
_MARGIN = 20  # Degrees from a right angle.
_MOST_CHOICES = 4


def _rooms_of(tour: Tour, things: Things) -> tuple[int, int] | None:
    """Two rooms that the walk enters, each known by a thing in it."""
    a, b = map(tour.room_of, things)
    known = set(things) <= set(tour.named) and {a, b} <= set(tour.rooms) and has_plain_rooms(tour)
    return (a, b) if known and a is not None and b is not None and a != b else None


def _neighbours(tour: Tour, things: Things) -> Settled | None:
    """Never of rooms that a doorway joins, which one frame would settle."""
    scene, rooms = tour.scene, _rooms_of(tour, things)
    if not rooms or any({*rooms} == {way.front, way.back} for way in doorways(scene)):
        return None
    first, second = (shapely.Polygon(scene.rooms[room].floor) for room in rooms)
    apart = first.distance(second) >= _LEAST_GAP
    if not apart and shared_walls(scene).get((min(rooms), max(rooms)), 0) < _LEAST_SHARED:
        return None
    a, b = things
    text = f"Does {room_with(a)} share a wall with {room_with(b)}? {OPEN_PLAN}"
    return Settled(
        text, [NO if apart else YES], tour.evidence([tour.recognising(a), tour.recognising(b)])
    )


def _propose_neighbours(tour: Tour, rng: np.random.Generator) -> Iterator[Subject]:
    """A Yes and a No, or neither."""
    pairs = shuffled(combinations(shuffled(tour.props, rng), 2), rng)
    held = {found.answer[0]: pair for pair in pairs if (found := _neighbours(tour, pair))}
    for answer in shuffled((YES, NO), rng) if len(held) == 2 else ():
        yield Subject(tour, held[answer], (YES, NO), group="neighbours")


class _Leg(NamedTuple):
    """Going through a doorway, square on."""

    start: int
    end: int
    yaw: float


def _only_way(tour: Tour, start: int, end: int) -> list[_Leg]:
    """Through the fewest doorways; empty unless there is just one such way."""
    ways = doorways(tour.scene)
    legs = [_Leg(back, front, way.yaw) for way, front, back in ways]
    legs += [_Leg(front, back, way.yaw + 180) for way, front, back in ways]
    routes: dict[int, list[list[_Leg]]] = {start: [[]]}
    reached = {start}
    while routes and end not in routes:
        further: dict[int, list[list[_Leg]]] = {}
        for leg in legs:
            if leg.start in routes and leg.end not in reached:
                further.setdefault(leg.end, []).extend([*way, leg] for way in routes[leg.start][:2])
        routes, reached = further, reached | further.keys()
    return routes[end][0] if len(routes.get(end, ())) == 1 else []


def _route(tour: Tour, things: Things) -> Settled | None:
    """The walk has been through each doorway of it, but never through them all in this order."""
    legs = _only_way(tour, *rooms) if (rooms := _rooms_of(tour, things)) else []
    visits = [room for room, _ in groupby(tour.rooms)]
    route = [leg.start for leg in legs[:1]] + [leg.end for leg in legs]
    if len(legs) < 2 or any(visits[i : i + len(route)] == route for i in range(len(visits))):
        return None
    steps = {frozenset(pair): frame for frame, pair in enumerate(pairwise(tour.rooms))}
    crossings = [steps[key] for leg in legs if (key := frozenset(leg[:2])) in steps]
    angles = [(b.yaw - a.yaw) % 360 for a, b in pairwise(legs)]
    if len(crossings) < len(legs) or any(_MARGIN < angle % 90 < 90 - _MARGIN for angle in angles):
        return None
    a, b = things
    text = (
        f"Suppose that you go from {room_with(a)} to {room_with(b)}, through as few doorways as "
        "you can. You pass through each doorway square on. For each room that you cross on the "
        "way, compare the way that you face as you leave it with the way that you faced as you "
        "came in: you have turned left, turned right, gone straight, or turned back. Where a "
        "whole wall between two rooms is left out, that counts as a doorway. What are the turns?"
    )
    answer = THEN.join(_TURNS[round(angle / 90) % 4] for angle in angles)
    needs = [
        tour.recognising(a),
        tour.recognising(b),
        *([f + n] for f in crossings for n in (0, 1)),
    ]
    return Settled(text, [answer], tour.evidence(needs))


def _propose_route(tour: Tour, rng: np.random.Generator) -> Iterator[Subject]:
    """Each choice is the answer for some route of as many turns, so all are equally likely."""
    by_length: dict[int, dict[str, Things]] = {}
    for pair in shuffled(permutations(tour.props, 2), rng):
        if found := _route(tour, pair):
            by_length.setdefault(len(found.answer[0].split()), {})[found.answer[0]] = pair
    if lengths := [length for length, routes in by_length.items() if len(routes) > 1]:
        routes = by_length[max(lengths)]
        choices = shuffled(routes, rng)[:_MOST_CHOICES]
        yield Subject(tour, routes[one_of(choices, rng)], choices)


NEIGHBOURS = TourKind("neighbours", "choice", _neighbours, _propose_neighbours, ASK_FOR_YES_OR_NO)
ROUTE = TourKind("route", "choice", _route, _propose_route)
