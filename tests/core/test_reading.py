import gzip

import pytest

from roomspace.core import reading
from roomspace.core.errors import BadInput
from roomspace.core.reading import read_text
from roomspace.core.records import DataFile

CLEAN = "café\n\nbed\n"


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        gzip.compress(CLEAN.encode("utf-8-sig")),
    ],
)
def test_however_it_was_saved_it_reads_the_same(tmp_path, data):
    (path := tmp_path / "file").write_bytes(data)
    assert read_text(path) == CLEAN
    assert list(DataFile(path).lines()) == [(1, "café"), (3, "bed")]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
        (gzip.compress(CLEAN.encode())[:-9], "cut off"),
        (b"one\ntwo \xe9\n", "line 2: not UTF-8"),
        (b"PAR1\0\0", "not a text file"),
        (gzip.compress(b"\n" * (40 << 20)), "expands past the limit"),
    ],
    ids=["lfs", "cut", "latin", "binary", "endless"],
)
def test_the_cause_is_named(tmp_path, data, cause):
    (path := tmp_path / "file").write_bytes(data)
    with pytest.raises(BadInput, match=cause):
        read_text(path)


def test_a_line_has_a_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "MAX_LINE_CHARS", 10)
    (path := tmp_path / "file").write_text("short\n" + "x" * 11)
    with pytest.raises(BadInput, match="line 2: longer than the limit"):
        list(DataFile(path).lines())


def test_endless_blank_lines_are_refused(tmp_path):
    (path := tmp_path / "file").write_bytes(gzip.compress(b"\n" * (1 << 24), 1) * 20)
    with pytest.raises(BadInput, match="than the limit"):
        list(DataFile(path).lines())
