"""The ternary point configuration calculus (Moratz and Ragni 2008), with single cross's viewer."""

import numpy as np

from roomspace.calculi.calculus import PointCalculus
from roomspace.calculi.compass import direction_of
from roomspace.calculi.grid import Integers
from roomspace.calculi.one_cross import SIGHT_LINE, from_door, sight_frame

_SECTORS = {
    "sb": ("straight-behind", "straight behind"),
    "lb": ("behind-slightly-left", "behind and slightly to the left of"),
    "bl": ("left-slightly-behind", "to the left of and slightly behind"),
    "sl": ("straight-left", "straight to the left of"),
    "fl": ("left-slightly-front", "to the left of and slightly in front of"),
    "lf": ("front-slightly-left", "in front of and slightly to the left of"),
    "sf": ("straight-front", "straight in front of"),
    "rf": ("front-slightly-right", "in front of and slightly to the right of"),
    "fr": ("right-slightly-front", "to the right of and slightly in front of"),
    "sr": ("straight-right", "straight to the right of"),
    "br": ("right-slightly-behind", "to the right of and slightly behind"),
    "rb": ("behind-slightly-right", "behind and slightly to the right of"),
}
_RANGES = {"c": ("close", "a short way"), "d": ("distant", "a long way")}
_SAME = len(_RANGES) * len(_SECTORS)
# By single-cross relation: the sector nearer the line of sight, and the one further to the side.
_SPLIT = np.array([(0, 0), (1, 2), (3, 3), (5, 4), (6, 6), (7, 8), (9, 9), (11, 10), (_SAME,) * 2])


def relate_points(viewer: Integers, relatum: Integers, referent: Integers) -> Integers:
    behind, left, sight = sight_frame(viewer, relatum, referent)
    sideways = np.abs(left) > np.abs(behind)
    sector = _SPLIT[direction_of(np.sign(left), np.sign(behind)), sideways.astype(np.int64)]
    indices: Integers = sector + len(_SECTORS) * (behind**2 + left**2 >= sight**2)
    return indices


def relate(a: Integers, b: Integers, side: int) -> Integers:
    return relate_points(*from_door(a, b, side))


_WORDS = {
    letter + sector: (f"{range_choice}-{choice}", f"seen {range_phrase} {phrase}")
    for letter, (range_choice, range_phrase) in _RANGES.items()
    for sector, (choice, phrase) in _SECTORS.items()
} | {"sam": ("overlap", "seen at the same spot as")}

TPCC = PointCalculus(
    name="tpcc",
    view="north_facing",
    guides=("line of sight", "range"),
    relate=relate,
    relations={code: phrase for code, (_, phrase) in _WORDS.items()},
    choices={code: choice for code, (choice, _) in _WORDS.items()},
    convention=(
        f'{SIGHT_LINE} "Straight" means exactly on one of these lines. "Slightly" marks the '
        "smaller of A's two offsets from B; when they are equal, it marks the one to the left or "
        'right. A is "close", or "a short way" off, if its distance from B is less than your '
        'distance from B, and otherwise "distant", or "a long way" off. '
        '"Overlap" and "at the same spot" mean on the same tile, which is neither.'
    ),
)
