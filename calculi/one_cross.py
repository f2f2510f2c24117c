"""The single-cross calculus (Freksa 1992), seen from the middle of the south side."""

import numpy as np

from roomspace.calculi.calculus import PointCalculus
from roomspace.calculi.compass import direction_of
from roomspace.calculi.grid import Integers

SIGHT_LINE = (
    "You stand on the grid's southern boundary, halfway between its corners. To say how A is seen "
    "relative to B, turn to face B. The line from you through B divides your left from your right. "
    "A second line through B, at right angles to the first, divides in front (your side) from "
    "behind."
)


def from_door(a: Integers, b: Integers, side: int) -> tuple[Integers, Integers, Integers]:
    """The viewer, relatum and referent, in half tiles so that all are integers."""
    return np.array([side, 0]), 2 * b + 1, 2 * a + 1


def sight_frame(
    viewer: Integers, relatum: Integers, referent: Integers
) -> tuple[Integers, Integers, Integers]:
    """How far the referent is behind and to the left of the relatum, and how far off the viewer
    is, each times that last distance."""
    sight_x, sight_z = relatum[..., 0] - viewer[..., 0], relatum[..., 1] - viewer[..., 1]
    x, z = referent[..., 0] - relatum[..., 0], referent[..., 1] - relatum[..., 1]
    return sight_x * x + sight_z * z, sight_x * z - sight_z * x, sight_x**2 + sight_z**2


def relate_points(viewer: Integers, relatum: Integers, referent: Integers) -> Integers:
    behind, left, _ = sight_frame(viewer, relatum, referent)
    return direction_of(np.sign(left), np.sign(behind))  # Mirrored: the sectors run anticlockwise.


def relate(a: Integers, b: Integers, side: int) -> Integers:
    return relate_points(*from_door(a, b, side))


_WORDS = {
    "sb": ("behind", "straight behind"),
    "lb": ("behind-left", "behind and to the left of"),
    "sl": ("left", "straight to the left of"),
    "lf": ("front-left", "in front of and to the left of"),
    "sf": ("front", "straight in front of"),
    "rf": ("front-right", "in front of and to the right of"),
    "sr": ("right", "straight to the right of"),
    "rb": ("behind-right", "behind and to the right of"),
    "sam": ("overlap", "in the same place as"),
}

ONE_CROSS = PointCalculus(
    name="one_cross",
    view="north_facing",
    guides=("line of sight",),
    relate=relate,
    relations={code: f"seen {phrase}" for code, (_, phrase) in _WORDS.items()},
    choices={code: choice for code, (choice, _) in _WORDS.items()},
    convention=(
        f'{SIGHT_LINE} "Straight", or a direction of one word, means exactly on one of these '
        'lines. "Overlap" and "in the same place" mean on the same tile.'
    ),
)
