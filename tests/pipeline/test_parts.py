import shlex
from contextlib import nullcontext

import pytest

from roomspace.api import BadInput, build, load, stream, verify
from roomspace.output.card import rebuild_commands
from roomspace.pipeline.execution.cluster import run_here
from roomspace.pipeline.request import PRESETS, resolve

TOML = """
image-size = 192
views = "top_down"

[[parts]]
size = 2
tasks = "text"
kinds = "o2"
N = 4

[[parts]]
size = 3
tasks = "text,visual"
kinds = "cone"
"""


@pytest.fixture(autouse=True)
def _without_workers(monkeypatch):
    runner = "roomspace.pipeline.execution.cluster.local_runner"
    monkeypatch.setattr(runner, lambda *_: nullcontext(run_here))


@pytest.fixture
def file(tmp_path):
    (tmp_path / "parts.toml").write_text(TOML)
    return tmp_path / "parts.toml"


def test_each_part_asks_its_own_rooms(file, tmp_path, roomspace):
    build(out := tmp_path / "d", config=file, names="anonymous")
    dataset = load(out)
    rows = list(dataset.rows("text"))
    assert {(r["scene_id"], r["kind"]) for r in rows} == {
        *zip(range(5), ["o2"] * 2 + ["cone"] * 3, strict=True)
    }
    assert all(row["aliases"] and row["view"] == "top_down" for row in rows)
    assert {row["scene_id"] for row in dataset.rows("visual")} <= {2, 3, 4}
    assert verify(out).ok
    assert [i for i in stream(config=file, names="anonymous") if i["task"] == "text"] == rows

    (command,) = rebuild_commands(dataset.manifest)
    assert roomspace(*shlex.split(command)[1:-1], tmp_path / "again").returncode == 0
    build(tmp_path / "from", from_=out)
    for name in "again", "from":
        assert load(tmp_path / name).manifest.files == dataset.manifest.files


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"size": 9}, "--size would change no part"),
        ({"kinds": "tpcc"}, "--kinds would change no part"),
        ({"tasks": "text"}, "--tasks would change no part"),
        ({"visual": False}, "--tasks would change no part"),
        ({"source": "houses"}, "cannot go with --source"),
        ({"parts": [{"size": 1, "seed": 2}]}, "part 1: unknown option 'seed'"),
        ({"parts": [{"tasks": "text"}]}, "part 1: size is missing"),
        ({"parts": "[{"}, "parts"),
        ({"preset": "quik"}, "unknown preset"),
    ],
)
def test_an_option_that_would_be_lost_is_refused(file, options, cause):
    with pytest.raises(BadInput, match=cause):
        resolve({"out": "d"} | options, file)


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_is_a_file_that_can_be_copied(name):
    named = resolve({"out": "d", "preset": name.upper(), "seed": 3}).config.as_row()
    copied = resolve({"out": "d", "seed": 3}, PRESETS[name]).config.as_row()
    assert named == copied | {"preset": name}


def test_stored_houses_in_a_later_part_are_not_asked_as_if_they_were_rooms(tmp_path):
    houses = {"size": 1, "tasks": "tour", "rooms": 2, "frames": 8, "frame_size": "128x128"}
    build(tmp_path / "both", parts=[{"size": 1, "tasks": "text"}, houses], kinds="o2")
    again = {"from_": tmp_path / "both", "tasks": "text", "kinds": "o2"}
    with pytest.raises(BadInput, match="text speaks of one room"):
        build(tmp_path / "all", **again)
    assert build(tmp_path / "first", size=1, **again).rooms == 1
