"""The direction matrix (Goyal and Egenhofer 2001), for boxes seen from above.

The lines of b's sides cut the floor into three strips each way, and so into nine areas. A box
covers a run of strips each way, so 36 of the matrix's 511 relations can occur.
"""

import numpy as np

from roomspace.calculi.boxes import BoxCalculus, Boxes
from roomspace.calculi.compass import SAME_TILE
from roomspace.calculi.grid import Integers
from roomspace.core.compass import compass_word

_RUNS = (0,), (0, 1), (1,), (1, 2), (2,), (0, 1, 2)  # Of strips, from the low side.
_RUN_OF = np.array([(0, 1, 5), (-1, 2, 3), (-1, -1, 4)])  # By its first and last strip.
_AREAS = ("SW", "S", "SE"), ("W", SAME_TILE, "E"), ("NW", "N", "NE")


def _runs(a: Boxes, b: Boxes, axis: int) -> Integers:
    first = (a[..., axis, :1] >= b[..., axis, :]).sum(axis=-1)
    last = (a[..., axis, 1:] > b[..., axis, :]).sum(axis=-1)
    return np.asarray(_RUN_OF[first, last])


def relate(a: Boxes, b: Boxes) -> Integers:
    return _runs(a, b, 2) * len(_RUNS) + _runs(a, b, 0)


def _phrase(areas: list[str]) -> str:
    if areas == [SAME_TILE]:
        return "wholly within the outline of"
    *others, last = (compass_word(area) for area in areas if area != SAME_TILE)
    if len(areas) == 1:
        return f"wholly to the {last} of"
    around = f"{', '.join(others)} and {last}" if others else last
    return f"spread to the {around} of {{b}}" + " and into its outline" * (SAME_TILE in areas)


_COVERED = [
    [_AREAS[row][column] for row in reversed(rows) for column in columns]
    for rows in _RUNS
    for columns in _RUNS
]


def _one_axis(axis: int, low: str, high: str) -> BoxCalculus:
    """Which strips a covers, along one axis."""
    first, last = compass_word(low), compass_word(high)
    words = {
        low: (first, f"only in the strip {first} of"),
        f"{low}.O": (f"{first}-and-middle", f"in the strip {first} of {{b}} and the middle one"),
        "O": ("middle", f"only in the middle strip, neither {first} nor {last} of"),
        f"O.{high}": (f"middle-and-{last}", f"in the strip {last} of {{b}} and the middle one"),
        high: (last, f"only in the strip {last} of"),
        f"{low}.O.{high}": ("all-three", f"in all three strips, both {first} and {last} of"),
    }
    return BoxCalculus(
        name=f"matrix_{'xyz'[axis]}",
        relate=lambda a, b: _runs(a, b, axis),
        relations={code: phrase for code, (_, phrase) in words.items()},
        choices={code: choice for code, (choice, _) in words.items()},
        convention=(
            f"The lines of B's {first} and {last} sides cut the floor into three endless strips: "
            f"one {first} of B, the middle one, and one {last} of B. A box is in the strips that "
            "it covers some area of, and an answer names all of them."
        ),
    )


MATRIX_X, MATRIX_Z = _one_axis(0, "W", "E"), _one_axis(2, "S", "N")
MATRIX = BoxCalculus(
    name="matrix",
    relate=relate,
    parts=(MATRIX_X, MATRIX_Z),
    relations={".".join(areas): _phrase(areas) for areas in _COVERED},
    convention=(
        "Seen from above, the lines of B's four sides, drawn without end, cut the floor into nine "
        'areas: B\'s own outline, and eight around it. "North of B" is only the area straight '
        'beyond its north side, and "north-east" the corner area. "Wholly" and "spread" name every '
        "area that A covers part of, and no other; touching an area's edge does not count. Heights "
        "play no part."
    ),
)
