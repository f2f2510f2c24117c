import pytest

from roomspace.scenes.scene import Opening, Room, Scene, SceneObject


def rectangle(west, east, south, north):
    return (west, south), (west, north), (east, north), (east, south)


@pytest.fixture
def three_rooms():
    """In a row from west to east: a door joins the first two, and a passage the last two."""
    rooms = (
        Room("bedroom", rectangle(0, 4, 0, 4), (1,), 0.05),
        Room("living_room", rectangle(4, 9, 0, 4), (2,), 0.05),
        Room("kitchen", rectangle(9, 12, 0, 4), (), 0.05),
    )
    objects = (
        SceneObject(1, "bed", "Bed", "Bed_1", "floor", None, 1, 0.5, 2.9, 1.5, 1, 2, 180),
        SceneObject(2, "sofa", "Sofa", "Sofa_227_1", "floor", None, 6.5, 0.4, 2, 2, 0.8, 1, 90),
    )
    openings = (
        Opening("door", 6, 1.05, 0, 1, 2.1, 0),
        Opening("door", 4, 1.05, 2, 1, 2.1, 90),
        Opening("passage", 9, 1.4, 2, 3.9, 2.8, 90),
        Opening("window", 0, 1.5, 1, 1, 1, 90),
    )
    return Scene(0, "house", 12, 4, 2.8, rectangle(0, 12, 0, 4), objects, openings, rooms=rooms)
