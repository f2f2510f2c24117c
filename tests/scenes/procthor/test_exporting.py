import json
from dataclasses import replace

import pytest
from shapely import Point

from roomspace.core.errors import BadInput
from roomspace.core.seeding import generator
from roomspace.scenes.footprints import floor_outline, footprint
from roomspace.scenes.house_checks import house_faults
from roomspace.scenes.layout import doorways
from roomspace.scenes.procthor.exporting import house_of
from roomspace.scenes.sampling.sampler import sample_house, sample_room
from roomspace.scenes.scene import Opening
from roomspace.scenes.sources import read_scenes


def read_back(scenes, tmp_path):
    path = tmp_path / "houses.jsonl"
    path.write_text("".join(json.dumps(house_of(scene)) + "\n" for scene in scenes))
    return list(read_scenes(str(path), whole_houses=True))


def bare(scenes):
    return [replace(scene, source="", house=None, house_id=None) for scene in scenes]


@pytest.mark.parametrize("arrangement", ["typical", "atypical"])
def test_sampled_rooms_come_back_exactly(arrangement, tmp_path):
    scenes = [sample_room(i, generator("houses", i), arrangement) for i in range(24)]
    assert bare(read_back(scenes, tmp_path)) == bare(scenes)


def test_imported_rooms_come_back_exactly(shared_data, tmp_path):
    scenes = list(read_scenes(str(shared_data / "houses")))
    assert bare(read_back(scenes, tmp_path)) == bare(scenes)


@pytest.mark.parametrize("second", [(4, 1.5), (1.3, 2.3), (1, 2.3)])
def test_openings_in_one_wall_get_a_segment_each(second, tmp_path):
    scene = sample_room(0, generator())
    windows = [Opening("window", 0, y, z, 0.8, 0.4, 90) for z, y in [(1, 1.5), second]]
    scene = replace(scene, openings=tuple(windows))
    house = house_of(scene)
    assert len({wall["id"] for wall in house["walls"]}) == len(house["walls"]) == 10
    assert len({cut[side] for cut in house["windows"] for side in ("wall0", "wall1")}) == 4
    assert bare(read_back([scene], tmp_path)) == bare([scene])


def test_a_house_has_the_keys_of_a_real_one(shared_data):
    real = json.loads((shared_data / "houses" / "two_room_10k_form.json").read_text())
    ours = next(
        house for i in range(9) if (house := house_of(sample_room(i, generator(i))))["windows"]
    )
    assert ours.keys() == real.keys()
    assert ours["metadata"]["agent"].keys() == real["metadata"]["agent"].keys()
    for mode, pose in real["metadata"]["agentPoses"].items():
        assert ours["metadata"]["agentPoses"][mode].keys() == pose.keys()
    assert ours["proceduralParameters"].keys() <= real["proceduralParameters"].keys()
    for part in ("rooms", "walls", "doors", "windows", "objects"):
        filled = {key for key, value in real[part][0].items() if value is not None}
        assert ours[part][0].keys() == filled - {"layer"}


def test_doors_and_windows_are_written_as_procthor_wrote_them(shared_data):
    path = shared_data / "houses" / "bedroom_a.json"
    real, ours = json.loads(path.read_text()), house_of(next(read_scenes(str(path))))
    assert {wall["id"] for wall in ours["walls"]} == {wall["id"] for wall in real["walls"]}
    for part in ("doors", "windows"):
        for theirs, cut in zip(real[part], ours[part], strict=True):
            assert cut["wall0"] == theirs["wall0"]
            assert cut["assetPosition"] == pytest.approx(theirs["assetPosition"], abs=1e-3)


def test_the_agent_stands_on_free_floor():
    for i in range(8):
        scene = sample_room(i, generator(i))
        at = house_of(scene)["metadata"]["agent"]["position"]
        body = Point(at["x"], at["z"]).buffer(0.25)
        assert floor_outline(scene).covers(body)
        assert not any(body.intersects(footprint(thing)) for thing in scene.objects)


def test_sampled_houses_come_back_exactly(tmp_path):
    scenes = [sample_house(i, generator("whole", i), 2 + i % 11) for i in range(14)]
    assert any(opening.type == "passage" for scene in scenes for opening in scene.openings)
    assert bare(read_back(scenes, tmp_path)) == bare(scenes)


def test_real_houses_are_kept_whole_and_come_back_exactly(shared_data, tmp_path):
    scenes = list(read_scenes(str(shared_data / "houses"), whole_houses=True))
    assert [len(scene.rooms) for scene in scenes] == [1, 4, 1, 1, 1, 1, 1, 6, 2, 2, 2, 2]
    assert sum(len(scene.objects) for scene in scenes) == 371
    assert [way.opening.type for way in doorways(scenes[1])] == ["door", "door", "passage"]
    for scene in scenes:
        assert len(doorways(scene)) == len(scene.rooms) - 1
        assert len(scene.rooms) == 1 or list(house_faults(scene)) == []
    assert bare(read_back(scenes, tmp_path)) == bare(scenes)


def test_a_house_that_is_no_whole_is_refused_or_skipped(three_rooms, tmp_path):
    def read(change):
        house, heard = house_of(replace(three_rooms, openings=())), []
        change(house["rooms"][2])
        (path := tmp_path / "house.json").write_text(json.dumps(house))
        found = read_scenes(str(path), whole_houses=True, skipped=lambda why, _: heard.append(why))
        return list(found), heard

    for shift, cause in (1, "do not all adjoin"), (-1, "overlap"):
        with pytest.raises(BadInput, match=cause):
            read(lambda room, by=shift: [at.update(x=at["x"] + by) for at in room["floorPolygon"]])
    scenes, heard = read(lambda room: room.update(roomType="Garage"))
    assert not scenes and heard[-1] == "unknown room type" and len(heard) == 3
