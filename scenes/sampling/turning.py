"""Turn some chairs, so that where one stands does not tell which way it faces."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from roomspace.scenes.sampling.pieces import Piece, Rect
from roomspace.scenes.sampling.site import Site

_SEATS = {"ArmChair", "Chair"}
_CHANCE = 0.9  # Shared among those of a category, so most chairs round a table stay at it.
_TRIES = 12
_FARTHEST_MOVE = 0.8
_SKEW = 8.0  # Degrees.
_GAP = 0.06
_LEGROOM = 0.4
# No seat is moved into the floor before these.
_USED_FROM_THE_FRONT = {
    *_SEATS, "CounterTop", "Dresser", "Fridge", "Safe", "ShelvingUnit", "Sofa", "TVStand",
}  # fmt: skip


def with_turned_seats(rng: Random, site: Site, furniture: list[Piece]) -> list[Piece]:
    """The same pieces in the same order. One that finds no room to turn stays as it was."""
    pieces = list(furniture)
    counts = Counter(piece.asset.category for piece in pieces)
    for index, piece in enumerate(furniture):
        category = piece.asset.category
        if category not in _SEATS or rng.random() >= _CHANCE / counts[category]:
            continue
        others = pieces[:index] + pieces[index + 1 :]
        taken = [other.bounds for other in others]
        fronts = [_front(other) for other in others if other.asset.category in _USED_FROM_THE_FRONT]
        for moved in _pushed_aside(rng, piece):
            bounds = moved.bounds
            if (
                not any(bounds.meets(rect, _GAP) for rect in taken)
                and not any(map(bounds.meets, fronts))
                and site.allows(moved)
                and _has_legroom(moved, site, taken)
            ):
                pieces[index] = moved
                break
    return pieces


def _pushed_aside(rng: Random, seat: Piece) -> Iterator[Piece]:
    """Near its place, facing any of the four walls."""
    for _ in range(_TRIES):
        x, z = (at + rng.uniform(-_FARTHEST_MOVE, _FARTHEST_MOVE) for at in (seat.x, seat.z))
        for yaw in rng.sample((0, 90, 180, 270), 4):
            yield seat._replace(x=x, z=z, yaw=(yaw + rng.uniform(-_SKEW, _SKEW)) % 360)


def _has_legroom(seat: Piece, site: Site, taken: list[Rect]) -> bool:
    front = _front(seat)
    return site.holds(front, 0.0) and not any(map(front.meets, taken))


def _front(piece: Piece) -> Rect:
    """The floor just before it."""
    half, edge = piece.asset.size_x / 2, piece.asset.size_z / 2
    square_on = 90 * round(piece.yaw / 90)
    return Rect(-half, half, edge, edge + _LEGROOM).moved(piece.x, piece.z, square_on)
