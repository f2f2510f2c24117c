from collections import Counter
from dataclasses import replace
from random import Random

import pyarrow as pa
import pytest

from roomspace.core.seeding import Seed, generator
from roomspace.render.renderers import render
from roomspace.render.settings import RenderSettings
from roomspace.scenes.sources import read_scenes
from roomspace.tasks.pictures.visual.asking import ask_visual
from roomspace.tasks.pictures.visual.checking import visual_faults
from roomspace.tasks.pictures.visual.kinds import KINDS
from roomspace.tasks.pictures.visual.task import VISUAL


@pytest.fixture(scope="module")
def rows(asked):
    return [row for _, _, rows in asked for row in rows]


def test_rooms_have_eight_rows_and_every_kind_is_asked(asked, rows):
    assert min(len(rows) for _, _, rows in asked) == 8
    assert {row["kind"] for row in rows} == {kind.name for kind in KINDS}
    assert len({row["kind"] for row in rows}) == 14


def test_a_sparse_room_is_topped_up_with_mirror_images(staged):
    room = staged(("toilet", 0.5, 3, 90), ("fridge", 5.6, 3, 270), ("bin", 3, 5.8))
    fallbacks = {
        (kind.name, *candidate.words): candidate.choices
        for kind in KINDS
        for candidate in kind.fallbacks(room.views[kind.view], Random(0))
    }
    assert fallbacks["zone", "fridge"] == ("east", "west")
    assert (
        fallbacks["zone", "toilet"] == fallbacks["compass", "toilet", "fridge"] == ("west", "east")
    )
    assert fallbacks["zone", "garbage can"] == ("north", "south")
    above = {"top_down": room.pictures["top_down"]}
    for seed in range(9):
        rows = ask_visual(room.scene, above, Seed(seed))
        assert len({row["id"] for row in rows}) == len(rows) >= 8
        assert not list(visual_faults(rows, room.scene, above))


def test_two_things_are_enough_for_eight_different_questions(staged):
    room = staged(("bin", 1, 3), ("fridge", 5, 3))
    assert len({row["question"] for row in ask_visual(room.scene, room.pictures, Seed())}) == 8


def test_rows_fit_the_schema_and_do_not_repeat(rows):
    assert all(row.keys() == set(VISUAL.schema.names) - {"image", "task"} for row in rows)
    assert pa.Table.from_pylist(rows, VISUAL.schema)["answer"].to_pylist() == [
        r["answer"] for r in rows
    ]
    assert len({row["id"] for row in rows}) == len(rows)
    assert len({(row["scene_id"], row["question"]) for row in rows}) == len(rows)


def test_the_prompt_names_the_frame_and_holds_the_question_and_choices(rows):
    frames = {
        "top_down": "North is at the top, east on the right, south at the bottom and west on the "
        "left",
        "north_facing": "from its south side, looking north. Left and right are your own",
    }
    for row in rows:
        parts = frames[row["view"]], row["question"], ", ".join(row["choices"]), "Answer: "
        assert all(part in row["prompt"] for part in parts)
        assert row["answer"][0] in row["choices"]
        assert not {"first", "second", "third"} & set(row["prompt"].split())


def test_every_object_relied_on_shows_150_pixels(asked):
    for scene, pictures, rows in asked[:20]:
        ids = {thing.name: thing.id for thing in scene.objects}
        for row in rows:
            mask = pictures[row["view"]].mask
            assert row["objects"]
            assert all((mask == ids[name]).sum() >= 150 for name in row["objects"])


def test_the_seed_alone_decides_and_colours_are_not_read(asked):
    scene, pictures, rows = asked[3]
    masks = {view: replace(picture, colour=None) for view, picture in pictures.items()}
    assert ask_visual(scene, masks, Seed(index=3)) == rows
    assert ask_visual(scene, masks, Seed(seed=1, index=3))[0]["id"] != rows[0]["id"]
    assert ask_visual(scene, {}, Seed()) == []


def test_no_answer_and_no_place_among_the_choices_is_favoured(asked):
    again = [
        row
        for seed in range(5)
        for scene, pictures, _ in asked
        for row in ask_visual(scene, pictures, Seed(seed, index=scene.scene_id))
    ]
    pairs = [row for row in again if len(row["choices"]) == 2]
    first = sum(row["choices"][0] == row["answer"][0] for row in pairs)
    assert first / len(pairs) == pytest.approx(0.5, abs=0.04)
    for kind in ("against_wall", "description", "left_right", "walk"):
        answers = Counter(row["answer"][0] for row in pairs if row["kind"] == kind)
        assert max(answers.values()) - min(answers.values()) < 3.5 * answers.total() ** 0.5
        assert len(answers) == 2
    for kind in ("closest", "nearer", "on_top", "which_side"):
        last = [r["question"].endswith(f"{r['answer'][0]}?") for r in pairs if r["kind"] == kind]
        assert abs(2 * sum(last) - len(last)) < 3.5 * len(last) ** 0.5


@pytest.mark.parametrize(("size", "fewest"), [(64, 0), (320, 60)])
def test_real_houses_are_asked_about_at_any_size(shared_data, size, fewest):
    total = 0
    for scene in read_scenes(str(shared_data / "houses")):
        pictures = render(scene, generator(), RenderSettings(image_size=size))
        rows = ask_visual(scene, pictures, Seed(index=scene.scene_id))
        assert not list(visual_faults(rows, scene, pictures))
        total += len(rows)
    assert total >= fewest
