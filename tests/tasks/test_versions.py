"""A later version may change a task's words and columns, and what is stored still verifies."""

from dataclasses import replace
from pathlib import Path

import pyarrow as pa
import pytest

from roomspace.api import BadInput, load, verify
from roomspace.api.building import build_suite
from roomspace.output.schemas.columns import column
from roomspace.render.cameras.named import CAMERAS
from roomspace.tasks import registry
from roomspace.tasks.suites.prompts import checked_by
from roomspace.tasks.suites.stepgame.check import read_back

FORMAT_1 = Path(__file__).parents[1] / "api/format_1"


@pytest.fixture
def register(monkeypatch):
    def run(task, before=registry._built_in):
        monkeypatch.setattr(registry, "_built_in", lambda k: task if k == task.key else before(k))

    return run


def with_a_new_column(task, **changes):
    new = column("mood", pa.string(), "New", since=task.version + 1)
    return replace(task, version=task.version + 1, columns=(*task.columns, new), **changes)


@pytest.mark.parametrize("key", ["text", "visual", "consistency"])
def test_format_1_outlives_a_new_column_and_camera(register, monkeypatch, key):
    register(with_a_new_column(registry.find_task(key)))
    monkeypatch.setitem(CAMERAS._entries, "corner", CAMERAS["top_down"])
    assert verify(FORMAT_1).faults == []
    assert "mood" not in next(load(FORMAT_1).rows(key))


def test_a_suite_outlives_a_new_sentence(tmp_path, register):
    build_suite("stepgame", tmp_path, size=5)
    old, new = "End your reply", "Close your reply"

    def read_back_reworded(prompt):
        return (row := read_back(prompt)) | {"prompt": row["prompt"].replace(old, new)}

    later = with_a_new_column(registry.find_task("stepgame"), check=checked_by(read_back_reworded))
    register(later)
    assert verify(tmp_path).fault_count == 5
    register(replace(later, reworded={later.version: {old: new}}))
    assert verify(tmp_path).ok


def test_a_table_of_a_later_version_is_not_judged_by_this_one(tmp_path):
    build_suite("stepgame", tmp_path, size=1)
    path = tmp_path / "manifest.json"
    path.write_text(path.read_text().replace('"version": 1', '"version": 99'))
    with pytest.raises(BadInput, match="version 99 of the task stepgame"):
        verify(tmp_path)
