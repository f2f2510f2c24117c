import pytest

from roomspace.core.seeding import generator
from roomspace.render.renderers import render
from roomspace.render.settings import RenderSettings
from roomspace.scenes.sampling.sampler import sample_house, sample_room
from roomspace.scenes.scene import Opening, Scene, SceneObject


@pytest.fixture(scope="session")
def drawn_rooms():
    """A sampled room of each type, with its pictures and depth maps."""
    scenes = [sample_room(i, generator("render tests", i)) for i in range(4)]
    settings = RenderSettings(image_size=256, depth=True)
    return [(scene, render(scene, generator(), settings)) for scene in scenes]


@pytest.fixture
def room_with():
    """A 6 m room with a south door, holding boxes given as (x, z, width, height, depth)."""

    def make(*boxes, floor=((0, 0), (0, 6), (6, 6), (6, 0)), openings=None):
        things = tuple(
            SceneObject(i, f"box {i}", "Box", "Box_1", "floor", None, x, h / 2, z, w, h, d, 0)
            for i, (x, z, w, h, d) in enumerate(boxes, 1)
        )
        if openings is None:
            openings = (Opening("door", 3, 1.05, 0, 1, 2.1, 0),)
        width, depth = map(max, zip(*floor, strict=True))
        return Scene(0, "bedroom", width, depth, 3, floor, things, openings)

    return make


@pytest.fixture(scope="session")
def houses():
    return [sample_house(rooms, generator("houses", rooms), rooms) for rooms in (3, 6, 12)]
