import numpy as np
import pytest
from shapely import Point

from roomspace.core.seeding import generator
from roomspace.render.backends.cpu.stage import RasterStage
from roomspace.render.cameras.named import camera_named
from roomspace.render.settings import RenderSettings
from roomspace.scenes.footprints import floor_outline
from roomspace.scenes.scene import Opening
from roomspace.scenes.sources import read_scenes


def eye_of(scene, **options):
    return camera_named("north_facing", scene, RenderSettings(**options)).eye


def test_the_camera_looks_in_through_the_door(room_with):
    scene = room_with(openings=(Opening("door", 3.4, 1.05, 0, 1, 2.1, 0),))
    assert eye_of(scene) == pytest.approx((3.4, 2, -1.8))
    assert eye_of(scene, renderer="thor") == pytest.approx((3.4, 2, 0.05))


def test_it_steps_back_past_low_furniture_but_not_past_tall(room_with):
    assert eye_of(room_with((4.3, 0.35, 0.8, 0.8, 0.6)))[2] == pytest.approx(-1.8)
    assert eye_of(room_with((4.3, 0.35, 0.8, 1.9, 0.6)))[2] > -0.7


def test_a_door_elsewhere_is_ignored(room_with):
    scene = room_with((3, 4, 1, 1, 1), openings=(Opening("door", 0, 1.05, 3, 1, 2.1, 90),))
    x, _, z = eye_of(scene)
    assert (x, z < 0) == (3, True)


@pytest.mark.parametrize(
    "door", [Opening("door", 3.4, 1, 6, 1, 2, 180), Opening("door", 3.4, 1, 2, 1, 2, 0)]
)
def test_a_central_door_counts_only_on_the_south_side(room_with, door):
    assert eye_of(room_with(openings=(door,)))[0] == 3


def test_with_no_door_it_stands_clear_of_tall_furniture(room_with):
    x, _, _ = eye_of(room_with((3, 0.4, 1, 2, 0.7), openings=()))
    assert abs(x - 3) > 1


def test_in_an_l_shaped_room_it_stands_where_the_furniture_shows(room_with):
    floor = (0, 0), (0, 2), (4, 2), (4, 6), (6, 6), (6, 0)
    x, _, _ = eye_of(room_with((4.4, 5, 0.5, 0.5, 0.5), floor=floor, openings=()))
    assert x > 3.5


def test_real_rooms_are_seen_from_within_and_fill_the_picture(shared_data):
    scenes = list(read_scenes(str(shared_data / "houses")))
    assert len(scenes) > 20
    for scene in scenes:
        x, _, z = eye_of(scene, renderer="thor")
        assert floor_outline(scene).contains(Point(x, z))
        camera = camera_named("north_facing", scene, RenderSettings(image_size=64))
        assert np.all(RasterStage.of(scene, generator()).draw(camera, depth=True).depth > 0)
