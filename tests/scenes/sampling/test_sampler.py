from collections import Counter
from itertools import combinations

import pytest
from shapely import LineString, box

from roomspace.core.seeding import generator
from roomspace.scenes.catalogue import assets
from roomspace.scenes.footprints import floor_outline, footprint, to_room
from roomspace.scenes.sampling.sampler import sample_room
from roomspace.scenes.scene import Scene
from roomspace.scenes.surfaces import surfaces

ROOMS = 160
HALLMARKS = {
    "bathroom": {"Toilet", "Sink", "Faucet"},
    "bedroom": {"Bed", "Pillow", "Dresser"},
    "kitchen": {"CounterTop", "Fridge"},
    "living_room": {"Sofa"},
}


def sample(arrangement):
    return [sample_room(i, generator("rooms", i), arrangement) for i in range(ROOMS)]


@pytest.fixture(scope="module")
def typical():
    return sample("typical")


@pytest.fixture(scope="module")
def atypical():
    return sample("atypical")


@pytest.fixture(params=["typical", "atypical"])
def rooms(request):
    return request.getfixturevalue(request.param)


def bottom(thing):
    return thing.y - thing.size_y / 2


def top(thing):
    return thing.y + thing.size_y / 2


def test_a_seed_gives_one_room_which_survives_a_row(typical):
    assert sample_room(5, generator("rooms", 5)) == typical[5]
    assert sample_room(5, generator("rooms", 6)) != typical[5]
    assert Scene.from_row(typical[5].to_row()) == typical[5]


def test_rooms_are_square_full_enough_and_show_their_type(rooms):
    assert set(Counter(room.room_type for room in rooms).values()) == {ROOMS // 4}
    for room in rooms:
        assert room.width == room.depth
        assert not floor_outline(room).exterior.is_ccw
        assert len(room.furniture) >= 7
        assert HALLMARKS[room.room_type] <= {thing.category for thing in room.objects}


def test_objects_are_real_assets_with_their_own_ids_and_names(typical):
    for room in typical:
        assert len({thing.name for thing in room.objects}) == len(room.objects)
        for number, thing in enumerate(room.objects, 1):
            asset = assets()[thing.asset_id]
            assert (thing.id, thing.category) == (number, asset.category)
            assert (thing.size_x, thing.size_z) == (asset.size_x, asset.size_z)


def test_everything_is_inside_and_the_door_is_clear(rooms):
    for room in rooms:
        (door,) = (opening for opening in room.openings if opening.type == "door")
        assert (door.x, door.z, door.yaw) == (room.width / 2, 0, 0)
        doorway = box(door.x - door.size_x / 2, 0, door.x + door.size_x / 2, 1)
        for thing in room.objects:
            assert floor_outline(room).covers(footprint(thing))
            assert bottom(thing) > -1e-9 and top(thing) < room.height
            assert not doorway.intersects(footprint(thing))


def test_nothing_passes_through_anything_but_a_chair_under_its_table(rooms):
    for room in rooms:
        shapes = {thing: footprint(thing) for thing in room.objects}
        for a, b in combinations(room.objects, 2):
            level = min(top(a), top(b)) - max(bottom(a), bottom(b)) > 1e-6
            if level and b.parent != a.id and shapes[a].intersects(shapes[b]):
                shared = shapes[a].intersection(shapes[b]).area
                pair = {a.category, b.category}
                tucked = pair in ({"Chair", "Desk"}, {"Chair", "DiningTable"})
                carried_above_seat = "Chair" in pair and b.placement == "surface"
                assert shared < 1e-6 or tucked or carried_above_seat, (room.scene_id, a, b)


def test_small_things_rest_wholly_on_a_surface_of_their_parent(rooms):
    for room in rooms:
        for thing in room.objects[len(room.furniture) :]:
            parent = room.objects[thing.parent - 1]
            assert footprint(parent).buffer(1e-6).covers(footprint(thing))
            assert any(
                bottom(thing) == pytest.approx(place.height) and thing.size_y <= place.headroom
                for place in surfaces(parent)
            )


def test_things_on_walls_face_into_the_room(typical):
    for room in typical:
        for thing in room.objects:
            if thing.placement == "wall":
                x, z = to_room(thing, 0, -thing.size_z / 2)
                assert min(x, z, room.width - x, room.depth - z) < 0.01


def test_footprints_touch_overlap_and_lie_flush_inside_one_another(typical):
    found = Counter()
    for room in typical[:40]:
        for a, b in combinations(map(footprint, room.objects), 2):
            if a.distance(b) < 1e-6:
                shared = a.intersection(b).area / b.area
                flush = a.exterior.distance(b) < 1e-6
                found["touch" if shared < 1e-6 else "overlap" if shared < 0.99 else flush] += 1
    assert all(found[kind] >= 10 for kind in ("touch", "overlap", True, False))


def test_atypical_rooms_hold_the_same_things_against_convention(typical, atypical):
    def backs_to_a_wall(rooms):
        gaps = [
            min(x, z, room.width - x, room.depth - z)
            for room in rooms
            for thing in room.objects
            if thing.category in ("Dresser", "Fridge", "Sink", "Toilet")
            for x, z in [to_room(thing, 0, -thing.size_z / 2)]
        ]
        return sum(gap < 0.1 for gap in gaps) / len(gaps)

    for usual, odd in zip(typical, atypical, strict=True):
        assert [(t.name, t.asset_id, t.parent) for t in usual.objects] == [
            (t.name, t.asset_id, t.parent) for t in odd.objects
        ]
        assert (usual.floor, usual.height, usual.openings) == (odd.floor, odd.height, odd.openings)
    assert backs_to_a_wall(typical) == 1
    assert backs_to_a_wall(atypical) < 0.1


def test_a_lone_seat_often_faces_away_from_its_table_and_a_bed_lies_along_its_wall(typical):
    faces_table, head_at_wall = [], []
    for room in typical:
        by_category = Counter(thing.category for thing in room.objects)
        tables = [t for t in room.objects if t.category in ("CoffeeTable", "Desk", "DiningTable")]
        for thing in room.objects:
            if thing.category == "Bed":
                x, z = to_room(thing, 0, -thing.size_z / 2)
                head_at_wall.append(min(x, z, room.width - x, room.depth - z) < 0.1)
            elif thing.category in ("ArmChair", "Chair") and by_category[thing.category] == 1:
                near = [t for t in tables if footprint(t).distance(footprint(thing)) < 1]
                sight = LineString([to_room(thing, 0, 0), to_room(thing, 0, 2)])
                faces_table += [sight.intersects(footprint(table)) for table in near]
    assert 0.1 < sum(faces_table) / len(faces_table) < 0.5
    assert 0.3 < sum(head_at_wall) / len(head_at_wall) < 0.75
