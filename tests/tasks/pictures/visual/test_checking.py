from dataclasses import replace
from random import Random

from roomspace.tasks.pictures.visual.checking import visual_faults
from roomspace.tasks.pictures.visual.versions import CURRENT, VERSIONS


def faulty(rows, scene, pictures):
    return {row_id for row_id, _ in visual_faults(rows, scene, pictures)}


def test_sound_rows_have_no_fault(asked):
    assert not any(faulty(rows, scene, pictures) for scene, pictures, rows in asked)


def test_every_flipped_label_is_named(asked):
    for scene, pictures, rows in asked:
        flipped = [row | {"answer": [min({*row["choices"]} - {*row["answer"]})]} for row in rows]
        assert faulty(flipped, scene, pictures) == {row["id"] for row in rows}


def test_an_edited_question_is_caught_though_its_prompt_matches(asked):
    scene, pictures, rows = asked[0]
    row = next(row for row in rows if row["kind"] == "left_right")
    a, b = row["objects"]
    for question, cause in {
        f"Is the {b} to the left or to the right of the {a}?": "answer is",
        f"Is the piano to the left or to the right of the {a}?": "'piano' cannot be picked out",
        f"Is the {a} to the left or to the right of the {a}?": "does not settle",
        f"Is the {a} above the {b}?": "does not read",
    }.items():
        prompt = CURRENT.prompt_of(row["view"], question, row["choices"])
        edited = row | {"question": question, "prompt": prompt}
        assert any(cause in fault for _, fault in visual_faults([edited], scene, pictures))


def test_rows_are_read_by_the_version_that_wrote_them(asked, monkeypatch):
    scene, pictures, rows = asked[0]
    questions = CURRENT.questions | {"left_right": "Is the {} left or right of the {}?"}
    rules = CURRENT.rules | {("zone", "top_down"): lambda visible, word: None}
    monkeypatch.setitem(VERSIONS, 99, replace(CURRENT, questions=questions, rules=rules))
    changed = {row["id"] for row in rows if row["kind"] in ("left_right", "zone")}
    assert {row_id for row_id, _ in visual_faults(rows, scene, pictures, 99)} == changed
    assert changed and not faulty(rows, scene, pictures)


def test_rows_without_their_pictures_are_faults(asked):
    scene, _, rows = asked[0]
    assert len(faulty(rows, scene, {})) == len(rows)


def test_any_damage_to_a_row_is_a_fault_and_never_a_crash(asked):
    rng, junk = Random(0), [None, "", "x" * 5000, -1, [], [None], ["a", "a"], {}, b"\xff"]
    for scene, pictures, rows in asked:
        damaged = []
        for row in rows:
            column = rng.choice(sorted(row.keys() - {"id"}))
            others = [other[column] for other in rows if other[column] != row[column]]
            damaged.append(row | {column: rng.choice(junk + others[:3])})
        assert faulty(damaged, scene, pictures) == {row["id"] for row in rows}
