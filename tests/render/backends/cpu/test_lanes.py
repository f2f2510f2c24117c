import numba
import numpy as np

from roomspace.render.backends.cpu import lanes
from roomspace.render.backends.cpu.lanes import load, store


@numba.njit
def work_out(values, table, results):
    x = load(values, 1)
    within = lanes.minimum(lanes.maximum(x, 0), 9)
    whole = lanes.rounded(within)
    store(results, 0, within)
    store(results, 8, lanes.floats(lanes.gather(table, whole) << 1 | 1))
    store(results, 16, lanes.where(x < 3, 1 - within / 2, lanes.root(within) * 2))
    return lanes.any_of(x > 50), lanes.any_of(within > 50), lanes.lane(whole, 2)


def test_lanes_agree_with_numpy_and_a_nan_is_clamped():
    values = np.array([7, -2.5, 0.4, 2.6, 4, 8.7, 99, np.nan, np.inf], np.float32)
    table, results = np.arange(200, 210, dtype=np.uint8), np.empty((3, 8), np.float32)
    assert work_out(values, table, results) == (True, False, 3)
    within = np.nan_to_num(values[1:]).clip(0, 9)
    assert np.array_equal(results[0], within)
    assert np.array_equal(results[1], 2 * (200 + within.round()) + 1)
    assert np.allclose(results[2], np.where(values[1:] < 3, 1 - within / 2, 2 * np.sqrt(within)))
