import json
from collections import Counter

import pytest

from roomspace.api import verify
from roomspace.api.building import import_file
from roomspace.core.errors import BadInput
from roomspace.tasks.suites.roomspace2024 import PUBLISHED

NORTH, EAST = ["bed", "N", "desk"], ["desk", "E", "sofa"]


def test_each_verdict(saved):
    room = {"example_id": 3, "query_o2": [["bed", "sofa"]]}
    for kind, facts, label in [
        ("layout", [NORTH, EAST], ["NE"]),
        ("layout_tpp", [NORTH, EAST], ["NE", "N"]),
        ("o2", [NORTH, EAST, ["bed", "S", "sofa"]], []),
        ("o2_d2", [NORTH, ["desk", "near", "sofa"]], ["NE"]),
        ("o2_d3", [NORTH, EAST], "NE"),
    ]:
        room |= {f"facts_{kind}": facts, f"solver_fr_{kind}": label}
    records = list(PUBLISHED.audit(saved(json.dumps([room]), "n3_m2_d81.json")))
    assert [r["verdict"] for r in records] == ["ok", "wrong", "contradictory"] + ["unreadable"] * 5
    assert (records[1]["kind"], records[1]["solved"], records[1]["d"]) == ("tpp", ["NE"], 81)
    assert "note" not in records[0]


def test_the_audit_agrees_with_answers_under_the_originals_rules(shared_data, saved):
    lines = (shared_data / "roomspace2024/networks_original_rules.jsonl").read_text().splitlines()
    for d in 81, 144:
        cases = [case for case in map(json.loads, lines) if case["d"] == d]
        rooms = [
            {"query_o2": [c["query"]], "facts_layout": c["facts"], "solver_fr_layout": c["answer"]}
            for c in cases
        ]
        records = list(PUBLISHED.audit(saved(json.dumps(rooms), f"n5_m4_d{d}.json")))[::8]
        assert [r["verdict"] for r in records] == [
            "ok" if case["answer"] else "contradictory" for case in cases
        ]


def test_the_logic_sample_passes_and_says_which_grid_it_assumed(shared_data):
    records = list(PUBLISHED.audit(shared_data / "roomspace2024/logic_sample.json"))
    assert Counter(record["verdict"] for record in records) == {"ok": 24}
    assert "d is taken as 144" in records[0]["note"]


def test_the_text_sample_gives_28_rows_a_room(shared_data, saved):
    text = (shared_data / "roomspace2024/text_sample.json").read_text()
    rows = list(PUBLISHED.generate(saved(text, "n3_m2_d144.json")))
    by_name = {(r["scene_id"], r["kind"], r["view"], r["question_type"]): r for r in rows}
    assert len(by_name) == len(rows) == 4 * 28
    assert (rows[0]["n"], rows[0]["m"], rows[0]["d"]) == (3, 2, 144)
    said = json.loads(text)[0]["descriptions"]
    row = by_name[0, "o2+d3+layout", "north_facing", "fr"]
    assert row["story"] == f"{said['room']} {said['object_room']} {said['objects_sd_d3']}"
    assert row["answer"] == ["front-right"]
    assert "In front of means further north" in row["prompt"]
    assert by_name[0, "o2", "top_down", "yn"]["answer"] == ["Yes"]
    assert by_name[0, "tpp", "top_down", "yn"]["answer"] == ["No"]
    assert by_name[1, "o2+d2+layout", "top_down", "fr"]["answer"] == []


@pytest.mark.parametrize(
    ("read", "content", "name", "message"),
    [
        ("generate", '[{"query_o2": []}]', "a.json", "its twin in Text/"),
        ("audit", '[{"descriptions": {}}]', "a.json", "its twin in Logic/"),
        (
            "generate",
            '[{"example_id": 0, "descriptions": {}}]',
            "a.json",
            "item 1: .*room is missing",
        ),
        ("audit", "[7]", "a.json", "item 1: not a room"),
        ("audit", "[]", "a.json", "holds no rooms"),
        ("audit", "[]", "n5_m4_d100.json", "in the file's name"),
    ],
)
def test_bad_files_are_refused(saved, read, content, name, message):
    with pytest.raises(BadInput, match=message):
        list(getattr(PUBLISHED, read)(saved(content, name)))


def test_an_import_verifies_though_the_files_name_gives_no_settings(shared_data, tmp_path):
    import_file("roomspace", shared_data / "roomspace2024/text_sample.json", tmp_path)
    assert verify(tmp_path).faults == []
