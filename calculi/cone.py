"""Cone-shaped cardinal directions (Frank 1991)."""

import numpy as np

from roomspace.calculi import compass
from roomspace.calculi.calculus import StoryView
from roomspace.calculi.grid import Integers, offsets
from roomspace.core.compass import DIRECTIONS, compass_word


def relate(a: Integers, b: Integers, side: int) -> Integers:
    east, north = offsets(a, b)
    # |e| > |n|·tan 22.5° is |e| + |n| > |n|·√2. No tile lies on that line, as √2 is irrational.
    spread = (np.abs(east) + np.abs(north)) ** 2
    return compass.direction_of(
        np.sign(east) * (spread > 2 * north**2), np.sign(north) * (spread > 2 * east**2)
    )


def convention(side: int, view: StoryView) -> str:
    example = CONE.words("cone:N", view).phrase.removesuffix(" of")
    axis = "due north" if view == "top_down" else "the direction that you face"
    return (
        f"{compass.viewer_convention(view)}Rough directions divide the plane around an object "
        f'into eight equal sectors of 45 degrees: "{example}" means within 22.5 degrees of '
        f'{axis}, and so on round. "Overlap" and "in the same place" mean on the same tile.'
    )


class _Cone(compass.CompassCalculus):
    hedge = "roughly "


CONE = _Cone(
    name="cone",
    relate=relate,
    relations={d: f"{_Cone.hedge}{compass_word(d)} of" for d in DIRECTIONS}
    | {compass.SAME_TILE: "in the same place as"},
    choices=compass.CHOICES,
    convention=convention,
)
