import json
from random import Random

import pytest

from roomspace.core.errors import BadInput
from roomspace.tasks.suites.puzzles.sparc import SPARC

RECORD = {
    "id": "two",
    "difficulty_level": 1,
    "grid_size": {"width": 2, "height": 1},
    "polyshapes": '{"1": [[0, 0], [0, 1]]}',
    "puzzle_array": [list("S++++"), ["+", "P-R-1", "+", "N", "+"], list("++++E")],
    "solution_moves": ["RRDDRR", "DDRRUURRDD"],
}


@pytest.fixture
def saved(tmp_path):
    def save(*records):
        path = tmp_path / "records.jsonl"
        path.write_text("".join(json.dumps(record) + "\n" for record in records))
        return path

    return save


def test_every_stored_solution_passes_and_enumeration_finds_no_other(shared_data):
    found = list(SPARC.audit(shared_data / "sparc/puzzles.jsonl"))
    assert [record["verdict"] for record in found] == ["ok"] * 250
    small = [record for record in found if record["enumerated"] is not None]
    assert len(small) == 209
    assert all(record["enumerated"] == record["stored"] for record in small)


def test_both_forms_give_the_same_rows(shared_data):
    native = list(SPARC.generate(shared_data / "sparc/native_records.jsonl"))
    compact = {row["id"]: row for row in SPARC.generate(shared_data / "sparc/puzzles.jsonl")}
    assert len(native) == 30
    assert all(row == compact[row["id"]] for row in native)
    assert all(SPARC.mark(row, row["answer"][0]).credit == 1 for row in compact.values())


@pytest.mark.parametrize(
    ("change", "verdict", "reason"),
    [
        ({}, "ok", ""),
        ({"polyshapes": {"1": [[1]]}, "id": 7}, "ok", ""),
        ({"solution_moves": ["RRDDRR", "RRRRDD"]}, "wrong", "solution 2: polyshape at (1,1)"),
        ({"solution_moves": ["RRDDRR"]}, "undetermined", "not stored: (0,0), (0,1)"),
        ({"solution_moves": [], "polyshapes": {"1": [[1], [1]]}}, "contradictory", "no path"),
        ({"solution_moves": None}, "unreadable", "line 1: solutions"),
        ({"polyshapes": "{}"}, "unreadable", "shape 1, at (1,1)"),
        ({"polyshapes": "{"}, "unreadable", "cut off"),
        ({"grid_size": {"width": 1, "height": 2}}, "unreadable", "2×1 cells"),
        ({"puzzle_array": [["+"] * 27] * 3}, "unreadable", "limit of 12×12"),
        ({"puzzle_array": [list("S+S"), list("+N+"), list("++E")]}, "unreadable", "2 positions"),
        ({"puzzle_array": [list("S++"), list("+.+"), list("++E")]}, "unreadable", "'.' cannot"),
    ],
)
def test_verdicts(saved, change, verdict, reason):
    (record,) = SPARC.audit(saved(RECORD | change))
    assert record["verdict"] == verdict
    assert reason in record.get("reason", "")


def test_import_names_the_line_that_it_cannot_read(saved):
    with pytest.raises(BadInput, match=r"records.jsonl, line 2: puzzle_array is missing"):
        list(SPARC.generate(saved(RECORD, {})))
    with pytest.raises(BadInput, match="no puzzles"):
        list(SPARC.generate(saved()))


def test_a_damaged_file_is_read_or_refused(tmp_path):
    rng, text, path, outcomes = Random(0), json.dumps(RECORD), tmp_path / "damaged.jsonl", set()
    for _ in range(400):
        a, b = sorted(rng.sample(range(len(text)), 2))
        cut, letter = text[:a] + text[b:], rng.choice('0129SEGN.+PYRU"[]-')
        swapped = text[:a] + text[b] + text[a + 1 : b] + text[a] + text[b + 1 :]
        path.write_text(rng.choice([cut, swapped, text[:a] + letter + text[a + 1 :]]))
        try:
            outcomes.update(record["verdict"] for record in SPARC.audit(path))
            list(SPARC.generate(path))
        except BadInput:
            outcomes.add("refused")
    assert {"ok", "wrong", "unreadable", "refused"} <= outcomes
