from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
import shapely
from scipy.ndimage import maximum_filter

from roomspace.core.seeding import generator
from roomspace.render.backends.cpu.portrait import portrait
from roomspace.render.backends.cpu.stage import RasterStage
from roomspace.render.cameras.camera import MAX_SIDE, Camera
from roomspace.render.cameras.named import MAP_CLEARANCE, camera_named, plan_camera
from roomspace.render.geometry.mesh import Texture
from roomspace.render.geometry.models import model_of
from roomspace.render.geometry.shell import shell_of
from roomspace.render.settings import RenderSettings
from roomspace.scenes.footprints import footprint, turned
from roomspace.scenes.scene import Opening


def points_seen(scene, view, picture):
    """Each pixel's point in the room, from its depth and the stored matrix alone."""
    row, column = np.indices(picture.mask.shape) + 0.5
    depth, matrix = picture.depth / 1000, picture.camera
    if view == "top_down":
        x, z = (column - matrix[0, 3]) / matrix[0, 0], (row - matrix[1, 3]) / matrix[1, 2]
        return np.dstack([x, scene.height + MAP_CLEARANCE - depth, z])
    scaled = np.dstack([column * depth, row * depth, depth])
    return (scaled - matrix[:, 3]) @ np.linalg.inv(matrix[:, :3]).T


def at(picture, *point):
    column, row, factor = picture.camera @ (*point, 1)
    return int(row / factor), int(column / factor)


def test_every_masked_pixel_lies_in_its_objects_box(drawn_rooms):
    for scene, pictures in drawn_rooms:
        for view, picture in pictures.items():
            points = points_seen(scene, view, picture)
            assert len(np.unique(picture.mask)) > 5
            for thing in scene.objects:
                x, y, z = (points[picture.mask == thing.id] - (thing.x, thing.y, thing.z)).T
                cos, sin = np.cos(np.radians(thing.yaw)), np.sin(np.radians(thing.yaw))
                own = np.abs([x * cos - z * sin, y, x * sin + z * cos]).T
                assert (
                    own <= np.array([thing.size_x, thing.size_y, thing.size_z]) / 2 + 0.003
                ).all()


def test_a_model_is_turned_clockwise(room_with):
    scene = room_with((3, 3, 1.6, 1.2, 2))
    bed = replace(scene.objects[0], category="Bed", asset_id="Bed_1", yaw=90)
    scene = replace(scene, objects=(bed,))
    picture = RasterStage.of(scene, generator()).draw(plan_camera(scene, 256), depth=True)
    heights = points_seen(scene, "top_down", picture)[picture.mask == 1]
    assert heights[heights[:, 1] > 1.1, 0].mean() < 2.3  # Facing east, its headboard is west.


@pytest.mark.parametrize("seed", range(4))
def test_shadows_fall_away_from_the_lamp_and_nowhere_else(room_with, seed):
    bare, furnished = room_with(), room_with((3, 3, 0.6, 1.5, 0.6))
    before, after = (
        RasterStage.of(s, generator(seed)).draw(plan_camera(s, 128)) for s in (bare, furnished)
    )
    east, north = turned(0, 0.75, shell_of(bare, generator(seed)).rooms[0].decor.lamp)
    kept = after.colour.sum(axis=-1) / before.colour.sum(axis=-1)
    assert kept[at(after, 3 - east, 0, 3 - north)] < kept[at(after, 3 + east, 0, 3 + north)] - 0.08
    assert kept[at(after, 1, 0, 1)] == pytest.approx(1, abs=0.01)


def test_no_wall_is_the_brightest_more_often_than_another(room_with):
    scene, brightest = room_with(openings=()), Counter()
    cameras = [Camera((3, 2, 3), yaw, 0, 8, 8, 20) for yaw in (0, 90, 180, 270)]
    for seed in range(80):
        stage = RasterStage.of(scene, generator(seed))
        brightest[np.argmax([stage.draw(camera).colour.mean() for camera in cameras])] += 1
    assert min(brightest[wall] for wall in range(4)) >= 11


def test_a_mask_alone_is_the_pictures_mask(drawn_rooms):
    for scene, pictures in drawn_rooms:
        stage = RasterStage.of(scene, generator())
        for name, picture in pictures.items():
            mask = stage.draw_mask(camera_named(name, scene, RenderSettings(image_size=256)))
            assert np.array_equal(mask, picture.mask)
        assert "lights" not in vars(stage)


def test_chosen_objects_are_drawn_with_nothing_in_their_way(room_with):
    stage = RasterStage.of(room_with((3, 2, 2, 2, 0.5), (3, 4, 0.5, 0.5, 0.5)), generator())
    alone = RasterStage.of(room_with((3, 4, 0.5, 0.5, 0.5)), generator())
    camera = Camera((3, 1, 0.5), 0, 10, 64, 48)
    assert 2 not in stage.draw_mask(camera)
    assert alone.draw_mask(camera).any()
    assert np.array_equal(stage.draw_mask(camera, only=[2]), 2 * alone.draw_mask(camera))
    assert not stage.draw_mask(camera, only=[]).any()


def test_restaging_is_staging_afresh(drawn_rooms):
    scene, pictures = drawn_rooms[2]
    first, _, *others = scene.objects
    things = replace(first, x=2, z=2, yaw=30), *others, replace(first, id=300, x=3, z=3)
    changed, camera = replace(scene, objects=things), plan_camera(scene, 256)
    stage = RasterStage.of(scene, generator())
    stage.draw(camera)
    again = stage.restage(changed).draw(camera)
    afresh = RasterStage.of(changed, generator()).draw(camera)
    assert np.array_equal(again.colour, afresh.colour)
    assert np.array_equal(again.mask, afresh.mask)
    assert 300 in again.mask
    assert np.array_equal(stage.draw(camera).colour, pictures["top_down"].colour)


@pytest.mark.parametrize("view", ["top_down", "north_facing"])
def test_a_change_touches_no_pixel_far_from_it(drawn_rooms, view):
    """Light spreads by under 1.5 m, and a row of pixels is shaded in blocks of 29."""
    for scene, _ in drawn_rooms:
        camera, stage = (
            camera_named(view, scene, RenderSettings()),
            RasterStage.of(scene, generator()),
        )
        before = stage.draw(camera, depth=True)
        low = [t for t in scene.furniture if t.placement == "floor" and t.id in before.mask]
        gone = min(low, key=lambda thing: thing.size_y)
        rest = tuple(thing for thing in scene.objects if thing != gone)
        after = stage.restage(replace(scene, objects=rest)).draw(camera)
        beside = maximum_filter(before.mask == gone.id, (3, 59))
        changed = (before.colour != after.colour).any(axis=2) & ~beside
        x, _, z = points_seen(scene, view, before)[changed].T
        assert shapely.distance(footprint(gone), shapely.points(x, z)).max(initial=0) < 1.5
        assert not np.array_equal(before.colour, after.colour)


def test_doors_and_windows_show_in_both_views(room_with):
    openings = Opening("door", 1.5, 1.05, 6, 1, 2.1, 180), Opening("window", 6, 1.5, 4, 1, 1, 270)
    scene = room_with(openings=openings)
    stage = RasterStage.of(scene, generator())
    above, inside = (
        stage.draw(plan_camera(scene, 256)),
        stage.draw(Camera((3, 1.5, 1), 0, 0, 256, 256, 110)),
    )
    for picture, door, window in (
        (above, (1.5, 3, 6.07), (6.07, 3, 4)),
        (inside, (1.5, 1.3, 6), (6, 1.85, 4.2)),
    ):
        red, _, blue = picture.colour[at(picture, *door)].astype(int)
        assert red > blue + 50
        red, _, blue = picture.colour[at(picture, *window)].astype(int)
        assert blue > max(red + 25, 240)
        assert not picture.mask.any()


def test_edges_are_smoothed():
    mesh = model_of("Box", "Box_1", (1, 1, 1))
    plain = np.full_like(mesh.textures, Texture.GLOW)
    picture = portrait(replace(mesh, colours=np.zeros_like(mesh.colours), textures=plain), 96)
    values = picture.colour[..., 0]
    assert (values[picture.mask == 1] == 0).mean() > 0.9
    assert ((values > 30) & (values < 110)).sum() > 40


def test_more_than_255_objects_get_a_wider_mask(room_with):
    scene = room_with(
        *[(0.3 + i % 18 * 0.3, 0.3 + i // 18 * 0.3, 0.2, 0.2, 0.2) for i in range(256)]
    )
    mask = RasterStage.of(scene, generator()).draw(plan_camera(scene, 128)).mask
    assert np.unique(mask).tolist() == list(range(257))


def test_any_camera_at_all_is_safe(drawn_rooms):
    scene, _ = drawn_rooms[0]
    stage, rng = RasterStage.of(scene, generator()), generator("cameras")
    for _ in range(150):
        thing = scene.objects[rng.integers(len(scene.objects))]
        eye = rng.choice([(thing.x, thing.y, thing.z), (0, 0, 0), rng.uniform(-1, 7, 3)])
        columns, rows = rng.integers(1, 70, 2).tolist()
        camera = Camera(tuple(eye), rng.integers(8) * 45, rng.choice([0, 30, 90]), columns, rows)
        assert stage.draw(camera, depth=True).mask.max() <= len(scene.objects)
    assert stage.draw(Camera((1, 1, 1), 0, 0, MAX_SIDE, 1)).mask.shape == (1, MAX_SIDE)


@pytest.mark.parametrize(("placement", "has_stand"), [("wall", False), ("surface", True)])
def test_a_television_on_a_wall_has_no_stand(room_with, placement, has_stand):
    scene = room_with((3, 3, 1.2, 0.8, 0.2))
    screen = replace(scene.objects[0], category="Television", placement=placement, yaw=0)
    triangles = RasterStage.of(replace(scene, objects=(screen,)), generator()).triangles
    x, y = triangles.corners[triangles.owners == 1][..., :2].reshape(-1, 2).T
    assert (np.ptp(x[y < y.min() + 0.01]) < 0.6) == has_stand
