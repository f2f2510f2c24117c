"""Version 1.0.0 wrote `format_1`, and 1.1.0 `format_2`.

Never rebuild them: users have their like on disk.
"""

from pathlib import Path

import pytest

from roomspace.api import build, load, verify

FORMAT_1, FORMAT_2 = (Path(__file__).with_name(f"format_{number}") for number in (1, 2))
TABLES = {
    FORMAT_1: ("consistency", "scenes", "text", "visual"),
    FORMAT_2: ("consistency", "frames", "joint", "multiview", "scenes", "text", "tour", "visual"),
}
each_format = pytest.mark.parametrize("stored", TABLES, ids=lambda path: path.name)


@each_format
def test_it_opens_whole(stored):
    dataset = load(stored)
    assert dataset.tables == TABLES[stored]
    for table in dataset.tables:
        assert len(list(dataset.rows(table))) == dataset.manifest.rows[table]


@each_format
def test_it_verifies(stored):
    assert verify(stored).faults == []


@each_format
def test_it_can_be_asked_again(stored, tmp_path):
    size = 2  # The last room of format 2 is a house, which `text` does not take.
    build(tmp_path, size=size, from_=stored, tasks="text,visual", kinds="o2,rcc8")
    scenes = list(load(stored).rows("scenes", split="test"))[:size]
    assert list(load(tmp_path).rows("scenes", list(scenes[0]))) == scenes
    assert verify(tmp_path).ok


def test_format_1_can_be_asked_again_with_its_own_tasks(tmp_path):
    build(tmp_path, from_=FORMAT_1, kinds="o2,rcc8")
    assert load(tmp_path).tables == TABLES[FORMAT_1]
    assert verify(tmp_path).ok
