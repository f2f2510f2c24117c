"""Furniture that is placed as one: a table with its chairs, a sofa facing its television.

A group is laid out facing +z, with the wall, if it wants one, along z = 0.
"""

from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from roomspace.scenes.catalogue import Asset
from roomspace.scenes.sampling.pieces import Piece, Rect, backed, enclosing
from roomspace.scenes.sampling.stock import pick, stock
from roomspace.scenes.surfaces import HEADBOARD_DEPTH, is_round, rest_height

MAX_TUCK = 0.2
WALL_GAP = 0.025  # As in ProcTHOR's houses.

_FRONT_ROOM = 0.5
_ROOM_ALL_ROUND = 0.35
_SHAPELESS = {"Box", "FloorLamp", "GarbageBag", "HousePlant", "Plunger", "RoomDecor", "Stool"}


class Group(NamedTuple):
    """`clear` is floor that no other furniture may take. `middle` is the chance of no wall."""

    pieces: list[Piece]
    clear: Rect
    middle: float = 0.0


Recipe = Callable[[Random, float], Group]  # The number is the room's shorter side.


def _along_wall(*pieces: Piece, front: float = _FRONT_ROOM, middle: float = 0.0) -> Group:
    bounds = enclosing([piece.bounds for piece in pieces])
    return Group(list(pieces), bounds._replace(max_z=bounds.max_z + front), middle)


def _free_standing(pieces: list[Piece], middle: float) -> Group:
    clear = enclosing([piece.bounds for piece in pieces]).grown(_ROOM_ALL_ROUND)
    return Group(pieces, clear, middle)


def _beside(first: Asset, second: Asset, hand: int, gap: float = 0.0) -> Piece:
    return backed(second, hand * ((first.size_x + second.size_x) / 2 + gap))


def _hand(rng: Random) -> int:
    return rng.choice((-1, 1))


def alone(category: str) -> Recipe:
    def recipe(rng: Random, side: float) -> Group:
        if category == "HousePlant":
            asset = pick(rng, category, height=(0.6, 2.0))
        else:
            asset = pick(rng, category)
        if category in _SHAPELESS:
            piece = backed(asset, yaw=rng.uniform(0, 360))
            return _along_wall(piece, front=0.0, middle=0.3 * (category in ("Box", "Stool")))
        return _along_wall(backed(asset), middle=0.5 * (category in ("DogBed", "Ottoman")))

    return recipe


def bed(rng: Random, side: float) -> Group:
    frame, table = pick(rng, "Bed"), pick(rng, "SideTable")
    offsets = (-0.23, 0.23) if frame.size_x > 1.3 else (0.0,)
    pillow = pick(rng, "Pillow", width=(0.43, 0.6 if frame.size_x < 1.6 else 0.7))
    z = HEADBOARD_DEPTH + 0.02 + (pillow.size_z - frame.size_z) / 2
    pillows = tuple(
        Piece(pillow, offset * frame.size_x * 1.03, z, base=rest_height(frame))
        for offset in offsets
    )
    hands = rng.choice([(), (-1,), (1,), (-1,), (1,), (-1, 1)])
    gap = rng.choice((0.0, 0.18))
    # Half lie along the wall, so that a bed's place does not tell which end is its head.
    placed = backed(frame, carried=pillows, yaw=rng.choice((0.0, 0.0, 90.0, 270.0)))
    reach = placed.bounds.max_x + gap + table.size_x / 2
    return _along_wall(placed, *(backed(table, hand * reach) for hand in hands))


def _television_on(rng: Random, stand: Asset) -> tuple[Piece, ...]:
    sets = stock("Television", width=(0.0, stand.size_x), depth=(0.12, stand.size_z))
    return (Piece(rng.choice(sets), base=stand.size_y),) if sets else ()


def dresser(rng: Random, side: float) -> Group:
    chest = pick(rng, "Dresser")
    television = _television_on(rng, chest) if rng.random() < 0.2 else ()
    return _along_wall(backed(chest, carried=television))


def _drawn_up(rng: Random, seat: Asset, x: float, edge: float, tucks: bool = True) -> Piece:
    """A seat facing a table's edge at z = `edge`: tucked under, touching, or pushed back."""
    roll, yaw, gap = rng.random(), 180.0, 0.0
    if roll < 0.55 and tucks:
        gap = -rng.uniform(0.16, MAX_TUCK)
    elif roll > 0.7:
        yaw, gap = yaw + rng.uniform(-15, 15), rng.uniform(0.15, 0.25)
    return backed(seat, x, yaw=yaw).moved(0.0, edge + gap)


def desk(rng: Random, side: float) -> Group:
    table = pick(rng, "Desk")
    chair = _drawn_up(rng, pick(rng, "Chair"), 0.0, table.size_z)
    return _along_wall(backed(table), chair, front=0.2)


def _places(length: float, seat: Asset) -> tuple[float, ...]:
    """Where seats fit along a side, clear of each other and of the legs."""
    apart = seat.size_x + 0.16
    return (-apart / 2, apart / 2) if length - 2 * MAX_TUCK >= apart + seat.size_x else (0.0,)


def dining_set(rng: Random, side: float) -> Group:
    table, chair = pick(rng, "DiningTable"), pick(rng, "Chair")
    along = (0.0,) if is_round(table) else _places(table.size_x, chair)
    places = [(x, table.size_z / 2, yaw) for x in along for yaw in (0, 180)]
    if table.size_z >= chair.size_x + 2 * MAX_TUCK:
        places += [(0.0, table.size_x / 2, yaw) for yaw in (90, 270)]
    chairs = (
        _drawn_up(rng, chair, x, edge).moved(0.0, 0.0, yaw)
        for x, edge, yaw in places[: rng.choice((1, 2, 2, 3, 4, 4))]
    )
    return _free_standing([Piece(table), *chairs], middle=0.85)


def island(rng: Random, side: float) -> Group:
    top = pick(rng, "CounterTop", width=(1.2, 1.9), depth=(0.9, 0.95))
    stool = pick(rng, "Stool", height=(0.55, 0.8))
    stools = (
        _drawn_up(rng, stool, x, top.size_z / 2, tucks=False) for x in _places(top.size_x, stool)
    )
    return _free_standing([Piece(top), *stools], middle=1.0)


def counter(rng: Random, side: float) -> Group:
    depth = rng.choice([(0.6, 0.65), (1.2, 1.9), (1.2, 1.9)])
    return _along_wall(backed(pick(rng, "CounterTop", width=(1.8, 3.1), depth=depth)), front=0.6)


def counter_and_fridge(rng: Random, side: float) -> Group:
    (top,) = counter(rng, side).pieces
    return _along_wall(top, _beside(top.asset, pick(rng, "Fridge"), -1), front=0.6)


def lounge(rng: Random, side: float) -> Group:
    stand, sofa = pick(rng, "TVStand"), pick(rng, "Sofa")
    back = stand.size_z + rng.uniform(1.7, 2.2) + sofa.size_z
    if side - back < 1.8 and rng.random() < 0.6:
        back = side - 2 * WALL_GAP
    seats = (piece.moved(0.0, back, 180) for piece in _seating(rng, sofa))
    pieces = [backed(stand, carried=_television_on(rng, stand)), *seats]
    return _along_wall(*pieces, front=0.0)


def sofa_corner(rng: Random, side: float) -> Group:
    return _along_wall(*_seating(rng, pick(rng, "Sofa")))


def _seating(rng: Random, sofa: Asset) -> Iterator[Piece]:
    yield backed(sofa)
    hand, table = _hand(rng), pick(rng, "CoffeeTable")
    if rng.random() < 0.8:
        yield backed(table).moved(0.0, sofa.size_z + 0.4)
    if rng.random() < 0.4:
        yield _beside(sofa, pick(rng, "SideTable"), hand, rng.choice((0.0, 0.18)))
    if rng.random() < 0.55:
        chair = backed(pick(rng, "ArmChair"), yaw=(hand * rng.choice((90, 90, 65))) % 360)
        x = max(table.size_x / 2 + 0.35, sofa.size_x / 2 - 0.2) + chair.bounds.max_x
        yield chair.moved(-hand * x, sofa.size_z + 0.2)


def reading_corner(rng: Random, side: float) -> Group:
    chair = pick(rng, "ArmChair")
    return _along_wall(backed(chair), _beside(chair, pick(rng, "FloorLamp"), _hand(rng), 0.15))


def toilet(rng: Random, side: float) -> Group:
    bowl = pick(rng, "Toilet")
    plunger = [_beside(bowl, pick(rng, "Plunger"), _hand(rng), 0.2)] * (rng.random() < 0.6)
    return _along_wall(backed(bowl), *plunger)


def sink(rng: Random, side: float) -> Group:
    basin, faucet = pick(rng, "Sink"), pick(rng, "Faucet")
    z = (faucet.size_z - basin.size_z) / 2
    return _along_wall(backed(basin, carried=(Piece(faucet, z=z, base=basin.size_y),)))


def laundry(rng: Random, side: float) -> Group:
    washer = pick(rng, "WashingMachine")
    dryer = [_beside(washer, pick(rng, "ClothesDryer"), _hand(rng))] * (rng.random() < 0.4)
    return _along_wall(backed(washer), *dryer)
