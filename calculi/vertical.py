"""On, above, below and level with."""

import numpy as np

from roomspace.calculi.boxes import BoxCalculus, Boxes, share_length
from roomspace.calculi.grid import Integers

_WORDS = {
    "on": "on top of",
    "above": "directly above",
    "higher": "higher than {b} and off to one side",
    "level": "at least partly level with",
    "lower": "lower than {b} and off to one side",
    "below": "directly below",
    "carrying": "carrying",
}
_LEVEL = list(_WORDS).index("level")


def relate(a: Boxes, b: Boxes) -> Integers:
    shared = share_length(a, b)
    touching = (a[..., 1, 0] == b[..., 1, 1]) | (a[..., 1, 1] == b[..., 1, 0])
    # How far down the list it is from `level`, which has the converses on its other side.
    steps = np.where(shared[..., 0] & shared[..., 2], 2 + touching, 1) * ~shared[..., 1]
    return np.asarray(_LEVEL + np.where(a[..., 1, 0] >= b[..., 1, 1], -steps, steps))


VERTICAL = BoxCalculus(
    name="vertical",
    relate=relate,
    relations=_WORDS,
    convention=(
        "Exactly one of seven relations holds from A to B. Level: their ranges of height overlap "
        "by more than a point, wherever they stand. On top of: seen from above they share some "
        "area, and A's bottom is exactly as high as B's top. Directly above: they share some area, "
        "and A's bottom is higher than B's top, whatever lies between. Higher and off to one side: "
        "they share no area, and A's bottom is at least as high as B's top. A is carrying B, "
        "directly below it, or lower and off to one side, when B is on top of A, directly above "
        "it, or higher and off to one side."
    ),
)
