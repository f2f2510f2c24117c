import pytest

from roomspace.calculi.geometry import SceneGeometry
from roomspace.calculi.wall import WALL


def wall_code(scene):
    return [*WALL.codes, None][WALL.read(SceneGeometry(scene), 12)[0, -1]]


@pytest.mark.parametrize(
    ("box", "code"),
    [
        ((0.29, 3, 0.4, 0.4), "TPP"),
        ((3, 5.71, 0.4, 0.4), "TPP"),
        ((0.31, 3, 0.4, 0.4), None),  # On a border tile, but clear of the wall.
        ((1, 3, 2, 1), None),  # A bed: it touches the wall, and its centre is far from it.
        ((1, 3, 2, 1, 90), "NTPP"),
        ((3, 3, 1, 1), "NTPP"),
    ],
)
def test_footprint_and_tile_must_agree(room, box, code):
    scene = room(box)
    assert wall_code(scene) == code


def test_an_oblong_room_has_no_wall_facts(room):
    scene = room((3, 3, 1, 1), width=5)
    assert wall_code(scene) is None
