"""Move a room's furniture to where nobody would put it."""

from random import Random

from roomspace.scenes.sampling.floor import SPACING, along_wall, draw_wall, is_allowed
from roomspace.scenes.sampling.groups import WALL_GAP
from roomspace.scenes.sampling.pieces import Piece, backed

_TRIES = 25
_PASSES = 2
_CLEAR_OF_WALLS = 0.35


def rearranged(
    rng: Random, side: float, furniture: list[Piece], on_walls: list[Piece]
) -> list[Piece]:
    """The same pieces, each with its load, in the same order.

    What stood by a wall goes out into the room at any angle, or else faces a wall; what stood
    free faces a wall. Pieces move one at a time, so one that finds no place can stay put.
    """
    pieces = list(furniture)
    taken = [piece.bounds for piece in pieces]
    waiting = sorted(range(len(pieces)), key=lambda i: -pieces[i].asset.size_x)
    for index in waiting * _PASSES:
        piece = pieces[index]
        if piece is not furniture[index]:
            continue
        by_wall = not piece.bounds.within(2 * WALL_GAP, side - 2 * WALL_GAP)
        in_the_way = taken[:index] + taken[index + 1 :]
        in_the_way += [thing.bounds for thing in on_walls if thing.base < piece.top]
        for attempt in range(_TRIES):
            adrift = by_wall == (attempt < 0.7 * _TRIES)
            moved = (_adrift if adrift else _facing_wall)(rng, side, piece)
            bounds = moved.bounds
            if not any(bounds.meets(r, SPACING) for r in in_the_way) and is_allowed(moved, side):
                pieces[index], taken[index] = moved, bounds
                break
    return pieces


def _adrift(rng: Random, side: float, piece: Piece) -> Piece:
    turned = Piece(piece.asset, yaw=rng.uniform(0, 360), carried=piece.carried)
    x, z = turned.bounds.max_x + _CLEAR_OF_WALLS, turned.bounds.max_z + _CLEAR_OF_WALLS
    return turned.moved(rng.uniform(x, side - x), rng.uniform(z, side - z))


def _facing_wall(rng: Random, side: float, piece: Piece) -> Piece:
    yaw, margin = draw_wall(rng), piece.asset.size_x / 2 + WALL_GAP
    spot = along_wall(side, yaw, rng.uniform(margin, side - margin), WALL_GAP)
    return backed(piece.asset, carried=piece.carried, yaw=180.0).moved(*spot, yaw)
