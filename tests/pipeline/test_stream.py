import io
import pickle
import sys
from collections import Counter
from itertools import groupby, islice
from pathlib import Path
from types import SimpleNamespace

import pytest
from PIL import Image

from roomspace.api import BadInput, build, load, stream
from roomspace.api.building import build_suite
from roomspace.pipeline.stream_shares import Share
from roomspace.tasks.plugins import unload_plugins

LIGHT = {"tasks": "text", "kinds": "o2", "views": "top_down"}
TALLER = Path(__file__).parents[2] / "examples/taller.py"


def ids(items, count=None):
    return [item["id"] for item in islice(items, count)]


def pixels(cell):
    return Image.open(io.BytesIO(cell["bytes"])).tobytes()


def test_it_yields_the_rows_of_a_build(small_dataset):
    items = list(stream(size=3))
    stored = {
        t: [r for r in load(small_dataset).rows(t) if r["scene_id"] < 3] for t in ("text", "visual")
    }
    assert [item for item in items if item["task"] == "text"] == stored["text"]
    shown = [
        item | {"image": item["image"].tobytes()} for item in items if item["task"] == "visual"
    ]
    assert shown == [row | {"image": pixels(row["image"])} for row in stored["visual"]]


def test_it_yields_the_rows_of_a_suite_and_ends_with_a_finite_one(tmp_path):
    build_suite("stepgame", tmp_path, size=9, seed=2, options={"hops": 3})
    assert list(stream(tasks="stepgame", hops=3, seed=2, size=9)) == list(
        load(tmp_path).rows("stepgame")
    )
    assert 100 < len(ids(stream(tasks="rcc8"))) < 1000


def test_a_plugin_travels_in_the_pickle():
    items = stream(tasks="taller", plugin=TALLER, size=6)
    expected, pickled = ids(items), pickle.dumps(items)
    unload_plugins()
    again = list(pickle.loads(pickled))
    assert expected and ids(again) == expected
    assert again[0]["images"][0].size == (512, 384)


@pytest.mark.parametrize("source", ["from_", "source"])
def test_it_asks_about_rooms_that_were_read(small_dataset, shared_data, tmp_path, source):
    options = LIGHT | {source: small_dataset if source == "from_" else shared_data / "houses"}
    build(tmp_path, renderer="none", **options)
    assert list(stream(**options)) == list(load(tmp_path).rows("text"))


def test_stories_draw_nothing(monkeypatch):
    monkeypatch.setattr("roomspace.render.renderers.stage", None)
    assert len(ids(stream(**LIGHT), 5)) == 5


@pytest.mark.parametrize("options", [LIGHT, {"tasks": "stepgame"}])
def test_ranks_and_workers_share_it_out_and_it_resumes(monkeypatch, options):
    whole, parts = ids(stream(size=13, **options)), []
    assert ids(stream(size=13, start=5, **options)) == [
        i for i in whole if int(i.split("/")[2]) >= 5
    ]
    for rank in range(2):
        items = stream(size=13, rank=rank, world_size=2, **options)
        for worker in range(3):
            info = SimpleNamespace(id=worker, num_workers=3)
            with monkeypatch.context() as patch:
                patch.setitem(
                    sys.modules,
                    "torch.utils.data",
                    SimpleNamespace(get_worker_info=lambda info=info: info),
                )
                parts += ids(items)
    assert sorted(parts) == sorted(whole)


def test_every_reader_meets_every_value_that_rooms_take_in_turn():
    items = stream(size=24, n="4,5", rank=0, world_size=2, per_room=1, **LIGHT)
    assert {item["n"] for item in items} == {4, 5}


def test_a_pickle_keeps_its_rank_only_for_a_worker(monkeypatch):
    items = stream(tasks="stepgame", size=8)
    with monkeypatch.context() as patch:
        patch.setattr("roomspace.pipeline.stream.torch_rank", lambda: Share(1, 2))
        share, copy = ids(items), pickle.loads(pickle.dumps(items))
    assert len(share) == 4
    assert ids(copy) == ids(copy.to_dataset()) == ids(items)
    monkeypatch.setattr("roomspace.pipeline.stream.torch_worker", Share)
    assert ids(copy) == share


def test_a_schedule_can_change_the_task():
    items = stream(
        size=4, schedule={2: {"tasks": "stepgame", "kinds": None, "views": None}}, **LIGHT
    )
    assert [task for task, _ in groupby(item["task"] for item in items)] == ["text", "stepgame"]


def test_weights_are_shares_of_the_items():
    items = stream(tasks={"text": 1, "stepgame": 3}, kinds="o2")
    counts = Counter(item["task"] for item in islice(items, 600))
    assert counts["text"] / 600 == pytest.approx(0.25, abs=0.08)


def test_a_schedule_changes_the_options():
    items = stream(size=6, schedule={2: {"n": 4}, 4: {"d": 81}}, n=5, **LIGHT)
    found = {(item["scene_id"] // 2, item["n"], item["d"]) for item in items}
    assert found == {(0, 5, 144), (1, 4, 144), (2, 4, 81)}


def test_as_an_iterable_dataset():
    items = stream(tasks="visual,stepgame", size=3, image_size=256)
    rows = list(items.to_dataset(shards=2))
    assert sorted(ids(rows)) == sorted(ids(items))
    assert {row["image"].height for row in rows if row["task"] == "visual"} == {256}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"out": "d"}, "takes no out"),
        ({"tasks": "txet"}, "did you mean 'text'"),
        ({"tasks": {"text": -1}}, "weight of 'text'"),
        ({"tasks": "stepgame", "hops": 0}, "hops"),
        ({"rank": 2, "world_size": 2}, "below world_size"),
        ({"start": -1}, "start"),
        ({"schedule": [5]}, "schedule"),
        ({"schedule": {-1: {"n": 4}}}, "schedule"),
        ({"schedule": {5: {"seed": 1}}}, "--seed cannot change"),
        ({"schedule": {5: {"kinds": "o9"}}}, "o9"),
    ],
)
def test_bad_options_are_refused_before_the_first_item(options, cause):
    with pytest.raises(BadInput, match=cause):
        stream(**options)
