import io
import shutil
from itertools import groupby
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from roomspace.api import build, load, verify
from roomspace.calculi.grid import tile_of
from roomspace.calculi.registry import find_calculus
from roomspace.core.seeding import Seed
from roomspace.render.encoding import decode, jpeg_cell
from roomspace.render.settings import RenderSettings
from roomspace.scenes.footprints import covered_floor, floor_outline
from roomspace.scenes.sampling.sampler import sample_room
from roomspace.scenes.scene import Scene
from roomspace.tasks.frames import Edit, Frame
from roomspace.tasks.pictures.joint.plan import LETTERS, PlanGrid, grid_camera
from roomspace.tasks.pictures.joint.solving import JointProblem
from roomspace.tasks.pictures.joint.wording import JointWording, read_prompt
from roomspace.tasks.plugins import unload_plugins
from roomspace.tasks.sample import Sample

EXAMPLES = Path(__file__).parents[4] / "examples"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    out = tmp_path_factory.mktemp("joint") / "rooms"
    build(out, size=5, tasks="joint", calculus="o2,cone", seed=1)
    return out


@pytest.fixture(scope="module")
def asked(built):
    """(row, frame, the frame's room with what it leaves out)"""
    dataset = load(built)
    scenes = [Scene.from_row(row) for row in dataset.rows("scenes")]
    frames = {
        row["frame_id"]: Frame.from_row(row, scenes[row["scene_id"]])
        for row in dataset.rows("frames")
    }
    return [
        (row, frame, Edit(frame.edit.changes).applied_to(scenes[row["scene_id"]]))
        for row in dataset.rows("joint")
        for frame in [frames[row["frame_ids"][0]]]
    ]


def allowed(row, room, names):
    """What the story allows, by plain enumeration along its trees, given the tiles of `names`."""
    calculus = find_calculus(row["calculus"])
    table = calculus.table(12)
    things = {thing.name: thing for thing in room.objects}

    def tiles(name):
        if name in names:
            column, line = tile_of(room, things[name], 12)
            return {12 * line + column}
        found = set(range(144))
        for fact in (fact for fact in row["facts"] if fact["subject"] == name):
            others, index = tiles(fact["object"]), calculus.codes.index(fact["relation"])
            found = {a for a in found if any(table[a, b] == index for b in others)}
        return found

    firsts, seconds = tiles(row["subject"]), tiles(row["object"])
    return {calculus.codes[table[a, b]] for a in firsts for b in seconds}


def test_only_story_and_picture_together_settle_the_answer(asked):
    assert {row["level"] for row, _, _ in asked} == {1, 2, 3, 4, 5}
    for row, frame, room in asked:
        shown = {thing.name for thing in frame.scene.objects}
        assert allowed(row, room, shown) == {row["truth"]} == set(row["gold"])
        assert set(row["gold"]) < set(row["story_gold"])
        assert not {row["subject"], row["object"]} & shown
        assert len(row["chain"]) == row["level"] + 1
        for landmark in row["landmarks"]:
            assert len(allowed(row, room, shown - {landmark})) > 1


def test_twins_have_one_prompt_two_pictures_and_two_answers(asked):
    for _, group in groupby((row for row, _, _ in asked), lambda row: row["group"]):
        first, second = group
        assert first["prompt"] == second["prompt"]
        assert first["images"] != second["images"]
        assert first["answer"] != second["answer"]


def test_moved_furniture_stays_inside_and_clear_of_the_rest(asked):
    checked = 0
    for _, frame, _ in asked:
        for thing in set(frame.edit.changes) & set(frame.scene.furniture):
            others = (other for other in frame.scene.furniture if other != thing)
            assert floor_outline(frame.scene).covers(covered_floor(thing))
            assert not any(covered_floor(thing).intersects(covered_floor(o)) for o in others)
            checked += 1
    assert checked > 10


@pytest.mark.parametrize("side", [6, 12, 36])
def test_every_disc_is_drawn_on_its_tile_and_read_back(side):
    scene = sample_room(0, Seed().generator("sample"))
    frame = Sample(scene, Seed(), RenderSettings()).frame(grid_camera(scene, side, 64))
    grid = PlanGrid(scene, side, frame.camera)
    marks = {letter: (i % side, (side - 1) * (i // side)) for i, letter in enumerate(LETTERS)}
    pixels = decode(frame.cells | {"image": jpeg_cell(grid.drawn(frame.colour, marks))}).colour
    assert dict(grid.read(pixels)) == marks
    assert grid.has_lines(pixels)
    assert not grid.read(frame.colour)
    assert not grid.has_lines(frame.colour)

    one = grid.drawn(frame.colour, {"C": (1, 4)}) != grid.drawn(frame.colour, {})
    metres = scene.width / side
    column, row, _ = frame.camera.matrix @ (1.5 * metres, 0, 4.5 * metres, 1)
    assert np.argwhere(one.any(axis=-1)).mean(axis=0) + 0.5 == pytest.approx((row, column), abs=1)


@pytest.mark.parametrize("name", ["cardinal", "cone", "distance5", "one_cross", "tpcc"])
def test_every_relation_is_read_back_whatever_the_names(name):
    calculus, names = find_calculus(name), ["chair", "chair (old), no. 2", "{b} and the bed", "A+"]
    facts = tuple((names[i % 3], code, names[i % 3 + 1]) for i, code in enumerate(calculus.codes))
    wording = JointWording(JointProblem(calculus, 12, facts, *names[:2]), {"A+": "C"})
    prompt = f"{wording.context(sample_room(0, Seed().generator('sample')))}\n\n{wording.question}"
    assert read_prompt(prompt, calculus, names) == wording


def swap_pictures(rows):
    rows[0]["images"], rows[1]["images"] = rows[1]["images"], rows[0]["images"]


def swap_frames(rows):
    swap_pictures(rows)
    rows[0]["frame_ids"], rows[1]["frame_ids"] = rows[1]["frame_ids"], rows[0]["frame_ids"]


def swap_letters(rows):
    for row in rows[:2]:
        row["prompt"] = row["prompt"].replace("(C)", "(?)").replace("(D)", "(C)")
        row["prompt"] = row["prompt"].replace("(?)", "(D)")


def drop_a_statement(rows):
    for row in rows[:2]:
        row["prompt"] = row["prompt"].replace(row["story"], row["story"].rpartition(" The ")[0])


def add_a_sentence(rows):
    rows[0]["prompt"] = "South is at the top. " + rows[0]["prompt"]


def bleach(rows):
    with Image.open(io.BytesIO(rows[0]["images"][0]["bytes"])) as image:
        rows[0]["images"] = [jpeg_cell(np.maximum(np.asarray(image), 60))]


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (swap_pictures, "discs are not on their objects' tiles"),
        (swap_frames, "answer is"),
        (swap_letters, "discs are not on their objects' tiles"),
        (drop_a_statement, "leave the answer open"),
        (add_a_sentence, "prompt cannot be read"),
        (bleach, "does not show the grid"),
        (lambda rows: rows.pop(0), "no twin"),
        (lambda rows: rows[0]["story_gold"].pop(), "story_gold is"),
    ],
)
def test_verify_finds_a_forgery(built, forge, tmp_path, edit, cause):
    forge(copy := shutil.copytree(built, tmp_path / "copy"), "joint", edit)
    causes = [fault.cause for fault in verify(copy).faults]
    assert any(cause in found for found in causes), causes


def test_a_plugged_in_calculus_is_asked_of_stored_rooms(built, tmp_path):
    plugin, out = EXAMPLES / "reach.py", tmp_path / "reach"
    try:
        build(out, from_=built, size=2, tasks="joint", calculus="reach", level=1, plugin=plugin)
        assert verify(out, plugin=plugin).faults == []
    finally:
        unload_plugins()
    rows = list(load(out).rows("joint"))
    assert {row["truth"] for row in rows} == {"reach:near", "reach:apart"}
    assert 'The answer "apart" would mean' in rows[0]["prompt"]


def test_imported_rooms_that_are_not_square_are_asked(shared_data, tmp_path):
    build(tmp_path / "out", source=shared_data / "houses", size=4, tasks="joint", level="1,2", d=81)
    assert verify(tmp_path / "out").faults == []
    assert any("outside the walls" in row["prompt"] for row in load(tmp_path / "out").rows("joint"))


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (("--renderer", "none"), "needs pictures"),
        (("--calculus", "rcc8"), "rcc8 does not relate two tiles"),
        (("--calculus", "cardinl"), "cardinal"),
        (("--d", "100"), "must be one of"),
        (("--rooms", "2"), "one room"),
    ],
)
def test_what_it_cannot_do_is_refused(roomspace, refused, tmp_path, flags, words):
    refused(roomspace("build", "--size", 1, "--tasks", "joint", "--out", tmp_path, *flags), words)
