from pathlib import Path

import pytest

from roomspace.scenes.scene import Scene, SceneObject
from roomspace.tasks.plugins import unload_plugins


@pytest.fixture
def reach_file():
    yield Path(__file__).parents[2] / "examples" / "reach.py"
    unload_plugins()


@pytest.fixture
def room():
    """A scene from boxes of (x, z, size_x, size_z) and an optional yaw."""

    def make(*boxes, width=6.0, depth=6.0, floor=None):
        things = tuple(
            SceneObject(i, f"box {i}", "box", "", "floor", None, x, 0.5, z, a, 1, b, sum(yaw))
            for i, (x, z, a, b, *yaw) in enumerate(boxes, 1)
        )
        floor = floor or ((0, 0), (0, depth), (width, depth), (width, 0))
        return Scene(0, "kitchen", width, depth, 3.0, floor, things, ())

    return make
