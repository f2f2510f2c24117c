"""Make a walk that returns to a chosen place by a new way, in whole-number coordinates."""

from collections.abc import Callable
from functools import partial

import numpy as np

from roomspace.core.compass import STILL, Step
from roomspace.core.records import Row
from roomspace.core.seeding import one_of, shuffled
from roomspace.tasks.suites.walks.wording import RING, THINGS, Walk, walk_row

# The count must not hint at the answer, but on squares and hexagons only one of the two can arrive.
# Hexagons need more, since they make no loop of eight moves.
_BLIND_MOVES = {"square": (3, 4), "hexagonal": (7, 8), "triangular": (3,), RING: (1,)}
_MOST_SPARE_PLACES = 6

Exits = Callable[[Step], list[tuple[str, Step]]]

_SLOPES = {"up-right": (1, 1), "up-left": (-1, 1), "down-right": (1, -1), "down-left": (-1, -1)}
_STEPS: dict[str, list[dict[str, Step]]] = {
    "square": [{"up": (0, 1), "down": (0, -1), "left": (-1, 0), "right": (1, 0)}],
    "triangular": [{"left": (-2, 0), "right": (2, 0), **_SLOPES}],
    # Drawn as a brick wall, whose two kinds of corner alternate like the squares of a chessboard.
    "hexagonal": [
        {"up": (0, 1), "down-left": (-1, 0), "down-right": (1, 0)},
        {"down": (0, -1), "up-left": (-1, 0), "up-right": (1, 0)},
    ],
}


def loop_item(name: str, things: int, target: int, rng: np.random.Generator) -> Row | None:
    ring_size = things + one_of(range(_MOST_SPARE_PLACES + 1), rng) if name == RING else None
    exits: Exits = partial(_round_ring, ring_size) if ring_size else partial(_along_tiles, name)
    places, moves = [one_of([STILL, (1, 0)], rng)], []
    while len(places) < things:
        if not (unseen := [way for way in exits(places[-1]) if way[1] not in places]):
            return None
        move, place = one_of(unseen, rng)
        moves.append(move)
        places.append(place)
    if not (back := _way_back(exits, places, places[target], _BLIND_MOVES[name], rng)):
        return None
    return walk_row(Walk(name, ring_size, shuffled(THINGS, rng)[:things], moves + back), target)


def _along_tiles(name: str, place: Step) -> list[tuple[str, Step]]:
    (x, y), kinds = place, _STEPS[name]
    return [(move, (x + dx, y + dy)) for move, (dx, dy) in kinds[(x + y) % len(kinds)].items()]


def _round_ring(size: int, place: Step) -> list[tuple[str, Step]]:
    return [
        (f"{count} {way}", ((place[0] + sign * count) % size, 0))
        for way, sign in (("clockwise", 1), ("anticlockwise", -1))
        for count in range(1, size)
    ]


def _way_back(
    exits: Exits, seen: list[Step], goal: Step, lengths: tuple[int, ...], rng: np.random.Generator
) -> list[str]:
    """A way of one of these lengths, over places not yet visited; empty if there is none."""
    ways: list[tuple[list[str], list[Step]]] = [([], seen[-1:])]
    barred = set(seen) - {goal}
    for length in range(1, max(lengths) + 1):
        ways = [
            ([*moves, move], [*places, to])
            for moves, places in ways
            if places[-1] != goal
            for move, to in exits(places[-1])
            if to not in barred and to not in places
        ]
        arrivals = [moves for moves, places in ways if places[-1] == goal]
        if arrivals and length in lengths:
            return one_of(arrivals, rng)
    return []
