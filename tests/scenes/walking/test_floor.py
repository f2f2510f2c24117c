from dataclasses import replace

import numpy as np
import pytest
import shapely

from roomspace.core.seeding import generator
from roomspace.scenes.footprints import covered_floor
from roomspace.scenes.layout import before, room_at
from roomspace.scenes.sampling.sampler import sample_house
from roomspace.scenes.walking.floor import RADIUS, FreeFloor, solids


def test_one_walks_through_doorways_and_round_furniture(three_rooms):
    floor = FreeFloor(three_rooms)
    places = [(2, 1), (4, 2), (4, 1), (9, 1), (6.5, 2), (1, 3), (-1, 1)]
    assert floor.can_stand(places).tolist() == [True, True, False, True, False, False, False]
    assert floor.clearance([(4, 2), (6.5, 2), (5.5, 2)]) == pytest.approx([0.5, 0, 0.5])
    assert floor.is_clear((3, 2), [(5, 2), (5, 0.5), (8, 2)]).tolist() == [True, False, False]
    way = floor.path((2, 1), (11, 2))
    assert (way[0], way[-1]) == ((2, 1), (11, 2))
    assert 9 < shapely.LineString(way).length < 11
    assert floor.path((2, 1), (6.5, 2)) is None


def test_there_is_no_way_without_a_door(three_rooms):
    floor = FreeFloor(replace(three_rooms, openings=three_rooms.openings[2:]))
    assert floor.path((2, 1), (11, 2)) is None
    assert {room_at(three_rooms, tuple(at)) for at in floor.reachable((11, 2))[0]} == {1, 2}


@pytest.mark.parametrize("rooms", [1, 4, 9])
def test_shapely_agrees_that_paths_touch_nothing(rooms):
    rng = generator("paths", rooms)
    house = sample_house(rooms, rng, rooms)
    floor = FreeFloor(house)
    barriers = shapely.union_all([floor.outline.boundary, *map(covered_floor, solids(house))])
    points, clearances = floor.reachable(before(house.openings[0], 0.4))
    chosen = rng.choice(len(points), 24, replace=False)
    gaps = shapely.distance(barriers, shapely.points(points[chosen]))
    assert clearances[chosen] == pytest.approx(np.minimum(gaps, 1))
    for start, end in points[chosen].reshape(-1, 2, 2).tolist():
        way = shapely.LineString(floor.path(tuple(start), tuple(end)))
        assert barriers.distance(way) > RADIUS and floor.outline.covers(way)
