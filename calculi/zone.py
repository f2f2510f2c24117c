"""The nine zones of a room."""

import numpy as np

from roomspace.calculi import compass
from roomspace.calculi.calculus import PlaceCalculus, StoryView
from roomspace.calculi.grid import Integers
from roomspace.core.compass import DIRECTIONS, compass_word

_NAMES = {f"{d}R": compass_word(d) for d in DIRECTIONS} | {"CR": "centre"}


def relate(a: Integers, side: int) -> Integers:
    thirds = 3 * a // side - 1
    return compass.direction_of(thirds[..., 0], thirds[..., 1])


def convention(side: int, view: StoryView) -> str:
    return (
        f"The grid is divided into nine equal zones of {side // 3} by {side // 3} tiles: the "
        'centre, and eight named by the compass. "In the north" means the middle zone of the '
        "northern third, and not the corners beside it."
    )


ZONE = PlaceCalculus(
    name="zone",
    alias="layout",
    prefixed=False,
    relate=relate,
    relations={code: f"in the {name} of" for code, name in _NAMES.items()},
    choices=_NAMES,
    convention=convention,
)

# The original benchmark's "in the room". `solve` reads its code, and no story states it.
ANYWHERE = PlaceCalculus(
    name="INR",
    prefixed=False,
    relate=lambda a, side: np.zeros(a.shape[:-1], np.int64),
    relations={"INR": "in"},
    convention="Every object is in the room.",
)
