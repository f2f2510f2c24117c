"""Move a room's furniture to where nobody would put it."""

from random import Random

from roomspace.scenes.sampling.floor import SPACING
from roomspace.scenes.sampling.groups import WALL_GAP
from roomspace.scenes.sampling.pieces import Piece, backed
from roomspace.scenes.sampling.site import Site

_TRIES = 25
_PASSES = 2
_CLEAR_OF_WALLS = 0.35


def rearranged(
    rng: Random, site: Site, furniture: list[Piece], on_walls: list[Piece]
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
        by_wall = not site.holds(piece.bounds, 2 * WALL_GAP)
        others = taken[:index] + taken[index + 1 :]
        in_the_way = others + [thing.bounds for thing in on_walls if thing.base < piece.top]
        for attempt in range(_TRIES):
            adrift = by_wall == (attempt < 0.7 * _TRIES)
            moved = (_adrift if adrift else _facing_wall)(rng, site, piece)
            bounds = moved.bounds
            if (
                not any(bounds.meets(r, SPACING) for r in in_the_way)
                and site.allows(moved)
                and site.can_be_walked([*others, bounds])
            ):
                pieces[index], taken[index] = moved, bounds
                break
    return pieces


def _adrift(rng: Random, site: Site, piece: Piece) -> Piece:
    turned = Piece(piece.asset, yaw=rng.uniform(0, 360), carried=piece.carried)
    x, z = turned.bounds.max_x + _CLEAR_OF_WALLS, turned.bounds.max_z + _CLEAR_OF_WALLS
    west, east, south, north = site.bounds
    return turned.moved(rng.uniform(west + x, east - x), rng.uniform(south + z, north - z))


def _facing_wall(rng: Random, site: Site, piece: Piece) -> Piece:
    side, margin = site.draw_side(rng), piece.asset.size_x / 2 + WALL_GAP
    spot = side.point(rng.uniform(margin, side.length - margin), WALL_GAP)
    return backed(piece.asset, carried=piece.carried, yaw=180.0).moved(*spot, side.yaw)
