"""The oriented point relation algebra with two lines through each point (Moratz 2006).

Regions 0 to 7 run anticlockwise from straight ahead. The even ones are rays.
"""

import numpy as np

from roomspace.calculi import intrinsic
from roomspace.calculi.grid import Integers
from roomspace.calculi.poses import PoseCalculus

_REGIONS = 8
_DIRECTIONS = ("F", "FL", "L", "BL", "B", "BR", "R", "FR")  # `intrinsic`'s codes, by region.
_FACINGS = (
    "the same way", "ahead and to its left", "to its left", "to its rear and its left",
    "the opposite way", "to its rear and its right", "to its right", "ahead and to its right",
)  # fmt: skip


def relate(a: Integers, b: Integers, side: int) -> Integers:
    of_b, of_a = intrinsic.relate(b, a, side), intrinsic.relate(a, b, side)  # These run clockwise.
    apart = -of_b % _REGIONS * _REGIONS + -of_a % _REGIONS
    together = _REGIONS**2 + 2 * (a[..., 2] - b[..., 2]) % _REGIONS
    return np.where(of_a == _REGIONS, together, apart)


def _phrase(direction: str) -> str:
    return intrinsic.WORDS[direction][1]


def _of_it(direction: str) -> str:
    return _phrase(direction).replace("{b}'s", "its").replace("{b}", "it")


OPRA2 = PoseCalculus(
    name="opra2",
    relate=relate,
    parts=(intrinsic.INTRINSIC,),
    relations={
        f"{i}_{j}": f"{_phrase(of_a)}, and turned so that the latter is {_of_it(of_b)}"
        for i, of_b in enumerate(_DIRECTIONS)
        for j, of_a in enumerate(_DIRECTIONS)
    }
    | {
        f"s_{i}": f"{_phrase('O')}, and turned so that the latter faces {facing}"
        for i, facing in enumerate(_FACINGS)
    },
    convention=(
        f'{intrinsic.OWN_DIRECTIONS} In "A is …, and turned so that the latter is …", the second '
        "half says where the other object is for A, by the way that A faces."
    ),
)
