import json
from importlib.metadata import EntryPoint
from pathlib import Path

import datasets
import pytest

from roomspace.api import BadInput, build, load, score, verify
from roomspace.tasks import plugins
from roomspace.tasks.plugins import unload_plugins

EXAMPLE = Path(__file__).parents[2] / "examples/taller.py"
FRAMES = "data/frames/test-00000.parquet"


@pytest.fixture(autouse=True)
def _without_plugins():
    yield
    unload_plugins()


@pytest.fixture
def changed(tmp_path):
    def write(old, new):
        assert old in EXAMPLE.read_text()
        (tmp_path / "mine.py").write_text(EXAMPLE.read_text().replace(old, new))
        return tmp_path / "mine.py"

    return write


@pytest.fixture
def taller(tmp_path):
    build(out := tmp_path / "taller", size=6, tasks="taller", plugin=EXAMPLE, image_size=64)
    unload_plugins()
    return out


def test_its_rows_show_the_frames_that_are_stored(taller):
    dataset = load(taller)
    frames = {frame["frame_id"]: frame for frame in dataset.rows("frames")}
    for row in dataset.rows("taller"):
        frame = frames.pop(*row["frame_ids"])
        assert row["images"] == [frame["image"]]
        assert (frame["x"], frame["yaw"], frame["field_of_view"]) == (0.3, 45, 80)
    assert not frames
    hub_row = next(iter(datasets.load_dataset(str(taller), split="test", streaming=True)))
    assert [picture.size for picture in hub_row["images"]] == [(512, 384)]


def test_only_verify_needs_the_file_again(taller, tmp_path, roomspace, refused):
    refused(roomspace("verify", taller), "taller.py", "--plugin")
    replies = tmp_path / "replies.jsonl"
    lines = (
        {"id": r["id"], "reply": f"Answer: {r['answer'][0]}"} for r in load(taller).rows("taller")
    )
    replies.write_text("\n".join(map(json.dumps, lines)))
    assert score(taller, replies).accuracy == 1
    asked = roomspace("eval", taller, "--model", "mockllm/model", "--out", tmp_path / "r.jsonl")
    assert asked.returncode == 0, asked.stderr
    assert verify(taller, plugin=EXAMPLE).ok


def test_it_leaves_the_other_tables_as_they_were(small_dataset, tmp_path):
    build(tmp_path, size=6, tasks="text,visual,taller", plugin=EXAMPLE)
    assert load(small_dataset).manifest.files.items() < load(tmp_path).manifest.files.items()


def test_stored_rooms_can_be_asked_from_a_new_camera(small_dataset, taller, tmp_path):
    build(out := tmp_path / "again", from_=small_dataset, tasks="taller", plugin=EXAMPLE)
    assert load(out).manifest.files[FRAMES] == load(taller).manifest.files[FRAMES]


def test_another_seed_leaves_the_stored_rooms_looking_the_same(changed, tmp_path):
    options = {"tasks": "taller", "plugin": changed("frame(CORNER)", "frame('north_facing')")}
    build(tmp_path / "a", size=2, seed=3, tasks="visual", image_size=256)
    build(tmp_path / "b", from_=tmp_path / "a", seed=4)
    build(tmp_path / "c", from_=tmp_path / "b", seed=5, **options)
    stored = [room["north_facing"] for room in load(tmp_path / "a").rows("scenes")]
    frames = list(load(tmp_path / "c").rows("frames"))
    assert frames and all(frame["image"] == stored[frame["scene_id"]] for frame in frames)
    assert verify(tmp_path / "c", plugin=options["plugin"]).ok


def test_a_length_is_asked_for_in_metres(changed, tmp_path):
    plugin = changed("choices=[a.name, b.name]", "question_type='number'")
    plugin.write_text(plugin.read_text().replace("thing.size_y).name", "thing.size_y) and '2.00'"))
    build(out := tmp_path / "d", size=6, tasks="taller", plugin=plugin, image_size=64)
    assert "the length in metres" in next(load(out).rows("taller"))["prompt"]


def test_its_one_table_goes_into_one_file_for_golem(taller, tmp_path, roomspace):
    roomspace("export", taller, "--format", "golem", "--out", out := tmp_path / "prompts.jsonl")
    assert len(out.read_text().splitlines()) == load(taller).manifest.rows["taller"]


@pytest.mark.parametrize("option", ["seed", "n"])
def test_its_option_cannot_replace_another(changed, tmp_path, option):
    plugin = changed(
        'TASKS = [RoomTask(name="taller"',
        "from roomspace.tasks.options import TaskOptions\n"
        f"class Mine(TaskOptions):\n    {option}: int = 3\n"
        'TASKS = [RoomTask(options=Mine, name="taller"',
    )
    with pytest.raises(BadInput, match=rf"mine\.py.*--{option} is taken"):
        build(tmp_path / "d", size=1, tasks="text,taller", plugin=plugin)


def test_a_frame_may_move_add_and_hide_objects(changed, tmp_path):
    plugin = changed(
        "frame = sample.frame(CORNER)",
        "from dataclasses import replace\n"
        "    first, second = sample.scene.furniture[:2]\n"
        "    twin = replace(first, id=len(sample.scene.objects) + 1, name='twin', x=1.5, z=1.5)\n"
        "    frame = sample.frame('top_down', changes=[twin], hidden=[second.id])\n"
        "    assert twin.id in frame.mask and second.id not in frame.mask",
    )
    build(out := tmp_path / "d", size=4, tasks="taller", plugin=plugin)
    frame = next(load(out).rows("frames"))
    assert (frame["field_of_view"], frame["changes"][0]["name"]) == (None, "twin")
    assert verify(out, plugin=plugin).ok


@pytest.mark.parametrize(
    ("table", "edit", "cause"),
    [
        ("frames", lambda rows: rows[0].update(yaw=50.0), "matrix is not that of its pose"),
        ("frames", lambda rows: rows[0].update(mask=rows[1]["mask"]), "mask shows object"),
        ("taller", lambda rows: rows[0].update(images=rows[1]["images"]), "not its frame's"),
        ("taller", lambda rows: rows[0].update(frame_ids=["x"]), "not frames of its room"),
        ("taller", lambda rows: rows.pop(), "rows in taller are missing"),
    ],
)
def test_a_forged_frame_is_a_fault(taller, forge, table, edit, cause):
    forge(taller, table, edit)
    assert any(cause in fault.cause for fault in verify(taller, plugin=EXAMPLE).faults)


def test_an_installed_task_needs_no_flag(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLE.parent)
    monkeypatch.setattr("sys.dont_write_bytecode", True)
    point = EntryPoint("mine", "taller:TASKS", "roomspace.tasks")
    monkeypatch.setattr(plugins, "_entry_points", lambda: [point])
    assert build(tmp_path, size=6, tasks="taller", image_size=64).rows["taller"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('name="taller"', 'name="text"', "the name 'text' is taken"),
        ('name="taller"', 'name="frames"', "the name 'frames' is taken"),
        ('name="taller"', 'name="Tall er"', "lower-case letters"),
        (", ask=ask", "", "ask must be a function"),
        ("ask=ask", "ask=ask, mark=len", "cannot set mark"),
        ("TASKS = [", "TASKS = [ask, ", "not a RoomTask"),
        ("sample.frame(CORNER)", "sample.frame('top')", "line 12: .*unknown camera 'top'"),
        ("sample.scene.furniture", "sample.scene.sofas", "line 13: .*AttributeError"),
        ("columns=512", "columns=0", "line 8: .*columns"),
        ("yield Question(", "yield dict(", "question 1: it is .*not a Question"),
        ("yield Question(", "return Question(", "must yield its questions"),
        ("choices=[a.name, b.name]", "choices=['x', 'y']", "not among the choices"),
        ("choices=[a.name, b.name]", "choices=[a, b]", "choices must be a list of strings"),
        ('name="taller"', 'name="all"', "the name 'all' is taken"),
        ("choices=[a.name, b.name]", "question_type='nubmer'", "question_type must be one of"),
        ("choices=[a.name, b.name]", "question_type='number'", "would be marked as wrong"),
        (
            "choices=[a.name, b.name]",
            "choices=[a.name, b.name, '_'.join(a.name), '_'.join(b.name)]",
            "would be marked as wrong",
        ),
        ("frames=[frame]", "frames=[frame], columns={'answer': ['x']}", "task's own columns"),
        ("frames=[frame]", "frames=frame", "frames must be a list"),
        ("frames=[frame]", "frames=[frame], level='high'", "Arrow"),
    ],
)
def test_a_broken_one_gets_a_line_with_its_file(changed, tmp_path, old, new, cause):
    with pytest.raises(BadInput, match=rf"mine\.py.*{cause}"):
        build(tmp_path / "d", size=6, tasks="taller", plugin=changed(old, new), image_size=64)


def test_a_mended_one_needs_no_overwrite(changed, tmp_path):
    options = {"size": 6, "tasks": "taller", "image_size": 64}
    with pytest.raises(BadInput):
        build(tmp_path / "d", plugin=changed("frame(CORNER)", "frame('top')"), **options)
    unload_plugins()
    assert build(tmp_path / "d", plugin=EXAMPLE, **options).rows["taller"]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--tasks", "taler"], "did you mean 'taller'"),
        (["--tasks", "taller", "--renderer", "none"], "--renderer none"),
        (["--tasks", "taller", "--views", "all"], "--views is for text"),
        (["--tasks", "visual", "--no-visual"], "no task"),
    ],
)
def test_options_that_do_not_go_together(tmp_path, roomspace, refused, flags, words):
    refused(roomspace("build", "--size", 1, "--out", tmp_path, "--plugin", EXAMPLE, *flags), words)


def test_a_measurements_baseline_is_a_credit(tmp_path):
    (plugin := tmp_path / "height.py").write_text(
        "from roomspace.tasks import Question, RoomTask\n"
        "def ask(sample, rng):\n"
        "    metres = f'{2.5 + sample.scene.scene_id / 100:.2f}'\n"
        "    yield Question(text='How high?', answer=[metres], question_type='number')\n"
        "    yield Question(text='What is it?', answer=['a room'])\n"
        "TASKS = [RoomTask(name='height', ask=ask)]\n"
    )
    build(
        out := tmp_path / "out", size=8, tasks="height", plugin=plugin, renderer="none", workers=1
    )
    found = {one.question_type: one.majority for one in load(out).manifest.baselines}
    assert found == {"number": 1, "free": 1}
