from dataclasses import replace

import pytest
import shapely

from roomspace.core.seeding import generator
from roomspace.envs.room.floor import START, entrances
from roomspace.scenes.footprints import covered_floor, floor_outline
from roomspace.scenes.sampling.sampler import sample_room

NORTH, EAST = 0, 1


def floor_of(scene):
    return next(entrances(scene, generator(0)), None)


@pytest.mark.parametrize("index", range(4))
def test_a_step_is_allowed_just_where_the_body_is_clear(index):
    scene = sample_room(index, generator(index))
    floor = floor_of(scene)
    low = [t for t in scene.objects if t.y - t.size_y / 2 < 1.6 and t.y + t.size_y / 2 > 0.05]
    solid = shapely.union_all([floor_outline(scene).boundary, *map(covered_floor, low)])
    assert shapely.contains_xy(floor_outline(scene), floor.points).all()
    for cell in floor.cells:
        x, z = floor.point(cell)
        for heading, (dx, dz) in enumerate([(0, 0.25), (0.25, 0), (0, -0.25), (-0.25, 0)]):
            gap = solid.distance(shapely.LineString([(x, z), (x + dx, z + dz)]))
            if abs(gap - 0.2) > 1e-9:
                assert (floor.ahead(cell, heading) is not None) == (gap > 0.2)


@pytest.mark.parametrize(
    ("height", "base", "blocks"),
    [(0.04, 0, False), (0.06, 0, True), (1, 1.59, True), (1, 1.61, False)],
)
def test_it_walks_over_and_under_things(furnished, height, base, blocks):
    floor = floor_of(furnished(("Box", 2, 2, (4, height, 0.02), base)))
    assert (floor.points[:, 1].max() < 2) == blocks


def test_it_enters_by_the_door_and_faces_the_room(furnished):
    floor = floor_of(furnished(doors=[(0, 3, 90)]))
    assert floor.point(START) == pytest.approx((0.3, 3))
    assert floor.first_heading == EAST
    assert floor.ahead(START, NORTH) == (0, 1)


def test_it_steps_aside_in_a_doorway_or_gives_up(furnished):
    assert floor_of(furnished(("Box", 1.7, 0.3, (0.4, 1, 0.4), 0))).origin[0] == 2.25
    assert floor_of(furnished(("Box", 2, 0.3, (1, 1, 0.4), 0))) is None
    assert floor_of(furnished(doors=[])) is None


@pytest.mark.parametrize(("asset", "open_corner"), [("CounterTop_L_8x8", True), ("Plain", False)])
def test_it_walks_into_the_inner_corner_of_a_counter(furnished, asset, open_corner):
    scene = furnished(("CounterTop", 1.25, 2.75, (2.5, 0.9, 2.5), 0))
    counter = replace(scene.objects[0], asset_id=asset, yaw=180.0)
    points = floor_of(replace(scene, objects=(counter,))).points
    assert shapely.contains_xy(shapely.box(0.8, 2.8, 1.2, 3.2), points).any() == open_corner
    for run in shapely.box(0, 1.5, 0.8, 4), shapely.box(0, 3.2, 2.5, 4):
        assert not shapely.contains_xy(run, points).any()
