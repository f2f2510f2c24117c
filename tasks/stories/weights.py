"""Weights for a room's candidate networks, under which no one fact hints at the answer.

A cue is one relation on one link. The Yes and the No networks are scaled in turn towards each
other, as in iterative proportional fitting, until each cue is about as common on both sides.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from roomspace.calculi.grid import Booleans, Integers
from roomspace.core.compiling import entry, inner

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
    lowest = relations.min()
    count = relations.max() - lowest + 1
    cues = relations + (count * np.arange(relations.shape[1]) - lowest)
    weights = Weights(sides.astype(np.float64, order="C"), np.empty(sides.shape[1]))
    shares = np.empty((2, count * len(importance)))
    _fit(np.ascontiguousarray(cues), importance.repeat(count), costs, shares, *weights)
    return weights


@entry
def _fit(
    cues: Integers, importance: Floats, costs: Floats, shares: Floats, sides: Floats, flaws: Floats
) -> None:
    for asked in range(len(flaws)):
        no, yes = sides[0, asked], sides[1, asked]
        for turn in range(_ROUNDS + 1):
            _tally(cues, no, shares[0])
            _tally(cues, yes, shares[1])
            if turn < _ROUNDS:
                _rescale(cues, importance, costs, shares, no, yes)
        flaws[asked] = 0
        for cue in range(len(importance)):
            flaws[asked] += abs(shares[1, cue] - shares[0, cue]) * importance[cue] / 2
        for network in range(len(costs)):
            flaws[asked] += yes[network] * costs[network]


@inner
def _tally(cues: Integers, weights: Floats, shares: Floats) -> None:
    """Scale one side's weights to sum to 1, and find each cue's share of them."""
    total = 0.0
    for network in range(len(weights)):
        total += weights[network]
    for cue in range(len(shares)):
        shares[cue] = 0
    for network in range(len(weights)):
        if weights[network]:
            weights[network] /= total
            for link in range(cues.shape[1]):
                shares[cues[network, link]] += weights[network]


@inner
def _rescale(
    cues: Integers, importance: Floats, costs: Floats, shares: Floats, no: Floats, yes: Floats
) -> None:
    """Move weight to the networks whose cues are commoner on the other side."""
    leans = shares[0]  # Overwritten as it is read.
    for cue in range(len(leans)):
        odds = (shares[1, cue] + _SMOOTHING) / (shares[0, cue] + _SMOOTHING)
        leans[cue] = importance[cue] * math.log(odds) if odds != 1 else 0.0
    for network in range(len(cues)):
        lean = 0.0
        for link in range(cues.shape[1]):
            lean += leans[cues[network, link]]
        if yes[network]:
            yes[network] *= math.exp(-costs[network] - lean)
        elif no[network]:
            no[network] *= math.exp(lean)
