from itertools import combinations

import numpy as np
import pytest
from scipy import stats

from roomspace.evaluation.scoring import statistics
from roomspace.tasks.answers.marking import jaccard


@pytest.mark.parametrize("degrees", [1, 2, 3, 9, 30, 200, 201, 10_000])
def test_t_agrees_with_scipy(degrees):
    assert statistics.t_critical(degrees) == pytest.approx(stats.t.ppf(0.975, degrees), rel=1e-5)


def test_equal_clusters_give_the_t_interval_of_their_means():
    values = np.random.default_rng(0).normal(size=(8, 5))
    expected = stats.ttest_1samp(values.mean(axis=1), 0).confidence_interval()
    found = statistics.mean_interval(values.ravel(), np.repeat(np.arange(8), 5))
    assert found == pytest.approx(tuple(expected), rel=1e-4)


@pytest.mark.parametrize("right", [0, 700, 2000])
def test_independent_rows_give_wilsons_interval(right):
    values = (np.arange(2000) < right).astype(float)
    expected = stats.binomtest(right, 2000).proportion_ci(method="wilson")
    assert statistics.share_interval(values, np.arange(2000)) == pytest.approx(expected, abs=1e-4)


def test_intervals_cover_when_a_rooms_rows_go_together():
    random, rooms = np.random.default_rng(1), np.repeat(np.arange(30), 20)
    covered = 0
    for _ in range(1000):
        values = (random.random(600) < random.beta(1.4, 0.6, 30)[rooms]).astype(float)
        low, high = statistics.share_interval(values, rooms)
        covered += low < 0.7 < high
    assert 930 <= covered <= 980


def test_one_room_has_no_interval():
    assert statistics.share_interval(np.array([1.0, 0.0]), np.zeros(2, int)) is None
    assert statistics.mean_interval(np.array([1.0, 0.0]), np.zeros(2, int)) is None


def test_prediction_margin():
    expected = stats.t.ppf(0.975, 2) * 0.1 * (1 / 3 + 1 / 3) ** 0.5
    assert statistics.prediction_margin([0.5, 0.6, 0.7]) == pytest.approx(expected, rel=1e-4)
    assert statistics.prediction_margin([0.5]) is None


@pytest.mark.parametrize(("choices", "right"), [(8, 1), (8, 3), (8, 8), (3, 0)])
def test_the_guess_rate_is_the_mean_over_every_set(choices, right):
    sets = [s for size in range(1, choices + 1) for s in combinations(range(choices), size)]
    expected = np.mean([jaccard(guess, range(right)) for guess in sets])
    assert statistics.guessed_jaccard(choices, right) == pytest.approx(expected)
