from dataclasses import replace

import numpy as np
import pytest
import shapely

from roomspace.core.seeding import generator
from roomspace.render.backends.cpu.stage import RasterStage
from roomspace.render.cameras.camera import Camera
from roomspace.render.cameras.named import camera_named, plan_camera
from roomspace.render.cameras.visibility import Visibility
from roomspace.render.geometry.decor import choose_decor
from roomspace.render.geometry.mesh import Texture
from roomspace.render.settings import RenderSettings
from roomspace.scenes.footprints import turned
from roomspace.scenes.layout import before, doorways, interior, room_at
from roomspace.scenes.sources import read_scenes


def cameras_within(house, count):
    """Anywhere in a room, or by a doorway and looking more or less through it."""
    rng, ways = generator("cameras", house.scene_id), doorways(house)
    floor = shapely.union_all([shapely.Polygon(interior(room)) for room in house.rooms])
    while count:
        x, z, yaw = rng.uniform(0, (house.width, house.depth, 360))
        if ways and count % 2:
            door = ways[rng.integers(len(ways))].opening
            x, z = before(door, rng.uniform(-1.5, 1.5)) + rng.normal(0, 0.3, 2)
        if floor.contains(shapely.Point(x, z)):
            count -= 1
            yield Camera((x, rng.uniform(0.3, 1.75), z), yaw, rng.uniform(-40, 60), 96, 72, 100)


def assert_is_watertight_and_rightly_culled(house, monkeypatch):
    stage, cameras = RasterStage.of(house, generator()), list(cameras_within(house, 30))
    culled = [stage.draw(camera, depth=True) for camera in cameras]
    with monkeypatch.context() as patch:
        patch.setattr(Visibility, "_room_of", lambda *_: None)
        for camera, picture in zip(cameras, culled, strict=True):
            whole = stage.draw(camera, depth=True)
            assert picture.depth.all()
            assert np.array_equal(picture.mask, whole.mask)
            assert np.abs(picture.depth.astype(int) - whole.depth).max() <= 1


def test_sampled_houses_have_no_gaps_and_culling_changes_nothing(houses, monkeypatch):
    for house in houses:
        assert_is_watertight_and_rightly_culled(house, monkeypatch)


def test_so_have_imported_houses(shared_data, monkeypatch):
    for house in read_scenes(str(shared_data / "houses"), whole_houses=True):
        assert_is_watertight_and_rightly_culled(house, monkeypatch)


def test_most_rooms_are_culled(houses):
    house = houses[-1]
    rectangles = [Visibility(house).rectangles(camera) for camera in cameras_within(house, 30)]
    assert np.any(rectangles, axis=2).mean() < 0.4


def test_one_sees_through_a_doorway_and_not_through_the_wall_beside_it(houses):
    for house in houses:
        stage = RasterStage.of(house, generator()).restage(replace(house, objects=()))
        for door, front, _ in doorways(house):
            x, z = before(door, 0.3)

            def reach(yaw, height=1.0, x=x, z=z, stage=stage):
                return stage.draw(Camera((x, height, z), yaw, 0, 1, 1), depth=True).depth[0, 0]

            assert room_at(house, (x, z)) == front
            assert reach(door.yaw + 180) > 1000
            if door.type == "door":
                lintel = (door.y + door.size_y / 2 + house.height) / 2
                assert reach(door.yaw + 180, lintel) == pytest.approx(250, abs=6)


def test_the_plan_shows_walls_with_gaps_at_doorways(houses):
    house = houses[0]
    stage = RasterStage.of(replace(house, objects=()), generator())
    plan = stage.draw(plan_camera(house, 512), depth=True)

    def height_at(x, z):
        column, row, _ = plan.camera @ (x, 0, z, 1)
        return house.height + 1 - plan.depth[int(row), int(column)] / 1000

    for door, _, _ in doorways(house):
        assert height_at(door.x, door.z) == pytest.approx(0, abs=0.002)
        if door.type == "door":
            east, north = turned(door.size_x / 2 + 0.04, 0, door.yaw)
            assert height_at(door.x + east, door.z + north) == pytest.approx(
                house.height, abs=0.002
            )


def test_the_north_facing_camera_stands_in_a_room(houses):
    for house in houses:
        camera = camera_named("north_facing", house, RenderSettings(image_size=64))
        assert RasterStage.of(house, generator()).draw(camera, depth=True).depth.all()
        assert room_at(house, camera.eye[::2]) is not None


def test_rooms_differ_in_floor_walls_lamp_and_the_run_of_their_boards():
    for seed in range(20):
        decors = choose_decor(["living_room"] * 2 + ["bedroom"] * 3 + ["kitchen"], generator(seed))
        for part in "floor", "wall", "lamp":
            assert len({getattr(decor, part) for decor in decors}) == len(decors)
        boards = [decor.floor_turned for decor in decors if decor.floor.texture == Texture.PLANKS]
        assert len(set(boards)) == min(len(boards), 2)
