import gymnasium
import pytest

import roomspace.envs  # noqa: F401
from roomspace.scenes.scene import Opening, Scene, SceneObject


@pytest.fixture
def make():
    return lambda name, **settings: gymnasium.make(f"roomspace/{name}-v0", **settings)


@pytest.fixture
def furnished():
    """A room with a door at x = 2 in its south wall. A thing is (category, x, z, sizes, base)."""

    def build(*things, floor=((0, 0), (0, 4), (4, 4), (4, 0)), doors=((2, 0, 0),)):
        objects = tuple(
            SceneObject(
                *(number, category.lower(), category, "", "wall" if base else "floor", None),
                *(x, base + sizes[1] / 2, z, *sizes, 0.0),
            )
            for number, (category, x, z, sizes, base) in enumerate(things, 1)
        )
        openings = tuple(Opening("door", x, 1.0, z, 0.9, 2.0, yaw) for x, z, yaw in doors)
        width, depth = (max(axis) for axis in zip(*floor, strict=True))
        return Scene(0, "bedroom", width, depth, 2.8, floor, objects, openings)

    return build
