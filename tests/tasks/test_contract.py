"""What every task must do. A task is tested here by being registered."""

import json
from pathlib import Path

import pytest

from roomspace.api import build, load, verify
from roomspace.api.building import build_suite
from roomspace.output.schemas.columns import description_of, first_version
from roomspace.tasks.answers.writing import right_reply
from roomspace.tasks.plugins import load_plugins, unload_plugins
from roomspace.tasks.registry import find_task, task_keys, tasks_of
from roomspace.tasks.room_task import RoomTask
from roomspace.tasks.task import Published

EXAMPLE = Path(__file__).parents[2] / "examples/taller.py"
KEYS = [*task_keys(), "taller"]
# An import needs its authors' file, so its rows are tested beside its reader.
GENERATED = [key for key in KEYS if not isinstance(find_task(key), Published)]


@pytest.fixture(autouse=True)
def _example():
    load_plugins(EXAMPLE)
    yield
    unload_plugins()


def make(task, out):
    if isinstance(task, RoomTask):
        build(out, size=5, tasks=task.name, image_size=256, plugin=EXAMPLE)
    else:
        build_suite(task.name, out, size=12)
    return load(out)


@pytest.mark.parametrize("key", KEYS)
def test_it_describes_its_columns_and_options(key):
    task = find_task(key)
    assert task.key == key
    assert all(map(description_of, task.schema))
    assert len(set(task.schema.names)) == len(task.schema.names)
    assert all(first_version(column) <= task.version for column in task.columns)
    fields = task.options.model_fields
    assert all(field.description and not field.is_required() for field in fields.values())
    assert set(task.options.per_split) <= fields.keys()
    assert task.options.model_validate(task.options().model_dump(mode="json")) == task.options()


def test_room_tasks_that_share_a_flag_share_its_default():
    defaults = {}
    for task in tasks_of(RoomTask).values():
        for name, value in task.options().model_dump(mode="json").items():
            assert defaults.setdefault(name, value) == value, (task.name, name)


@pytest.mark.parametrize("key", GENERATED)
def test_it_generates_checks_and_marks(key, tmp_path, forge, roomspace):
    task = find_task(key)
    dataset = make(task, out := tmp_path / "data")
    rows = list(dataset.rows(task.name))
    assert dataset.schema(task.name).names == task.schema.names
    assert dataset.manifest.tables[task.name].version == task.version
    assert {row["task"] for row in rows} == {key}
    assert len({row["id"] for row in rows}) == len(rows)
    assert make(task, tmp_path / "again").manifest.files == dataset.manifest.files
    assert verify(out, plugin=EXAMPLE).faults == []

    for row in rows:
        assert "Answer:" in row["prompt"].split("\n\n")[-1]
        lines = right_reply(row), "Answer: " + "\n".join(row["answer"])
        replies = (f"Let me see.\n{line}" for line in lines)
        assert any(task.mark(row, reply).credit == 1 for reply in replies), row["answer"]
        assert task.mark(row, "Let me see.\nIt is hard to say.").credit == 0

    assert roomspace("view", out, "--out", tmp_path / "site").returncode == 0
    flags = "--format", "jsonl", "--table", task.name, "--out", tmp_path / "rows.jsonl"
    assert roomspace("export", out, *flags).returncode == 0
    lines = (tmp_path / "rows.jsonl").read_text().splitlines()
    assert [json.loads(line)["id"] for line in lines] == [row["id"] for row in rows]

    def spoil(rows):
        row = rows[-1]
        row["answer"] = [c for c in row["choices"] if c not in row["answer"]][:1] or ["-77"]
        return row["id"]

    spoilt = forge(out, task.name, spoil)
    assert spoilt in {fault.id for fault in verify(out, plugin=EXAMPLE).faults}
