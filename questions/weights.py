"""Weights for a room's candidate networks, under which no one fact hints at the answer.

This is kernel mean matching. Two networks are alike as far as they have the same relations in
the same places, and the Yes and the No networks are weighted until each side has every relation,
in every place, about as often as the other.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from roomspace.calculi.grid import Booleans, Integers

Floats = NDArray[np.float64]

_ROUNDS = 8
_STEP = 2.0


class Weights(NamedTuple):
    sides: Floats
    """`[answer, network, relation]`, with No first. Each side sums to 1 for each relation."""
    flaws: Floats
    """For each relation, the hints and the dullness that are left."""


def weigh(relations: Integers, importance: Floats, dullness: Floats, sides: Booleans) -> Weights:
    """`relations` is `[network, link]`, and `sides` says who can answer what, as in `Weights`."""
    alike = (relations[:, None] == relations) @ importance
    pull = np.array([1.0, -1.0])[:, None, None]
    weights = sides / sides.sum(axis=1, keepdims=True)
    for _ in range(_ROUNDS):
        lean = alike @ (weights[1] - weights[0])
        weights *= np.exp(_STEP * (pull * lean - dullness[:, None]))
        weights /= weights.sum(axis=1, keepdims=True)
    gap = weights[1] - weights[0]
    return Weights(weights, (gap * (alike @ gap)).sum(axis=0) / 2 + dullness @ weights[1])
