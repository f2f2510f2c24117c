import numpy as np
import pytest

from roomspace.core.errors import BadInput
from roomspace.render.cameras.camera import Camera


def pixel(camera, *point):
    column, row, factor = camera.matrix @ (*point, 1)
    assert factor > 0
    return pytest.approx((column / factor, row / factor))


def test_facing_north_east_is_right_and_up_is_up():
    camera = Camera((1, 1, 0), 0, 0, 200, 100, 90)
    assert pixel(camera, 1, 1, 2) == (100, 50)
    assert pixel(camera, 3, 2, 2) == (200, 0)


def test_yaw_is_clockwise_and_pitch_looks_down():
    assert pixel(Camera((0, 0, 0), 90, 0, 100, 100), 2, 0, -1) == (75, 50)
    assert pixel(Camera((0, 1, 0), 0, 45, 100, 100), 0, 0, 1) == (50, 50)


def test_from_above_north_is_up_and_height_changes_nothing():
    camera = Camera((2, 4, 2), 0, 90, 100, 100, span=4)
    assert pixel(camera, 3, 0, 4) == (75, 0)
    assert pixel(camera, 3, 2, 4) == (75, 0)


@pytest.mark.parametrize("span", [None, 5])
def test_nearness_gives_back_the_depth(span):
    camera = Camera((0, 0, 0), 0, 0, 10, 10, span=span)
    *_, factor, nearness = camera.projection @ (1, 1, 7, 1)
    assert camera.depth_of(np.array([nearness / factor, 0])) == pytest.approx([7, 0])


PLAIN = {"eye": (1, 2, 3), "yaw": 45, "pitch": 15, "columns": 64, "rows": 48}


def test_numpy_values_give_an_equal_camera():
    given = PLAIN | {"eye": np.array([1, 2, 3]), "yaw": np.float32(45), "columns": np.int64(64)}
    assert {Camera(**given), Camera(**PLAIN)} == {Camera(**PLAIN | {"rows": 48.0})}


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("eye", eye) for eye in [(1, 2), None, "abc", (1, float("nan"), 1)]),
        *(("columns", columns) for columns in [0, 10.5, 100_000, "512"]),
        ("yaw", float("inf")),
        ("pitch", 120),
        ("field_of_view", 180),
        ("span", 0),
    ],
)
def test_a_bad_value_is_named(name, value):
    with pytest.raises(BadInput, match=f"a camera's {name} must be"):
        Camera(**PLAIN | {name: value})
