"""Projection-based cardinal directions (Frank 1991, Ligozat 1998)."""

import numpy as np

from roomspace.calculi import compass
from roomspace.calculi.calculus import StoryView
from roomspace.calculi.grid import Integers, offsets
from roomspace.core.compass import DIRECTIONS, compass_word


def relate(a: Integers, b: Integers, side: int) -> Integers:
    east, north = offsets(a, b)
    return compass.direction_of(np.sign(east), np.sign(north))


def convention(side: int, view: StoryView) -> str:
    if view == "top_down":
        rule = (
            '"north" means in the same column of tiles and further north, "east" means in the '
            'same row and further east, and "north-east" means both further north and further '
            "east, by any amounts"
        )
    else:
        rule = (
            '"behind" alone means neither to the left nor to the right, "right" alone means '
            'neither in front nor behind, and "behind and to the right" means both, by any amounts'
        )
    return (
        f"{compass.viewer_convention(view)}Directions are exact: {rule}. "
        'The other directions work alike, and "overlap" means on the same tile.'
    )


CARDINAL = compass.CompassCalculus(
    name="cardinal",
    alias="o2",
    prefixed=False,
    relate=relate,
    relations={d: f"to the {compass_word(d)} of" for d in DIRECTIONS}
    | {compass.SAME_TILE: "on the same tile as"},
    choices=compass.CHOICES,
    convention=convention,
)
