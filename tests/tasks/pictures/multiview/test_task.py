import copy
from collections import Counter, defaultdict

import numpy as np
import pytest

from roomspace.api import build, load, verify
from roomspace.scenes.walking.floor import FreeFloor
from roomspace.tasks.answers.marking import mark_answer
from roomspace.tasks.answers.writing import right_reply
from roomspace.tasks.pictures.multiview.checking import multiview_faults
from roomspace.tasks.pictures.multiview.options import MultiviewOptions
from roomspace.tasks.pictures.overlays import overlaid


def causes(asked, **changes):
    row = copy.deepcopy(asked.row) | {"group": asked.row["id"]} | changes
    return [cause for _, cause in multiview_faults([row], asked.sample, MultiviewOptions(), 1)]


def first(rows, kind, least_level=2):
    return next(a for a in rows if a.row["kind"] == kind and a.row["level"] >= least_level)


def test_rooms_take_levels_in_turn_and_give_eight_rows(rows):
    counts = Counter((one.row["scene_id"], one.row["level"]) for one in rows)
    assert all(level == room % 5 + 1 and count >= 8 for (room, level), count in counts.items())


def test_every_choice_is_read_as_itself(rows):
    for row in (one.row for one in rows):
        assert mark_answer(row, right_reply(row)).credit == 1
        for choice in row["choices"]:
            assert mark_answer(row, f"Answer: {choice}").answer == (choice,)


def test_from_level_2_one_picture_never_suffices(rows):
    assert all(len(one.row["evidence"]) > 1 for one in rows if one.row["level"] > 1)


def test_cameras_stand_clear_of_the_furniture_and_vary(rows):
    frames = {frame for one in rows for frame in one.frames}
    for one in {one.sample: one for one in rows}.values():
        eyes = [frame.camera.eye[::2] for frame in one.frames]
        assert FreeFloor(one.sample.scene).can_stand(eyes).all()
    for figure in (lambda c: c.eye[1], lambda c: c.pitch, lambda c: c.field_of_view):
        assert len({figure(frame.camera) for frame in frames}) > 20


def test_twins_have_one_prompt_and_two_answers(rows):
    groups = defaultdict(list)
    for one in rows:
        groups[one.row["group"]].append(one.row)
    twins = [group for group in groups.values() if len(group) > 1]
    assert twins
    assert all(a["prompt"] == b["prompt"] and a["answer"] != b["answer"] for a, b in twins)


def test_true_rows_pass_and_a_wrong_answer_of_any_kind_does_not(rows):
    for asked in {(one.row["kind"], bool(one.row["witness"])): one for one in rows}.values():
        row = asked.row
        wrong = [choice for choice in row["choices"] if choice not in row["answer"]][:1]
        assert causes(asked) == []
        assert "answer is" in causes(asked, answer=wrong or ["0.00"] * len(row["answer"]))[0]


def test_spoilt_evidence_words_and_marks_are_found(rows):
    asked = first(rows, "distance", 3)
    row, plain = asked.row, [frame.cells["image"] for frame in asked.frames]
    a, b = row["marks"]
    assert "evidence" in causes(asked, evidence=row["evidence"][:1])[0]
    assert "evidence" in causes(asked, evidence=list(range(len(plain))))[0]
    assert "prompt" in causes(asked, prompt=row["prompt"].replace(" m above", "1 m above"))[0]
    assert "level is" in causes(asked, level=row["level"] % 5 + 1)[0]
    assert "no twin" in causes(asked, group="lost")[0]
    assert "marks" in causes(asked, images=plain)[0]
    swapped = [a | {"label": "B"}, b | {"label": "A"}]
    assert any("does not bear" in cause for cause in causes(asked, marks=swapped))
    assert "too little" in causes(asked, marks=[a | {"picture": b["picture"]}, b])[0]
    assert "does not have" in causes(asked, objects=["unicorn", "sofa"])[0]
    assert "no question" in causes(asked, kind="count", objects=[])[0]


def test_a_count_must_show_every_instance(rows):
    asked = first(rows, "count")
    missing = ([i for i, f in enumerate(asked.frames) if t.id not in f.mask] for t in asked.things)
    kept = max(missing, key=len)
    few = {name: [asked.row[name][i] for i in kept] for name in ("frame_ids", "images")}
    assert "no picture shows enough" in causes(asked, **few)[0]
    assert "does not list all" in causes(asked, objects=asked.row["objects"][1:])[0]


def test_cannot_tell_needs_a_sound_witness(rows):
    asked = next(one for one in rows if one.row["witness"])
    (witness,), frames = asked.row["witness"], asked.frames
    real = asked.thing(witness["name"])
    unchanged = {name: getattr(real, name) for name in witness}
    assert "no other answer" in causes(asked, witness=[])[0]
    assert "no other answer" in causes(asked, witness=[unchanged])[0]
    assert "could not stand" in causes(asked, witness=[witness | {"asset_id": "Other"}])[0]

    others = [thing for thing in frames[0].edit.changes if thing.name not in asked.row["objects"]]
    shown = max(others, key=lambda t: sum((f.mask == t.id).sum() for f in frames))
    lower = {name: getattr(shown, name) for name in witness}
    lower |= {"y": shown.y * 0.99, "size_y": shown.size_y * 0.99}
    assert "changes picture" in causes(asked, witness=[witness, lower])[0]


def test_options_overrule_the_level(ask):
    options = {"frames": 16, "look_alikes": "30", "camera_facts": "None", "point_units": "pixels"}
    rows = [one.row for one in ask(2, level=1, frame_size="640x360", overlap=0.15, **options)]
    assert max(len(row["images"]) for row in rows) == 16
    assert max(row["look_alikes"] for row in rows) > 24
    for row in rows:
        if row["question_type"] in ("number", "position"):
            assert " m tall." in row["prompt"] and "above the floor" not in row["prompt"]
        if row["question_type"] == "point":
            assert "640 pixels wide" in row["prompt"]


def test_kinds_can_be_chosen(ask):
    assert {one.row["kind"] for one in ask(2, multiview_kinds="turn,Locate")} == {"turn", "locate"}


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (("--renderer", "none"), "multiview"),
        (("--look-alikes", "500"), "0 to 100"),
        (("--multiview-kinds", "colour"), "colour"),
        (("--camera-facts", "some"), "heights"),
    ],
)
def test_refusals(roomspace, refused, tmp_path, flags, words):
    command = "build", "--size", 1, "--tasks", "multiview", "--out", tmp_path / "data"
    refused(roomspace(*command, *flags), words)


def test_imported_rooms_are_asked_again(shared_data, tmp_path):
    source = shared_data / "houses/two_room_bath_bed.json"
    build(tmp_path / "rooms", source=source, tasks="visual", image_size=128)
    build(tmp_path / "asked", from_=tmp_path / "rooms", tasks="multiview", level="3")
    assert load(tmp_path / "asked").manifest.rows["multiview"] >= 8
    assert verify(tmp_path / "asked").faults == []


def test_no_label_lies_on_another_marked_object(rows):
    for one in rows:
        for picture, frame in enumerate(one.frames):
            marks = (m for m in one.row["marks"] if m["picture"] == picture and m["object"])
            ids = {mark["label"]: one.thing(mark["object"]).id for mark in marks}
            for label, number in ids.items() if len(ids) > 1 else ():
                drawn = overlaid(np.zeros_like(frame.colour), frame.mask, {label: number}, {})
                lettering = frame.mask[(drawn == 255).all(axis=-1)]
                assert np.isin(lettering, [*{*ids.values()} - {number}]).mean() < 0.4
