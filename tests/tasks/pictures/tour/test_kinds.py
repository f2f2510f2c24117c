"""Each answer is worked out again from the stored columns, with none of the task's code."""

import io
import math
from dataclasses import replace
from itertools import groupby, pairwise

import numpy as np
import pytest
from PIL import Image
from shapely import LineString, Point, Polygon

from roomspace.core.seeding import generator
from roomspace.scenes.sampling.sampler import sample_room
from roomspace.scenes.walking.floor import FreeFloor
from roomspace.tasks.answers.marking import mark_answer
from roomspace.tasks.answers.writing import right_reply
from roomspace.tasks.pictures.tour.kinds import KINDS
from roomspace.tasks.pictures.tour.props import place_props
from roomspace.tasks.pictures.tour.walk.planning import plan_walk


class Stored:
    def __init__(self, row, tables):
        self.row, self.scene = row, tables["scenes"][row["scene_id"]]
        frames = {frame["frame_id"]: frame for frame in tables["frames"]}
        self.frames = [frames[name] for name in row["frame_ids"]]
        listed = self.scene["objects"] + self.frames[0]["changes"]
        self.all = [thing for thing in listed if thing["id"] not in self.frames[0]["hidden"]]
        self.things = [next(t for t in self.all if t["name"] == name) for name in row["objects"]]
        self.floors = [Polygon([xz(at) for at in room["floor"]]) for room in self.scene["rooms"]]

    def room(self, place):
        return next(n for n, floor in enumerate(self.floors) if floor.covers(Point(xz(place))))

    def pixels(self, thing):
        masks = (np.array(Image.open(io.BytesIO(f["mask"]["bytes"]))) for f in self.frames)
        return np.array([(mask == thing["id"]).sum() for mask in masks])

    def from_the_end(self, place):
        last = self.frames[-1]
        step = complex(place["x"] - last["x"], place["z"] - last["z"])
        turned = step * np.exp(1j * math.radians(last["yaw"]))
        return [turned.real, turned.imag]

    def homing(self):
        return self.from_the_end(self.frames[0])

    def locate(self):
        assert self.pixels(self.things[0])[-1] < 8
        return self.from_the_end(self.things[0])

    def distance(self):
        assert len(self.floors) == 1 or len({*map(self.room, self.things)}) == 2
        return [math.dist(*map(xz, self.things))]

    def area(self):
        room = self.room(self.things[0]) if self.things else 0
        inset = self.scene["rooms"][room]["wall_inset"]
        return [self.floors[room].buffer(-inset, join_style="mitre").area]

    def count(self):
        alike = [thing for thing in self.all if thing["category"] == self.things[0]["category"]]
        return [sum(self.pixels(thing).max() >= 8 for thing in alike)]

    def rooms(self):
        return [len({*map(self.room, self.frames)})]

    def order(self):
        orders = {
            tuple(
                t["name"] for t in sorted(self.things, key=lambda t: (self.pixels(t) >= n).argmax())
            )
            for n in (8, 390)
        }
        (names,) = orders
        return " then ".join(name.removesuffix(" left lying about") for name in names)

    def room_of(self):
        return self.scene["rooms"][self.room(self.things[0])]["room_type"].replace("_", " ")

    def neighbours(self):
        a, b = (self.floors[self.room(thing)] for thing in self.things)
        return "Yes" if (a & b).length > 0 else "No"

    def route(self):
        holes = [hole for hole in self.scene["openings"] if hole["type"] != "window"]
        legs = {}
        for hole in holes:
            for yaw in hole["yaw"], hole["yaw"] + 180:
                step = np.array([math.sin(math.radians(yaw)), math.cos(math.radians(yaw))]) / 4
                ends = [xz(hole) - step, xz(hole) + step]
                if Polygon([xz(at) for at in self.scene["floor"]]).covers(LineString(ends)):
                    legs[tuple(self.room({"x": x, "z": z}) for x, z in ends)] = yaw
        start, end = map(self.room, self.things)
        routes = [[start]]
        while not (found := [route for route in routes if route[-1] == end]):
            routes = [[*route, b] for route in routes for a, b in legs if a == route[-1]]
        (route,) = found
        walked = "".join(f"<{room}>" for room, _ in groupby(map(self.room, self.frames)))
        assert "".join(f"<{room}>" for room in route) not in walked
        words = {0: "straight", 90: "right", 180: "back", 270: "left"}
        yaws = [legs[pair] for pair in pairwise(route)]
        return " then ".join(words[round(b - a) % 360] for a, b in pairwise(yaws))


def xz(place):
    return np.array([place["x"], place["z"]])


@pytest.mark.parametrize("kind", KINDS)
def test_each_answer_follows_from_the_stored_geometry(tables, kind):
    rows = [row for row in tables["tour"] if row["kind"] == kind]
    assert rows
    for row in rows:
        stored = Stored(row, tables)
        due = getattr(stored, kind)()
        if row["choices"]:
            assert row["answer"] == [due]
        else:
            assert list(map(float, row["answer"])) == pytest.approx(due, abs=0.0051)
        for thing in stored.things:
            assert stored.pixels(thing)[row["evidence"]].max() >= 0.002 * 512 * 384


def test_levels_set_the_rooms_and_the_frames(tables):
    rows = [row for row in tables["tour"] if row["kind"] == "homing"]
    assert [(row["level"], len(row["images"])) for row in rows] == [(1, 8), (3, 36), (5, 64)]
    assert [len(scene["rooms"]) for scene in tables["scenes"]] == [1, 5, 9]
    for row in rows:
        assert row["evidence"][0] == 0 and row["evidence"][-1] == len(row["images"]) - 1


def test_twins_have_the_same_prompt_and_other_answers(tables):
    rows = [row for row in tables["tour"] if row["kind"] == "rooms"]
    for a, b in zip(rows[::2], rows[1::2], strict=True):
        assert (a["group"], a["prompt"]) == (b["group"], b["prompt"])
        assert a["answer"] != b["answer"]


def test_only_the_right_choice_earns_credit(tables):
    for row in tables["tour"]:
        assert mark_answer(row, right_reply(row)).credit == 1
        for choice in row["choices"]:
            for joint in " then ", ", then ", ", ", " → ", " and then the ":
                reply = "Answer: " + choice.replace(" then ", joint).capitalize()
                assert mark_answer(row, reply).credit == ([choice] == row["answer"])
        if row["choices"]:
            assert mark_answer(row, "Answer: " + ", ".join(row["choices"])).credit == 0
            for other in set(row["choices"]) - set(row["answer"]):
                assert mark_answer(row, f"Answer: {row['answer'][0]}, {other}").credit == 0
                assert mark_answer(row, f"Answer: {other}, {row['answer'][0]}").credit == 0
        if row["kind"] == "area":
            for unit in "m²", "square metres", "sq m", "m^2", "m2", "sqm", r"\text{ m}^{2}":
                assert mark_answer(row, f"Answer: {row['answer'][0]} {unit}").credit == 1
            feet = float(row["answer"][0]) / 0.3048**2
            assert mark_answer(row, f"Answer: about {feet:.0f} square feet").credit == 1


def test_nothing_of_the_house_is_left_that_could_be_counted_as_a_prop():
    scene = sample_room(0, generator())
    tissues = replace(scene.objects[-1], category="TissueBox")
    floor, rng = FreeFloor(replace(scene, objects=(*scene.objects[:-1], tissues))), generator()
    assert tissues.id in place_props(floor, plan_walk(floor, rng, 8), 4, rng).hidden
