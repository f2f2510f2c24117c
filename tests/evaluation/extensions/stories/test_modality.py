import json
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from roomspace.api import load, score
from roomspace.core.errors import BadInput
from roomspace.evaluation.evaluation_set import EvaluationSet
from roomspace.evaluation.extensions.stories.picture_question import plain_direction
from roomspace.evaluation.reply import digest_of
from roomspace.evaluation.settings import RowSelection, Settings

PIXELS = {
    "bed": 150,
    "sofa": 400,
    "toilet": 149,
    "first chair": 400,
    "second chair": 400,
    "towel": 400,
}
CATEGORIES = ("Bed", "Sofa", "Toilet", "Chair", "Chair", "HandTowel")
WIDTH = sum(PIXELS.values())
# From (2, 1.5, -1), looking north, with a focal length of 600 pixels.
CAMERA = np.array([[600, 0, WIDTH / 2], [0, -600, 0], [0, 0, 1]]) @ np.c_[np.eye(3), [-2, -1.5, 1]]


def thing(x, z, size=0.5):
    return {"x": x, "y": 0.5, "z": z, "size_x": size, "size_z": size, "yaw": 0.0}


def room(number, pictured=True, bed=(3.0, 3.0)):
    mask = BytesIO()
    ids = np.repeat(np.arange(1, 7, dtype=np.uint8), list(PIXELS.values()))
    Image.fromarray(ids[None]).save(mask, "PNG")
    objects = [
        {"id": n, "name": a, "category": CATEGORIES[n - 1], "placement": "floor"}
        | thing(*bed if n % 3 == 1 else (1.0, 1.0))
        for n, a in enumerate(PIXELS, 1)
    ]
    cells = {"scene_id": number, "objects": objects}
    for view in ("top_down", "north_facing"):
        cells[view] = {"bytes": f"{view} {number}".encode()}
        cells[f"{view}_mask"] = {"bytes": mask.getvalue()} if pictured else None
        cells[f"{view}_camera"] = CAMERA.ravel().tolist()
    return cells


def row(name, **changes):
    return {
        "id": name, "scene_id": 0, "view": "top_down", "kind": "o2", "question_type": "fr",
        "prompt": "Rules.\n\nStory.\n\nWhere?", "story": "Story.",
        "answer": ["north-east"], "choices": ["north", "north-east"], "explanation": "Witness.",
        "subject": "bed", "object": "sofa", "gold": ["NE"], "truth": "NE", "aliases": [],
        "asked": None,
    } | changes  # fmt: skip


ROWS = [
    row("kept"),
    row("open", gold=["N", "NE"]),
    row("exact", gold=["N"], truth="N"),
    row("exact no", asked="N"),
    row("small", object="toilet"),
    row("a line from above", object="towel"),
    row("twin", subject="first chair"),
    row("unpictured", view="east_facing"),
    row("renamed", aliases=[{"name": "bed", "alias": "wug"}]),
    row("last", scene_id=2, view="north_facing"),
]


@pytest.mark.parametrize(
    ("modality", "has_story", "images"),
    [
        ("text", True, [None, None]),
        ("image", False, [b"top_down 0", b"north_facing 2"]),
        ("both", True, [b"top_down 0", b"north_facing 2"]),
        ("wrong-image", True, [b"top_down 1", b"north_facing 0"]),
    ],
)
def test_every_modality_asks_the_same_settled_visible_rows(dataset_of, modality, has_story, images):
    dataset = dataset_of({"scenes": [room(n) for n in range(3)], "text": ROWS})
    items = list(EvaluationSet.of(dataset, RowSelection(), Settings(modality=modality)).items())
    assert [item.row["id"] for item in items] == ["kept", "last"]
    assert [next(iter(item.images), None) for item in items] == images
    assert all(("Story." in item.prompt) == has_story for item in items)


@pytest.mark.parametrize(("pictured", "cause"), [(False, "needs pictures"), (True, "second room")])
def test_too_few_pictures(dataset_of, pictured, cause):
    dataset = dataset_of({"scenes": [room(0, pictured)], "text": ROWS[:1]})
    with pytest.raises(BadInput, match=cause):
        list(EvaluationSet.of(dataset, RowSelection(), Settings(modality="wrong-image")).items())


def test_noes_do_not_outnumber_yeses(dataset_of):
    rows = [row(f"{n}", asked="NE" if n % 6 == 0 else "SE") for n in range(60)]
    dataset = dataset_of({"scenes": [room(0)], "text": rows})
    asked = [
        i.row["asked"]
        for i in EvaluationSet.of(dataset, RowSelection(), Settings(modality="text")).items()
    ]
    assert 8 <= asked.count("SE") <= asked.count("NE") == 10


@pytest.mark.parametrize(
    ("a", "b", "above", "facing"),
    [
        (thing(3, 3), thing(1, 1), "NE", "NE"),
        (thing(1, 3), thing(3, 1), "NW", "NW"),
        (thing(1, 1.1), thing(4.2, 1), None, None),  # 1.8° from due west.
        (thing(1, 1.6), thing(4, 1), None, None),  # Over half a metre, but under 15°.
        (thing(1.4, 1.4), thing(1, 1), None, None),
        (thing(2, 2, size=3), thing(1, 1), None, None),  # Its west edge is the further west.
        (thing(4.5, 3.5), thing(3.5, 1), "NE", None),  # Perspective puts it on the left.
    ],
)
def test_a_direction_must_be_plain(a, b, above, facing):
    found = [plain_direction(a, b, view, CAMERA, WIDTH) for view in ("top_down", "north_facing")]
    assert found == [above, facing]


def test_the_picture_is_asked_what_it_shows(dataset_of):
    rows = [
        row("where", scene_id=0),
        row("yes", question_type="yn", asked="NE", view="north_facing", scene_id=1),
        row("where too", scene_id=1),
        row("doubtful", scene_id=2),
    ]
    dataset = dataset_of({"scenes": [room(0), room(1), room(2, bed=(3.0, 1.1))], "text": rows})
    where, yes, _ = EvaluationSet.of(dataset, RowSelection(), Settings(modality="image")).items()
    assert "Is the bed both further from you and further right than the sofa?" in yes.prompt
    assert "one of: north-east, south-east, south-west, north-west." in where.prompt
    assert (where.row["answer"], yes.row["answer"]) == (["north-east"], ["Yes"])
    assert not any(word in where.prompt + yes.prompt for word in ("story", "Rules", "tile"))


@pytest.mark.parametrize("modality", ["text", "image", "both", "wrong-image"])
def test_worked_examples_quote_no_witness(dataset_of, modality):
    rows = [row("one"), row("other", scene_id=1)]
    dataset = dataset_of({"scenes": [room(n) for n in range(3)], "text": rows})
    item, _ = EvaluationSet.of(
        dataset, RowSelection(), Settings(modality=modality, shots=1)
    ).items()
    said = item.examples[0].row["explanation"]
    assert said.endswith("the bed is further north and further east than the sofa.")


def test_a_complete_run_misses_nothing_and_an_earlier_wording_stays_apart(
    dataset_of, scripted, roomspace, replies_file
):
    dataset = dataset_of({"scenes": [room(n) for n in range(3)], "text": ROWS})
    settings = Settings(modality="image").model_dump()
    earlier = {"id": "kept", "reply": "north", "model": "mockllm/model", "settings": settings}
    path = replies_file([earlier | {"digest": digest_of(ROWS[0])}])
    sent = scripted(lambda *_: "Answer: north-east")
    flags = "--model", "mockllm/model", "--modality", "image", "--out", path
    assert "2 new replies and 0 earlier" in roomspace("eval", dataset.location, *flags).stderr
    assert "0 new replies and 2 earlier" in roomspace("eval", dataset.location, *flags).stderr
    assert len(sent) == 2
    both = score(dataset, path)
    assert [(model.n, model.accuracy) for model in both.models] == [(1, 0), (2, 0.5)]
    assert both.unscored["missing"] == 1
    alone = score(dataset, replies_file(map(json.loads, path.read_text().splitlines()[1:])))
    assert not any(alone.unscored.values())
    assert alone.models[0].baselines["chance"] == 0.25


def test_a_dataset_of_the_first_format_is_asked_of_its_pictures():
    dataset = load(Path(__file__).parents[3] / "api" / "format_1")
    items = list(EvaluationSet.of(dataset, RowSelection(), Settings(modality="image")).items())
    # The shelving unit and the counter are settled by their story too, but lie 9° from due east.
    assert {(item.row["subject"], *item.row["answer"]) for item in items} == {
        ("floor lamp", "behind-right")
    }
