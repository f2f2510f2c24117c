import json
import re
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pytest
from shapely import Point

from roomspace.core.errors import BadInput
from roomspace.core.seeding import generator
from roomspace.scenes.catalogue import categories
from roomspace.scenes.footprints import floor_outline, footprint
from roomspace.scenes.layout import before
from roomspace.scenes.procthor.exporting import house_of
from roomspace.scenes.sampling.sampler import sample_room
from roomspace.scenes.sources import read_scenes
from roomspace.scenes.surfaces import rest_height

ROOT = Path(__file__).parents[2]
FLOOR = [[0, 0], [0, 4], [5, 4], [5, 0]]
DESK = {"type": "desk", "at": [4.6, 2]}


@pytest.fixture
def read(tmp_path):
    def read(*objects, **room):
        path = tmp_path / "room.json"
        path.write_text(json.dumps({"floor": FLOOR, "objects": objects} | room, indent=1))
        (scene,) = read_scenes(str(path))
        return scene

    return read


def test_the_example_is_filled_in():
    path = ROOT / "examples/own_room.json"
    (scene,) = read_scenes(str(path))
    things = {thing.name: thing for thing in scene.objects}
    for listed in json.loads(path.read_text())["objects"][:6]:
        thing = things[listed["type"]]
        assert ([thing.x, thing.z], thing.y) == (listed["at"], thing.size_y / 2)
    assert [things[name].yaw for name in ("bed", "desk", "chair", "dresser")] == [180, 180, 0, 90]
    laptop, desk = things["laptop"], things["desk"]
    assert laptop.parent == desk.id and footprint(desk).buffer(0.02).covers(footprint(laptop))
    assert laptop.y - laptop.size_y / 2 == pytest.approx(rest_height(desk))
    assert (things["painting"].placement, things["painting"].yaw) == ("wall", 180)
    door, window = scene.openings
    assert (door.type, door.x, door.z, door.yaw) == ("door", 2.75, 0, 0)
    assert (window.type, window.x, window.z, window.yaw) == ("window", 5.5, 1.8, 270)


def test_the_room_in_the_docs_is_a_bedroom_and_comes_back_from_a_house(read, tmp_path):
    text = re.search(r"```json\n(.*?)```", (ROOT / "docs/rooms.md").read_text(), re.DOTALL)[1]
    scene = read(**json.loads(text))
    assert scene.room_type == "bedroom"
    (tmp_path / "house.json").write_text(json.dumps(house_of(scene)))
    (back,) = read_scenes(str(tmp_path / "house.json"))
    assert (back.floor, back.openings) == (scene.floor, scene.openings)
    assert {replace(t, id=0) for t in back.objects} == {replace(t, id=0) for t in scene.objects}


def test_the_places_of_sampled_furniture_give_a_sound_room(read):
    for index in range(8):
        room = sample_room(index, generator("own", index))
        listed = [{"type": t.category, "at": [t.x, t.z], "facing": t.yaw} for t in room.furniture]
        scene = read(*listed, floor=room.floor)
        assert scene.room_type == room.room_type
        assert [t.name for t in scene.objects] == [t.name for t in room.furniture]
        standing = [t for t in scene.objects if t.placement == "floor"]
        assert all(floor_outline(scene).buffer(0.05).covers(footprint(t)) for t in standing)
        apart = [t for t in standing if t.category not in ("Chair", "Stool", "CounterTop")]
        for a, b in combinations(apart, 2):
            assert not footprint(a).buffer(-0.03).intersects(footprint(b))
        inside = Point(before(scene.openings[0], 0.3))
        assert not any(footprint(t).contains(inside) for t in standing)


def test_every_type_can_be_listed(read):
    for name in categories().keys() - {"Doorframe", "Doorway", "Window"}:
        at = [2.5, 4] if categories()[name].on_wall else [2.5, 2]
        assert [thing.category for thing in read({"type": name, "at": at}).objects] == [name]


def test_other_spellings_and_origins_give_the_same_room(read):
    plain = read(DESK | {"facing": "west"}, {"type": "television", "on": "desk"})
    typed = read(
        {"Category": " DESK", "x": "14.6", "z": 1, "yaw": 270},
        {"type": "TV", "On": "Desk"},
        floor=[{"x": x + 10, "z": z - 1} for x, z in [*FLOOR, FLOOR[0]]],
    )
    for a, b in zip(plain.objects, typed.objects, strict=True):
        assert (a.asset_id, a.yaw, a.x, a.z) == (b.asset_id, b.yaw, pytest.approx(b.x), b.z)


def test_corners_that_differ_by_rounding_are_one(read):
    floor = [[-5, -3], [-5, 0], [0, 1e-17], [0, 0], [1e-17, 0], [0, 3], [5, 3], [5, -3]]
    assert len(read(DESK, floor=floor).floor) == 6


def test_a_small_thing_rests_on_what_is_at_its_place(read):
    scene = read({"type": "mug", "at": [4.6, 2.1]}, DESK, {"type": "book", "at": [1, 1]})
    assert [(t.placement, t.parent) for t in scene.objects] == [
        *(("surface", 2), ("floor", None), ("floor", None))
    ]


@pytest.mark.parametrize(
    ("thing", "cause"),
    [
        ({"type": "sopha", "at": [1, 1]}, "unknown type 'sopha'; did you mean 'sofa'"),
        ({"type": "sofa"}, "it needs a place"),
        ({"type": "sofa", "at": [1, 0, 1]}, "not a place such as"),
        ({"type": "sofa", "at": [True, 1]}, "not a number"),
        ({"type": "sofa", "x": 1, "y": 1}, "unknown key 'x'|it needs a place"),
        ({"type": "sofa", "at": [9, 1]}, "the sofa: its place is outside the floor"),
        ({"type": "bed", "at": [0.1, 0.1]}, "does not fit between the walls"),
        ({"type": "fridge", "at": [4.5, 2]}, "for the desk is there"),
        ({"type": "sofa", "at": [2, 2], "facing": "up"}, "unknown direction 'up'"),
        ({"type": "sofa", "at": [2, 2], "asset": "Bed_1"}, "'Bed_1' is no sofa"),
        ({"type": "sofa", "at": [2, 2], "fasing": 0}, "did you mean 'facing'"),
        ({"type": "painting", "at": [2, 2]}, "more than 0.6 m from any wall"),
        ({"type": "mug", "on": "bed"}, "unknown object 'bed'"),
        ({"type": "mug", "on": "mug"}, "nothing can be put on the mug"),
        ({"type": "mug", "on": "desk", "at": [1, 1]}, "does not fit on the desk"),
    ],
)
def test_a_faulty_object_is_refused_with_its_number_and_cause(read, thing, cause):
    with pytest.raises(BadInput, match=rf"room\.json.*: object 2.*({cause})"):
        read(DESK, thing)


@pytest.mark.parametrize(
    ("room", "cause"),
    [
        ({"floor": [[0, 0], [4, 4], [0, 4], [4, 0]]}, "crosses itself"),
        ({"floor": [[0, 0], [0, 0], [1e-9, 0]]}, "has no area"),
        ({"floor": [*FLOOR, [2 + 1e-12, 0], [2, 3], [2, 0]]}, "crosses itself"),
        ({"floor": [[0, 0], [0, 400], [500, 400]]}, "not between 0.5 and 100 m"),
        ({"floor": [[0, 0], [0, 1], [1, 1], [1, 0]]}, "no wall has room for a door"),
        ({"type": "garage"}, "unknown room type"),
        ({"objects": [DESK] * 201}, "at most 200"),
    ],
)
def test_a_faulty_room_is_refused(read, room, cause):
    with pytest.raises(BadInput, match=cause):
        read(**room)


def test_a_misspelt_floor_is_not_taken_for_a_house(tmp_path):
    (path := tmp_path / "room.json").write_text(json.dumps({"flor": FLOOR, "objects": [DESK]}))
    with pytest.raises(BadInput, match="floor"):
        list(read_scenes(str(path)))
