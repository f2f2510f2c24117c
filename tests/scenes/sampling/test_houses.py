from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest
import shapely
from shapely import Point, Polygon

from roomspace.core.seeding import generator
from roomspace.scenes.footprints import footprint, to_room
from roomspace.scenes.house_checks import house_faults
from roomspace.scenes.layout import before, doorways, interior, openings_of, sides_of
from roomspace.scenes.sampling.sampler import sample_house, sample_room

HALLMARKS = {"bathroom": "Toilet", "bedroom": "Bed", "kitchen": "Fridge", "living_room": "Sofa"}
SIZES = [*range(2, 13)] * 3


@pytest.fixture(scope="module")
def houses():
    return [sample_house(i, generator("houses", i), rooms) for i, rooms in enumerate(SIZES)]


def held(house, room):
    return [house.objects[number - 1] for number in room.objects]


def test_a_house_of_one_is_the_usual_room():
    assert sample_house(3, generator(3), 1) == sample_room(3, generator(3))


def test_houses_are_sound_and_have_their_rooms(houses):
    assert [len(house.rooms) for house in houses] == SIZES
    assert sample_house(4, generator("houses", 4), SIZES[4]) == houses[4]
    for house in houses:
        assert list(house_faults(house)) == []
        assert len({thing.name for thing in house.objects}) == len(house.objects)
        for room in house.rooms:
            assert HALLMARKS[room.room_type] in {thing.category for thing in held(house, room)}
            assert 4 < Polygon(room.floor).area < 60


def test_rooms_have_several_shapes_and_some_houses_a_loop(houses):
    assert {4, 6} <= {len(room.floor) for house in houses for room in house.rooms}
    spare = Counter(len(doorways(house)) - len(house.rooms) + 1 for house in houses)
    assert spare.keys() == {0, 1} and spare[0] > spare[1]


def test_no_shared_room_is_reached_through_a_private_one(houses):
    for house in houses:
        shared = {n for n, r in enumerate(house.rooms) if r.room_type in ("living_room", "kitchen")}
        links = [{way.front, way.back} for way in doorways(house)]
        reached = {sides_of(house, house.openings[0])[0]}
        for _ in shared:
            reached |= {n for link in links if link & reached and link <= shared for n in link}
        assert shared <= reached
        for number, room in enumerate(house.rooms):
            beside = {n for link in links if number in link for n in link} - {number}
            if room.room_type == "bedroom" and shared:
                assert beside & shared
            if room.room_type == "bathroom" and len(shared) < len(house.rooms) - 1:
                assert "kitchen" not in {house.rooms[n].room_type for n in beside}


def test_windows_look_outdoors_and_nothing_hangs_over_an_opening(houses):
    for house in houses:
        for opening in house.openings:
            if opening.type == "window":
                assert not Polygon(house.floor).intersects(Point(before(opening, -0.1)))
        for number, room in enumerate(house.rooms):
            faces = Polygon(interior(room)).exterior
            hung = [thing for thing in held(house, room) if thing.placement == "wall"]
            assert all(faces.distance(Point(to_room(t, 0, -t.size_z / 2))) < 0.01 for t in hung)
            for hole, _ in openings_of(house, number):
                flat = replace(house.objects[0], x=hole.x, z=hole.z, yaw=hole.yaw)
                shape = footprint(replace(flat, size_x=hole.size_x, size_z=0.1))
                assert not any(shape.intersects(footprint(thing)) for thing in hung)


@pytest.mark.parametrize("arrangement", ["typical", "atypical"])
def test_an_aisle_joins_the_doorways_of_each_room(arrangement):
    for index in range(4):
        house = sample_house(index, generator("aisles", index), 6, arrangement)
        for number, room in enumerate(house.rooms):
            standing = [t for t in held(house, room) if t.placement == "floor"]
            free = Polygon(interior(room)) - shapely.union_all(list(map(footprint, standing)))
            parts = shapely.get_parts(free.buffer(-0.32))
            steps = [before(h, 0.4) for h, _ in openings_of(house, number) if h.type != "window"]
            assert any(shapely.contains_xy(part, steps).all() for part in parts)
            for a, b in combinations(standing, 2):
                overlap = (footprint(a) & footprint(b)).area
                assert overlap < 1e-6 or "Chair" in (a.category, b.category)


def test_an_atypical_house_holds_the_same_things():
    usual, odd = (sample_house(0, generator(0), 5, way) for way in ("typical", "atypical"))
    assert (usual.rooms, usual.openings) == (odd.rooms, odd.openings)
    assert [(t.name, t.asset_id) for t in usual.objects] == [
        (t.name, t.asset_id) for t in odd.objects
    ]
    assert usual.objects != odd.objects


def test_damage_to_a_house_is_found(houses):
    house = houses[3]
    first, second, *rest = house.rooms
    moved = tuple((x + 0.5, z + 0.5) for x, z in first.floor)
    swapped = replace(first, objects=second.objects), replace(second, objects=first.objects)
    door, *others = house.openings
    for cause, changes in {
        "overlap|adjoin": {"rooms": (replace(first, floor=moved), second, *rest)},
        "several rooms": {"rooms": (first,)},
        "anticlockwise": {"rooms": (replace(first, floor=first.floor[::-1]), second, *rest)},
        "not those of its rooms": {"width": house.width + 1},
        "each object once": {"rooms": (replace(first, objects=()), second, *rest)},
        "not within": {"rooms": (*swapped, *rest)},
        "in no wall": {"openings": (replace(door, x=door.x + 0.3, z=door.z + 0.3), *others)},
        "walked to": {"openings": (door,)},
    }.items():
        found = " ".join(house_faults(replace(house, **changes)))
        assert any(words in found for words in cause.split("|")), cause
