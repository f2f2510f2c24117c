"""`format_1` was written by version 1.0.0. Never rebuild it: users have its like on disk."""

from pathlib import Path

from roomspace.api import build, load, verify

STORED = Path(__file__).with_name("format_1")


def test_it_opens_whole():
    dataset = load(STORED)
    assert dataset.tables == ("consistency", "scenes", "text", "visual")
    for table in dataset.tables:
        assert len(list(dataset.rows(table))) == dataset.manifest.rows[table]


def test_it_verifies():
    assert verify(STORED).faults == []


def test_it_can_be_asked_again(tmp_path):
    build(tmp_path, from_=STORED, kinds="o2,rcc8")
    stored = list(load(STORED).rows("scenes", split="test"))
    assert list(load(tmp_path).rows("scenes", list(stored[0]))) == stored
    assert verify(tmp_path).ok
