"""Stories about poses and boxes."""

from copy import deepcopy
from dataclasses import replace
from pathlib import Path

import pytest

from roomspace.core.errors import BadInput
from roomspace.solver.records import solve_record
from roomspace.tasks.plugins import load_plugins, unload_plugins
from roomspace.tasks.stories.checking import text_faults
from roomspace.tasks.stories.kinds import VIEWS, find_kind
from roomspace.tasks.stories.settings import TextSettings

EXAMPLES = Path(__file__).parents[3] / "examples"
KINDS = "intrinsic+o2,intrinsic+heading+tpp,opra2,allen_x+allen_y,matrix,vertical"


@pytest.fixture(scope="module")
def rooms(sampled_rooms):
    return sampled_rooms[:12]


@pytest.fixture(scope="module")
def rows(rooms, ask):
    return ask(rooms, kinds=KINDS)


def faults(rows, rooms, table="text", **options):
    settings = TextSettings(**options)
    return [
        fault
        for room in rooms
        for _, fault in text_faults(
            table, [row for row in rows if row["scene_id"] == room.scene_id], room, settings
        )
    ]


@pytest.mark.parametrize("table", ["text", "consistency"])
@pytest.mark.parametrize(
    "options", [{}, {"names": "anonymous", "wording": "varied", "views": "all"}]
)
def test_every_kind_is_asked_and_verifies(rooms, ask, table, options):
    found = ask(rooms, table, kinds=KINDS, **options)
    assert {row["kind"] for row in found} == set(KINDS.split(","))
    assert faults(found, rooms, table, kinds=KINDS, **options) == []


def test_plugins_get_stories(rooms, ask):
    load_plugins([EXAMPLES / "in_view.py", EXAMPLES / "nesting.py"])
    try:
        found = ask(rooms, kinds="in_view+o2,nesting")
        assert {row["calculus"] for row in found} == {"in_view", "nesting"}
        assert faults(found, rooms, kinds="in_view+o2,nesting") == []
    finally:
        unload_plugins()


def test_solve_reaches_each_label_and_the_room_is_among_them(rows):
    for row in rows:
        assert solve_record(row | {"query": [row["subject"], row["object"]]})["gold"] == row["gold"]
        assert row["truth"] in row["gold"]


def test_many_relations_are_found_one_axis_or_side_at_a_time(rows):
    asked = {(row["kind"], row["question_type"], row["calculus"]) for row in rows}
    assert {entry for entry in asked if entry[0] in ("matrix", "opra2")} == {
        ("matrix", "yn", "matrix"), ("matrix", "fr", "matrix_x"), ("matrix", "fr", "matrix_z"),
        ("opra2", "yn", "opra2"), ("opra2", "fr", "intrinsic"),
    }  # fmt: skip
    assert max(len(row["choices"]) for row in rows) <= 25


@pytest.mark.parametrize(
    ("kind", "form", "edit"),
    [
        ("intrinsic+o2", "poses", lambda pose: pose | {"heading": (pose["heading"] + 2) % 4}),
        ("intrinsic+o2", "poses", lambda pose: pose | {"heading": pose["heading"] - 4}),
        ("matrix", "boxes", lambda box: box | {"west": -box["east"], "east": -box["west"]}),
        ("matrix", "boxes", lambda box: box | {"top": box["bottom"]}),
    ],
)
def test_a_false_witness_is_a_fault(rows, rooms, kind, form, edit):
    edited = deepcopy([row for row in rows if row["kind"] == kind])
    for cell in (cell for row in edited for cell in row["witness"]):
        cell[form] = list(map(edit, cell[form]))
    found = faults(edited, rooms, kinds=kind)
    assert found and all("does not fit the story" in fault for fault in found)


def test_a_story_about_a_heading_that_the_room_lacks_is_a_fault(rows, rooms):
    askew = [
        replace(r, objects=tuple(replace(t, yaw=t.yaw + 20) for t in r.objects)) for r in rooms
    ]
    told = [row for row in rows if row["kind"] == "intrinsic+o2"]
    found = faults(told, askew, kinds="intrinsic+o2")
    assert len(found) == len(told) and all("does not stand square" in fault for fault in found)


def test_the_prompt_says_how_things_are_boxed_and_turned(rows):
    for row in rows:
        due = "may face any of the four" if row["d"] else "turned at an angle has a box wider"
        assert due in row["prompt"] and "{b}" not in row["prompt"] + row["explanation"]
        assert "perspective" not in row["story"]


def test_kinds_of_poses_and_boxes():
    assert find_kind("tpp + heading + intrinsic").name == "intrinsic+heading+tpp"
    assert find_kind("intrinsic+o2").views == VIEWS
    for spelling, cause in (("o2+heading", "tell nothing"), ("vertical+o2", "cannot mix")):
        with pytest.raises(BadInput, match=cause):
            find_kind(spelling)
