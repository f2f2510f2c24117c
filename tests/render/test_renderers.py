import numpy as np
import pytest
from pydantic import ValidationError

from roomspace.core.seeding import generator
from roomspace.render.renderers import render
from roomspace.render.settings import RenderSettings


def test_sizes_and_depth_follow_the_settings(room_with):
    pictures = render(room_with(), generator(), RenderSettings(image_size=67))
    assert {view: (p.colour.shape, p.mask.shape, p.depth) for view, p in pictures.items()} == {
        "top_down": ((67, 67, 3), (67, 67), None),
        "north_facing": ((67, 134, 3), (67, 134), None),
    }
    assert render(room_with(), generator(), RenderSettings(renderer="none")) == {}


def test_the_generator_changes_the_decor_and_nothing_else(drawn_rooms):
    scene, pictures = drawn_rooms[1]
    settings = RenderSettings(image_size=256)
    same, other = render(scene, generator(), settings), render(scene, generator(1), settings)
    for view, picture in pictures.items():
        assert np.array_equal(same[view].colour, picture.colour)
        assert np.array_equal(other[view].mask, picture.mask)
    assert not np.array_equal(other["north_facing"].colour, same["north_facing"].colour)


def test_rooms_are_bright(drawn_rooms):
    for _, pictures in drawn_rooms:
        assert all(120 < picture.colour.mean() < 225 for picture in pictures.values())


@pytest.mark.parametrize("options", [{"image_size": 63}, {"image_size": 2049}, {"renderer": "gpu"}])
def test_settings_have_limits(options):
    with pytest.raises(ValidationError):
        RenderSettings(**options)
