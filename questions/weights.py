"""Weights for a room's candidate networks, under which no one fact hints at the answer.

A cue is one relation on one link. The Yes and the No networks are scaled in turn towards each
other, as in iterative proportional fitting, until each cue is about as common on both sides.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from roomspace.calculi.grid import Booleans, Integers

Floats = NDArray[np.float64]

_ROUNDS = 6
_SMOOTHING = 0.02  # Keeps a cue that one side lacks from having infinite odds.


class Weights(NamedTuple):
    sides: Floats
    """`[answer, asked, network]`, with No first. Each side sums to 1 over the networks."""
    flaws: Floats
    """For each asked relation, the share of cues that still differ, plus the Yes side's cost."""


def weigh(relations: Integers, importance: Floats, costs: Floats, sides: Booleans) -> Weights:
    """`relations` is `[network, link]`. `importance` is by link and sums to 1, `costs` is by
    network, and `sides` says which networks give which answer, laid out as in `Weights`."""
    values = np.arange(relations.min(), relations.max() + 1)
    cues = (relations[..., None] == values).reshape(len(relations), -1).astype(np.float64)
    importance = importance.repeat(len(values))
    blame, damping, ones = (cues * importance).T, np.exp(-costs), np.ones((len(costs), 1))
    weights = sides / (sides @ ones)
    for _ in range(_ROUNDS):
        no, yes = weights @ cues + _SMOOTHING
        lean = np.exp(np.log(yes / no) @ blame)
        weights[0] *= lean
        weights[1] *= damping / lean
        weights /= weights @ ones
    gaps = np.abs((weights[1] - weights[0]) @ cues)
    return Weights(weights, gaps @ importance / 2 + weights[1] @ costs)
