"""Legs, drawers and doors, which many kinds of furniture share."""

from roomspace.render.geometry.models.parts import Finish, Part, Parts, pair
from roomspace.render.geometry.models.shapes import (
    Span,
    at,
    box,
    cylinder,
    ends,
    lathe,
    panel,
    rod,
)

PULL = 0.03  # How far a drawer or a door, with its handle, stands out from the carcass.
_FRONT = 0.012
_TURNED = ((0.45, 0), (0.65, 0.3), (0.95, 0.62), (0.55, 0.72), (1, 0.78), (1, 1))


def square_leg(finish: Finish, x: float, z: float, height: float, width: float) -> Part:
    return box(finish, at(x, width), (0, height), at(z, width))


def tapered_leg(finish: Finish, x: float, z: float, height: float, width: float) -> Part:
    return lathe(finish, ((0.5, 0), (1, 1)), at(x, width), (0, height), at(z, width), sides=8)


def turned_leg(finish: Finish, x: float, z: float, height: float, width: float) -> Part:
    return lathe(finish, _TURNED, at(x, width), (0, height), at(z, width), sides=6)


LEGS = (square_leg, tapered_leg, turned_leg)


def feet(
    finish: Finish, width: float, depth: float, height: float, thickness: float = 0.05
) -> Parts:
    """Four tapered feet, just inside the corners."""
    x, z = width / 2 - thickness, depth / 2 - thickness
    return pair(*(tapered_leg(finish, x, side, height, thickness) for side in (-z, z)))


def splayed_leg(finish: Finish, x: float, z: float, height: float, width: float) -> Part:
    """Its foot is at (x, z), and it leans in as it rises."""
    return rod(finish, (x, 0, z), (0.72 * x, height, 0.72 * z), 0.3 * width, taper=1.6)


def drawer(finish: Finish, pull: Finish, x: Span, y: Span, z: float, knobs: bool = False) -> Parts:
    """A drawer front on a carcass whose face is at z."""
    (left, right), (low, high) = ends(x), ends(y)
    level, out = (low + high) / 2, (z + _FRONT, z + PULL)
    yield from _front(finish, x, y, z)
    for share in (0.25, 0.75) if right - left > 0.62 else (0.5,):
        middle = left + share * (right - left)
        if knobs:
            yield cylinder(pull, at(middle, 0.04), at(level, 0.04), out, sides=6, axis="z")
        else:
            yield box(pull, at(middle, min(0.14, 0.4 * (right - left))), at(level, 0.018), out)


def door(finish: Finish, pull: Finish, x: Span, y: Span, z: float, opens_right: bool) -> Parts:
    """A panelled door, with its handle near the top of its free edge."""
    (left, right), (low, high) = ends(x), ends(y)
    yield from _front(finish, x, y, z)
    rim = min(0.06, (right - left) / 4, (high - low) / 4)
    field = (left + rim, right - rim), (low + rim, high - rim)
    yield panel(finish.shade(0.88), *field, z + _FRONT + 0.001)
    edge = right - rim / 2 if opens_right else left + rim / 2
    grip = (max(low + rim, high - rim - 0.13), high - rim)
    yield box(pull, at(edge, 0.016), grip, (z + _FRONT, z + PULL))


def _front(finish: Finish, x: Span, y: Span, z: float) -> Parts:
    """A raised board, and the dark gap around it."""
    (left, right), (low, high) = ends(x), ends(y)
    gap = 0.007
    yield panel(finish.shade(0.3), x, y, z + 0.001)
    yield box(finish, (left + gap, right - gap), (low + gap, high - gap), (z, z + _FRONT))
