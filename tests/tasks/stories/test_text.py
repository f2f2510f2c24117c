from collections import Counter
from dataclasses import replace

import pyarrow as pa
import pytest

from roomspace.core.seeding import Seed
from roomspace.tasks.stories.checking import text_faults
from roomspace.tasks.stories.kinds import CLASSIC_KINDS
from roomspace.tasks.stories.prompts import glossary
from roomspace.tasks.stories.settings import TextSettings
from roomspace.tasks.stories.task import CONSISTENCY, TEXT
from roomspace.tasks.stories.text import WALLS_CONSIDERED, WALLS_LEFT_OUT, ask_text


def test_a_room_gets_forty_rows_that_fit_the_schema(sampled_rooms, ask):
    rows = ask(sampled_rooms[:1])
    assert len({row["id"] for row in rows}) == len(rows) == 40
    assert sum(row["kind"] in CLASSIC_KINDS and row["stable"] for row in rows) == 32
    assert pa.Table.from_pylist(rows, TEXT.schema).drop("task").to_pylist() == rows
    stories = ask(sampled_rooms[:1], "consistency")
    assert pa.Table.from_pylist(stories, CONSISTENCY.schema).drop("task").to_pylist() == stories


def test_an_outside_check_agrees(sampled_rooms, ask, shared_data, monkeypatch):
    monkeypatch.setattr("sys.dont_write_bytecode", True)
    monkeypatch.syspath_prepend(shared_data.parent / "checks")
    outside = pytest.importorskip("text_checks")
    for row in ask(sampled_rooms[:3], d=81):
        faults = [*outside.network_faults(row, sampled_rooms[row["scene_id"]].to_row())]
        faults += outside.answer_faults(row)
        if row["kind"] in CLASSIC_KINDS:
            faults += outside.wording_faults(row)
        if row["question_type"] == "fr":
            faults += outside.label_faults(row, check_stable=False)
        assert faults == [], row["id"]


def test_more_kinds_and_variants_leave_the_other_rows_alone(sampled_rooms, ask):
    rooms = sampled_rooms[:3]
    few = ask(rooms, kinds="o2+d2")
    many = ask(rooms, kinds="cone,o2+d2", n="4,5", views="all")
    assert all(row in many for row in few)
    reworded = ask(rooms, kinds="o2+d2", names="anonymous", wording="varied")
    assert [(r["facts"], r["answer"]) for r in reworded] == [(r["facts"], r["answer"]) for r in few]


def test_anonymous_rows_never_use_a_real_name(sampled_rooms, ask):
    for row in ask(sampled_rooms[:2], names="anonymous"):
        assert len({cell["alias"] for cell in row["aliases"]}) == row["n"]
        for cell in row["aliases"]:
            assert cell["alias"] in row["story"]
            assert f" {cell['name']}" not in row["story"] + row["question"] + row["explanation"]


def test_skips_and_wall_clauses_are_counted(study):
    asked = ask_text(study, Seed(), TextSettings(kinds="tpp", n="4,5", protocol="paired"))
    assert asked.skips == {"the room has too few objects": 1}
    assert asked.notes == Counter({WALLS_CONSIDERED: 4, WALLS_LEFT_OUT: 1})


@pytest.mark.parametrize("protocol", ["balanced", "paired", "original"])
def test_an_empty_room_is_skipped(study, protocol):
    settings = TextSettings(protocol=protocol)
    asked = ask_text(replace(study, objects=()), Seed(), settings)
    assert (asked.rows, asked.skips.total()) == ({"text": []}, len(settings.kinds))


def test_tightness_is_the_mean_share_forbidden(study, ask):
    (row, *_) = ask([study], kinds="o2+layout", n=3, protocol="original")
    forbidden = [8 / 9] * 3 + [1 - (66 / 144) ** 2] * 2  # Three zones and two diagonals.
    assert row["p"] == pytest.approx(sum(forbidden) / 5)


def test_a_plug_in_works_in_any_kind(sampled_rooms, ask, reach):
    options = {"kinds": "reach+layout,o2+reach", "wording": "varied"}
    rows = ask(sampled_rooms[:1], **options)
    assert [row["view"] for row in rows] == ["top_down"] * 4
    assert rows[0]["choices"] == ["near", "apart"]
    assert "near (within reach of)" in rows[0]["prompt"]
    assert all("Reach is a third" in row["prompt"] for row in rows)
    assert list(text_faults("text", rows, sampled_rooms[0], TextSettings(**options))) == []


def test_a_prompt_comes_apart(sampled_rooms, ask):
    (row, _) = ask(sampled_rooms[:1], kinds="o2+layout", views="north")
    conventions, story, question, _ = row["prompt"].split("\n\n")
    assert (story, question) == (row["story"], row["question"])
    assert "12 by 12" in conventions
    assert glossary(row)["S"] == "A is in front of B"
    assert glossary(row)["CR"] == "A is in the centre of the room"
