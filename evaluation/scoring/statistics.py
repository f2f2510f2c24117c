"""95% intervals, for questions that come in clusters and for runs that are repeated."""

import math
from collections.abc import Sequence
from functools import cache
from statistics import NormalDist, stdev

import numpy as np
from numpy.typing import NDArray

Interval = tuple[float, float]
_COVERAGE = 0.95
_EXACT_DEGREES = 200


@cache
def t_critical(degrees: int) -> float:
    """Student's two-sided 95% point. It is worked out here so that scoring needs no SciPy."""
    z = NormalDist().inv_cdf((1 + _COVERAGE) / 2)
    if degrees > _EXACT_DEGREES:
        return z + (z**3 + z) / (4 * degrees) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * degrees**2)
    # With t = √ν·tan θ, the density of θ is proportional to cos^(ν−1) θ.
    angles = np.linspace(0, math.pi / 2, 20_001)
    density = np.cos(angles) ** (degrees - 1)
    mass = np.concatenate([[0], np.cumsum(density[1:] + density[:-1])])
    return math.sqrt(degrees) * math.tan(np.interp(_COVERAGE * mass[-1], mass, angles))


def _clustered_variance(values: NDArray[np.float64], rooms: NDArray[np.int64]) -> tuple[float, int]:
    """The variance of the mean, and the number of clusters."""
    _, index = np.unique(rooms, return_inverse=True)
    sums = np.bincount(index, weights=values - values.mean())
    count = len(sums)
    return float(count / max(count - 1, 1) * (sums**2).sum() / len(values) ** 2), count


def mean_interval(values: NDArray[np.float64], rooms: NDArray[np.int64]) -> Interval | None:
    """None for one cluster, which says nothing of the spread."""
    variance, count = _clustered_variance(values, rooms)
    if count < 2:
        return None
    margin = t_critical(count - 1) * math.sqrt(variance)
    return float(values.mean()) - margin, float(values.mean()) + margin


def share_interval(values: NDArray[np.float64], rooms: NDArray[np.int64]) -> Interval | None:
    """Wilson's interval at the effective sample size, so that it holds near 0 and 1 too."""
    variance, count = _clustered_variance(values, rooms)
    if count < 2:
        return None
    share, t = float(values.mean()), t_critical(count - 1)
    size = min(len(values), share * (1 - share) / variance) if variance > 1e-15 else count
    centre = share + t**2 / (2 * size)
    margin = t * math.sqrt(share * (1 - share) / size + t**2 / (4 * size**2))
    scale = 1 + t**2 / size
    return max(0.0, (centre - margin) / scale), min(1.0, (centre + margin) / scale)


def prediction_margin(accuracies: Sequence[float]) -> float | None:
    """How far from this mean the mean of as many repeats again may fall."""
    count = len(accuracies)
    if count < 2:
        return None
    return t_critical(count - 1) * stdev(accuracies) * math.sqrt(2 / count)


@cache
def guessed_jaccard(choices: int, right: int) -> float:
    """The mean Jaccard index over every non-empty set of the choices."""
    # Each right choice is in half of the sets, whatever wrong ones are.
    wrong = choices - right
    sets = 2**choices - 1
    return sum(
        math.comb(wrong, extra) * right * 2**right / (2 * sets * (right + extra))
        for extra in range(wrong + 1)
        if right
    )
