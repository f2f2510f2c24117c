import copy
import gzip
import json
import re
from dataclasses import replace
from random import Random

import pandas as pd
import pytest
from shapely import Point

from roomspace.core.errors import BadInput
from roomspace.core.seeding import generator
from roomspace.scenes.footprints import floor_outline, footprint, turned
from roomspace.scenes.procthor.exporting import house_of
from roomspace.scenes.sampling.sampler import sample_room
from roomspace.scenes.sources import read_scenes
from roomspace.scenes.surfaces import rest_height


@pytest.fixture
def house():
    return json.loads(json.dumps(house_of(sample_room(2, generator("sources")))))


@pytest.fixture
def read(tmp_path):
    def read(content, name="house.json", **options):
        if not isinstance(content, str | bytes):
            content = json.dumps(content)
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_scenes(str(tmp_path / name), **options))

    return read


def real(shared_data, name="", **options):
    return list(read_scenes(str(shared_data / "houses" / name), **options))


def test_every_room_and_object_of_the_real_houses_is_read(shared_data):
    scenes = real(shared_data)
    assert [scene.scene_id for scene in scenes] == list(range(24))
    assert sum(len(scene.objects) for scene in scenes) == 371
    assert scenes[0].source == "bedroom_a.json, room|2"
    for scene in scenes:
        outline = floor_outline(scene)
        assert outline.bounds == (0, 0, scene.width, scene.depth)
        assert not outline.exterior.is_ccw
        assert len({thing.name for thing in scene.objects}) == len(scene.objects)
        for thing in scene.objects:
            assert outline.buffer(0.1).covers(footprint(thing))
            assert thing.placement == "wall" or thing.category != "Painting"
        for opening in scene.openings:
            east, north = turned(0, 0.5, opening.yaw)
            inside = Point(opening.x + east, opening.z + north)
            assert outline.contains(inside)
            assert outline.exterior.distance(Point(opening.x, opening.z)) < 1e-6
            if opening.type == "door":
                assert not any(footprint(thing).contains(inside) for thing in scene.furniture)


def test_both_schemas_give_the_same_rooms(shared_data):
    old, new = (real(shared_data, f"two_room_{n}.json") for n in ("schema001", "upgraded"))
    for a, b in zip(old, new, strict=True):
        assert replace(a, source="", house=None) == replace(b, source="", house=None)
        assert house_of(a)["rooms"] == house_of(b)["rooms"]
    assert old[0].house_id != real(shared_data, "living_a.json")[0].house_id


def test_a_bat_that_fell_off_its_desk_lies_on_the_floor(shared_data):
    (scene,) = real(shared_data, "bedroom_a.json")
    (bat,) = (thing for thing in scene.objects if thing.category == "BaseballBat")
    assert (bat.placement, bat.parent) == ("floor", None)
    assert bat.size_y < 0.2 < max(bat.size_x, bat.size_z)


def test_what_a_house_puts_over_a_bed_lies_on_its_mattress(house, read):
    (clean,) = read(house)
    bed = next(thing for thing in clean.objects if thing.category == "Bed")
    pillow = next(thing for thing in clean.objects if thing.parent == bed.id)
    house["objects"][bed.id - 1]["children"][0]["position"]["y"] += bed.size_y - rest_height(bed)
    assert read(house)[0].objects[pillow.id - 1].y == pytest.approx(pillow.y)


@pytest.mark.parametrize(("axis", "order"), [("x", (0, 2, 1)), ("z", (1, 0, 2))])
def test_a_tipped_asset_gets_the_upright_box_around_it(house, read, axis, order):
    def sizes():
        thing = read(house)[0].objects[0]
        return thing.size_x, thing.size_y, thing.size_z

    upright = sizes()
    house["objects"][0]["rotation"][axis] = 90
    assert sizes() == pytest.approx([upright[i] for i in order])


def test_an_opening_wider_than_its_room_is_refused(house, read):
    low, high = house["doors"][0]["holePolygon"]
    low["x"], high["x"] = low["x"] - 5, high["x"] + 5
    with pytest.raises(BadInput, match="door is larger than its room"):
        read(house)


def test_filters_account_for_every_room(shared_data):
    reasons = []
    scenes = real(
        shared_data, single_room=True, min_objects=8, skipped=lambda why, _: reasons.append(why)
    )
    kept = [scene.source.split(".")[0] for scene in scenes]
    assert kept == ["bedroom_a", "living_a", "living_b"]
    assert reasons.count("house has several rooms") == 18
    assert reasons.count("room has too few objects") == 3


def test_a_house_reads_the_same_however_it_is_saved(house, read):
    (clean,) = read(house)
    line, laid_out = json.dumps(house), json.dumps(house, indent=2)
    for name, content in {
        "bom.json": laid_out.replace("\n", "\r\n").encode("utf-8-sig"),
        "wide.JSON": laid_out.encode("utf-16"),
        "list.json": [house],
        "wrapped.json": line.replace("], ", "],\n"),
        "lines.jsonl": f"\n{line}\n\n",
        "misnamed.jsonl": laid_out,
        "packed.jsonl.gz": gzip.compress(line.encode()),
    }.items():
        (scene,) = read(content, name)
        assert replace(scene, source=clean.source) == clean


def test_a_floor_may_run_either_way_and_repeat_its_points(house, read):
    (clean,) = read(house)
    a, b, c, d = house["rooms"][0]["floorPolygon"]
    house["rooms"][0]["floorPolygon"] = [a, d, c, c, b, b | {"z": 1}, a]
    assert read(house)[0].floor == clean.floor


def test_a_folder_is_read_in_order_without_hidden_files(house, tmp_path):
    (tmp_path / "a").mkdir()
    for name in ("b.json", "a/c.json"):
        (tmp_path / name).write_text(json.dumps(house))
    for name in ("._b.json", "notes.txt"):
        (tmp_path / name).write_text("not a house")
    sources = [scene.source for scene in read_scenes(str(tmp_path))]
    assert sources == ["a/c.json, room|2", "b.json, room|2"]


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("objects.0.assetId", "Sofa_9x9", "objects.0.assetId: unknown asset 'Sofa_9x9'"),
        ("objects.0.position.x", float("nan"), "objects.0.position.x should be a finite number"),
        ("objects.0.position.x", 50, "stands in no room"),
        ("rooms.0.floorPolygon.2.x", 500, "not between 0.5 and 100 m a side"),
        ("rooms.0.floorPolygon.2.x", -3, "crosses itself"),
        ("walls.0.polygon.2.y", 50, "not between 1.8 and 20 m high"),
        ("doors.0.wall0", "gone", "missing wall 'gone'"),
        ("doors.0.holePolygon", None, "neither holePolygon nor boundingBox"),
        ("doors.0.holePolygon.1.x", 80, "beyond its room's walls"),
        ("doors.0.holePolygon.1.y", 9e5, "door is larger than its room"),
        ("metadata.schema", "2.0.0", "schema '2.0.0'"),
    ],
)
def test_a_faulty_house_is_refused_with_its_place_and_cause(house, read, path, value, cause):
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
    part = house
    for step in steps:
        part = part[step]
    part[last] = value
    with pytest.raises(BadInput, match=rf"house\.json, line 1: .*{re.escape(cause)}"):
        read(house)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("[]", "empty"),
        ('{"rooms": [', "cut off"),
        ("version https://git-lfs", "LFS"),
    ],
)
def test_a_file_without_a_house_is_refused(read, content, cause):
    with pytest.raises(BadInput, match=cause):
        read(content)


def test_limits_on_objects_hold(house, read):
    thing = house["objects"][0] | {"children": []}
    for count, cause in ((1001, "limit of 1000 objects"), (10_001, "at most 10000 items")):
        with pytest.raises(BadInput, match=cause):
            read(house | {"objects": [thing] * count})


def test_a_missing_source_is_refused_even_when_skipping(tmp_path):
    for source, cause in ((tmp_path / "gone.json", "no such file"), (tmp_path, "holds no .json")):
        with pytest.raises(BadInput, match=cause):
            list(read_scenes(str(source), skip_bad=True))


def test_skipping_goes_on_past_bad_lines_and_odd_rooms(house, read):
    line, heard = json.dumps(house), []
    lines = [line[:99], line, "{}", line.replace("Bedroom", "Garage"), line]
    scenes = read("\n".join(lines), "h.jsonl", skip_bad=True, skipped=lambda *s: heard.append(s))
    assert [(s.scene_id, s.source) for s in scenes] == [
        (0, "h.jsonl, line 2, room|2"),
        (1, "h.jsonl, line 5, room|2"),
    ]
    assert [reason for reason, _ in heard] == [*["unreadable house"] * 2, "unknown room type"]
    assert "line 3: rooms is missing" in heard[1][1]


def slots(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


def test_damaged_houses_give_a_sound_room_or_a_refusal(house, read):
    rng, text, outcomes = Random(0), json.dumps(house), set()
    junk = [None, True, "", "x", -1, 0, 3, -999_999, 1e308, float("inf"), [], {}, [1], {"x": 1}]
    for _ in range(300):
        damaged = copy.deepcopy(house)
        (a, key), (b, other) = rng.sample(list(slots(damaged)), 2)
        match rng.randrange(4):
            case 0:
                del a[key]
            case 1:
                a[key] = rng.choice(junk)
            case 2:
                a[key] = copy.deepcopy(b[other])
            case 3:
                start = rng.randrange(len(text))
                damaged = text[:start] + text[start + rng.choice([1, 40, len(text)]) :]
        try:
            outcomes |= {floor_outline(scene).is_valid for scene in read(damaged)}
        except BadInput:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}


def test_houses_grouped_by_split_keep_to_their_split(house, read, tmp_path):
    grouped = {"train": [house, house], "val": [house]}
    assert len(read(grouped, split="train")) == 2
    assert read(grouped, split="validation")[0].source == "house.json, val, item 1, room|2"
    with pytest.raises(BadInput, match="no split 'test'"):
        read(grouped)
    (folder := tmp_path / "hub").mkdir()
    for split, houses in grouped.items():
        pd.DataFrame(houses).to_parquet(folder / f"{split}-00000-of-00001.parquet")
    (scene,) = read_scenes(str(folder), split="validation")
    assert replace(scene, source="") == replace(read(house)[0], source="")
