import pytest

from roomspace.calculi.grid import (
    all_tiles,
    is_square,
    side_of,
    tile_numbers,
    tile_of,
)
from roomspace.core.errors import BadInput


@pytest.mark.parametrize(
    ("x", "z", "tile"),
    [(0.49, 0.5, (0, 1)), (0.5, 0.49, (1, 0)), (6, 6, (11, 11)), (-0.1, 7, (0, 11))],
)
def test_an_object_stands_on_the_tile_of_its_centre(room, x, z, tile):
    scene = room((x, z, 1, 1))
    assert tile_of(scene, scene.objects[0], 12) == tile
    (number,) = tile_numbers(scene, 12)
    assert tile == tuple(all_tiles(12)[number])


def test_the_grid_shares_the_south_side_and_is_centred_from_east_to_west(room):
    narrow, shallow = room((0.1, 0.1, 1, 1), width=2), room((0.1, 0.1, 1, 1), depth=2)
    assert tile_of(narrow, narrow.objects[0], 12) == (4, 0)
    assert tile_of(shallow, shallow.objects[0], 12) == (0, 0)


def test_only_a_whole_square_is_square(room):
    assert is_square(room())
    assert not is_square(room(width=5.9))
    assert not is_square(room(floor=((0, 0), (0, 6), (3, 6), (3, 3), (6, 3), (6, 0))))


@pytest.mark.parametrize("d", [9, 100, 145, 1521, 0, -36])
def test_a_side_is_a_multiple_of_three_from_6_to_36(d):
    assert (side_of(36), side_of(1296)) == (6, 36)
    with pytest.raises(BadInput, match="must be one of 36, 81, 144"):
        side_of(d)
