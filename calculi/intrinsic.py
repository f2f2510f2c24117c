"""Directions in an object's own frame (Levinson 1996): where a is for b, as b faces."""

import numpy as np

from roomspace.calculi.compass import direction_of
from roomspace.calculi.grid import Integers, offsets
from roomspace.calculi.poses import PoseCalculus
from roomspace.core.compass import STRAIGHT_STEPS

_SINES, _COSINES = np.array(STRAIGHT_STEPS).T  # By heading.

# None is a viewer's phrase, since one story may use both.
WORDS = {
    "F": ("ahead", "straight ahead of {b}"),
    "FR": ("ahead-right", "ahead of {b} and to its right"),
    "R": ("right", "straight out to {b}'s right"),
    "BR": ("rear-right", "to the rear of {b} and to its right"),
    "B": ("rear", "straight to the rear of {b}"),
    "BL": ("rear-left", "to the rear of {b} and to its left"),
    "L": ("left", "straight out to {b}'s left"),
    "FL": ("ahead-left", "ahead of {b} and to its left"),
    "O": ("overlap", "on {b}'s own tile"),
}
OWN_DIRECTIONS = (
    '"Ahead of B", "to the rear of B", "to its left" and "B\'s right" go by the way that B itself '
    'faces, wherever you stand: if B faces north, its right is east. "Straight" means in the same '
    'row or column of tiles, and "ahead of B and to its left" means both, by any amounts.'
)


def relate(a: Integers, b: Integers, side: int) -> Integers:
    east, north = map(np.sign, offsets(a, b))
    sine, cosine = _SINES[b[..., 2]], _COSINES[b[..., 2]]
    return direction_of(east * cosine - north * sine, east * sine + north * cosine)


INTRINSIC = PoseCalculus(
    name="intrinsic",
    relate=relate,
    relations={code: phrase for code, (_, phrase) in WORDS.items()},
    choices={code: choice for code, (choice, _) in WORDS.items()},
    convention=OWN_DIRECTIONS,
)
