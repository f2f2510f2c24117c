import pytest

from roomspace.core.seeding import Seed
from roomspace.scenes.sampling.sampler import sample_room
from roomspace.scenes.scene import Opening, Scene, SceneObject
from roomspace.tasks.plugins import load_source, unload_plugins
from roomspace.tasks.stories.settings import ConsistencySettings, TextSettings
from roomspace.tasks.stories.text import ask_text

REACH = """
import numpy as np
from roomspace.calculi import PointCalculus

CALCULI = [PointCalculus(
    name="reach",
    relate=lambda a, b, side: np.where(np.abs(a - b).max(axis=-1) * 3 <= side, 0, 1),
    relations={"near": "within reach of", "apart": "out of reach of"},
    convention="Reach is a third of the room.",
)]
"""


@pytest.fixture(scope="session")
def sampled_rooms():
    return [sample_room(i, Seed(index=i).generator("room")) for i in range(200)]


@pytest.fixture(scope="session")
def ask():
    """The rows of one table for some rooms."""

    def rows(rooms, table="text", **options):
        settings = (TextSettings if table == "text" else ConsistencySettings)(**options)
        asked = (ask_text(room, Seed(index=room.scene_id), settings) for room in rooms)
        return [row for each in asked for row in each.rows[table]]

    return rows


@pytest.fixture(scope="session")
def study():
    """Six metres square, so that a tile of the default grid is half a metre."""
    things = [
        ("armchair", "ArmChair", "floor", 0.25, 0.25, 0.45),  # Tile (0, 0), by the wall.
        ("desk", "Desk", "floor", 3.25, 2.75, 1.0),  # (6, 5), clear of the walls.
        ("painting", "Painting", "wall", 3.3, 5.95, 0.1),  # (6, 11)
        ("second bed", "Bed", "floor", 4.99, 4.75, 2.0),  # (9, 9), yet it touches the east wall.
    ]
    objects = tuple(
        SceneObject(i, name, category, "", placement, None, x, 0.5, z, size, 1.0, size, 0.0)
        for i, (name, category, placement, x, z, size) in enumerate(things, 1)
    )
    floor = (0.0, 0.0), (0.0, 6.0), (6.0, 6.0), (6.0, 0.0)
    door = Opening("door", 3.0, 1.0, 0.0, 1.0, 2.0, 0.0)
    return Scene(0, "living_room", 6.0, 6.0, 2.5, floor, objects, (door,))


@pytest.fixture
def reach():
    load_source("reach.py", REACH)
    yield
    unload_plugins()
