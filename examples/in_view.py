"""A calculus of poses: whether two objects have each other in view.

roomspace build --size 100 --out out/in-view --plugin examples/in_view.py --kinds in_view+o2
"""

import numpy as np

from roomspace.calculi import PoseCalculus

STEPS = np.array([(0, 1), (1, 0), (0, -1), (-1, 0)])  # One tile forward, by heading.


def sees(a, b):
    """Whether b is within 45 degrees of the way that a faces."""
    offset = b[..., :2] - a[..., :2]
    ahead = (offset * STEPS[a[..., 2]]).sum(axis=-1)
    return (ahead > 0) & (2 * ahead >= np.abs(offset).sum(axis=-1))


def relate(a, b, side):
    return sees(a, b) + 2 * sees(b, a)


CALCULI = [
    PoseCalculus(
        name="in_view",
        relate=relate,
        relations={
            "neither": "neither watching nor watched by",
            "watching": "watching {b} unseen",
            "watched": "unaware of being watched by",
            "both": "face to face with",
        },
        convention=(
            "An object watches whatever is at least one tile ahead of it, and no further to its "
            'side than ahead. "Unseen" and "unaware" mean that only one of the two watches the '
            'other, and "face to face" that both do.'
        ),
    )
]
