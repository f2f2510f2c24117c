from dataclasses import replace

from roomspace.core.seeding import generator
from roomspace.scenes.layout import doorways, interior, openings_of, room_at, shared_walls
from roomspace.scenes.sampling.sampler import sample_room
from roomspace.scenes.scene import Room, Scene


def test_a_single_room_is_a_house_of_one():
    scene = sample_room(0, generator(0))
    ids = tuple(thing.id for thing in scene.objects)
    assert scene.rooms == (Room("kitchen", scene.floor, ids),)
    assert replace(scene, objects=scene.objects[:1]).rooms[0].objects == (1,)
    assert interior(scene.rooms[0]) == scene.floor
    assert openings_of(scene, 0) == [(opening, None) for opening in scene.openings]
    assert doorways(scene) == []
    assert Scene.from_row({k: v for k, v in scene.to_row().items() if k != "rooms"}) == scene


def test_a_house_comes_back_from_its_row(three_rooms):
    assert Scene.from_row(three_rooms.to_row()) == three_rooms


def test_doorways_know_their_rooms(three_rooms):
    found = [(way.opening.type, way.front, way.back) for way in doorways(three_rooms)]
    assert found == [("door", 1, 0), ("passage", 2, 1)]
    assert [room_at(three_rooms, (x, 1)) for x in (-1, 1, 5, 10)] == [None, 0, 1, 2]
    assert shared_walls(three_rooms) == {(0, 1): 4, (1, 2): 4}


def test_a_room_sees_its_openings_on_the_faces_of_its_walls(three_rooms):
    assert set(interior(three_rooms.rooms[0])) == {
        (x, z) for x in (0.05, 3.95) for z in (0.05, 3.95)
    }
    seen = [(hole.x, hole.yaw, behind) for hole, behind in openings_of(three_rooms, 0)]
    assert seen == [(3.95, 270, 1), (0.05, 90, None)]
