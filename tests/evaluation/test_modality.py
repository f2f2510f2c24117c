from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from roomspace.core.errors import BadInput
from roomspace.evaluation.evaluation_set import EvaluationSet
from roomspace.evaluation.settings import Selection, Settings

PIXELS = {"bed": 150, "desk": 400, "vase": 149, "first chair": 400, "second chair": 400}


def room(number, pictured=True):
    mask = BytesIO()
    ids = np.repeat(np.arange(1, 6, dtype=np.uint8), list(PIXELS.values()))
    Image.fromarray(ids[None]).save(mask, "PNG")
    objects = [{"id": n, "name": a, "category": a.split()[-1]} for n, a in enumerate(PIXELS, 1)]
    pictures = {
        view: {"bytes": f"{view} {number}".encode()} for view in ("top_down", "north_facing")
    }
    masks = {f"{view}_mask": {"bytes": mask.getvalue()} if pictured else None for view in pictures}
    return {"scene_id": number, "objects": objects} | pictures | masks


def row(name, **changes):
    return {
        "id": name, "scene_id": 0, "view": "top_down", "kind": "o2", "question_type": "fr",
        "prompt": "Rules.\n\nStory.\n\nWhere?", "story": "Story.", "answer": ["north"],
        "subject": "bed", "object": "desk", "gold": ["N"], "truth": "N", "aliases": [],
        "asked": None,
    } | changes  # fmt: skip


ROWS = [
    row("kept"),
    row("open", gold=["N", "NE"]),
    row("small", object="vase"),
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
    items = list(EvaluationSet.of(dataset, Selection(), Settings(modality=modality)).items())
    assert [item.row["id"] for item in items] == ["kept", "last"]
    assert [next(iter(item.images), None) for item in items] == images
    assert all(("Story." in item.prompt) == has_story for item in items)


@pytest.mark.parametrize(("pictured", "cause"), [(False, "needs pictures"), (True, "second room")])
def test_too_few_pictures(dataset_of, pictured, cause):
    dataset = dataset_of({"scenes": [room(0, pictured)], "text": ROWS[:1]})
    with pytest.raises(BadInput, match=cause):
        list(EvaluationSet.of(dataset, Selection(), Settings(modality="wrong-image")).items())


def test_noes_do_not_outnumber_yeses(dataset_of):
    rows = [row(f"{n}", asked="N" if n % 6 == 0 else "S") for n in range(60)]
    dataset = dataset_of({"scenes": [room(0)], "text": rows})
    asked = [
        i.row["asked"]
        for i in EvaluationSet.of(dataset, Selection(), Settings(modality="text")).items()
    ]
    assert 8 <= asked.count("S") <= asked.count("N") == 10
