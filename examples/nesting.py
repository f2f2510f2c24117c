"""A calculus of boxes: how two outlines lie, seen from above.

roomspace build --size 100 --out out/nesting --plugin examples/nesting.py --kinds nesting
"""

import numpy as np

from roomspace.calculi import BoxCalculus


def relate(a, b):
    a, b = a[..., ::2, :], b[..., ::2, :]  # x and z.
    low, high, other_low, other_high = a[..., 0], a[..., 1], b[..., 0], b[..., 1]
    inside = ((other_low <= low) & (high <= other_high)).all(axis=-1)
    around = ((low <= other_low) & (other_high <= high)).all(axis=-1)
    strips = ((low < other_high) & (other_low < high)).sum(axis=-1)
    return np.select([inside, around, strips == 2, strips == 1], [0, 1, 2, 3], 4)


CALCULI = [
    BoxCalculus(
        name="nesting",
        relate=relate,
        relations={
            "inside": "nested in",
            "around": "nested around",
            "across": "lying partly across",
            "abreast": "abreast of",
            "diagonal": "diagonally across from",
        },
        convention=(
            "Boxes are seen from above. A is nested in B if no part of it lies outside B, and "
            "nested around B if it is larger and B is nested in it. Otherwise compare their "
            "west-to-east extents, and their south-to-north extents. A lies partly across B if "
            "both pairs of extents share some length, is abreast of B if just one pair does, and "
            "is diagonally across from B if neither does."
        ),
    )
]
