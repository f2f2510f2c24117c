import shutil
import sys

import pytest


def test_by_default_it_writes_beside_the_dataset_and_opens_it(roomspace, dataset_copy, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    page = dataset_copy.with_name("copy-viewer") / "index.html"
    assert roomspace("view", dataset_copy).stdout == f"{page}\n"
    assert page.is_file() and not opened
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    written = page.stat().st_mtime_ns
    roomspace("view", dataset_copy)
    assert (opened, page.stat().st_mtime_ns) == ([page.as_uri()], written)


def test_an_earlier_site_is_replaced_only_when_asked(roomspace, refused, dataset_copy, forge):
    out = dataset_copy.parent / "site"
    roomspace("view", dataset_copy, "--out", out)
    (out / "notes.txt").write_text("mine")
    pictures = set(out.rglob("*.jpg"))
    forge(dataset_copy, "scenes", lambda rows: rows[0].update(top_down=rows[1]["top_down"]))
    refused(roomspace("view", dataset_copy, "--out", out), "--overwrite")
    assert roomspace("view", dataset_copy, "--out", out, "--overwrite").returncode == 0
    assert len(pictures - set(out.rglob("*.jpg"))) == 1
    assert (out / "notes.txt").read_text() == "mine"


def test_nothing_else_is_ever_overwritten(roomspace, refused, dataset_copy, tmp_path):
    page = tmp_path / "copy-viewer" / "index.html"
    page.parent.mkdir()
    page.write_text("mine")
    refused(roomspace("view", dataset_copy), "something other than a viewer")
    refused(roomspace("view", dataset_copy, "--out", page.parent, "--overwrite"), "something other")
    refused(roomspace("view", dataset_copy, "--out", page, "--overwrite"), "a file")
    refused(roomspace("view", dataset_copy, "--out", dataset_copy / "site"), "inside the dataset")
    assert page.read_text() == "mine"


@pytest.mark.parametrize("fault", ["cut", "missing", "stray"])
def test_a_damaged_dataset_leaves_nothing_behind(roomspace, refused, dataset_copy, forge, fault):
    shard = dataset_copy / "data/text/test-00000.parquet"
    if fault == "cut":
        shard.write_bytes(shard.read_bytes()[:-100])
    elif fault == "missing":
        shutil.rmtree(shard.parent)
    else:
        forge(dataset_copy, "text", lambda rows: rows[0].update(scene_id=99))
    refused(roomspace("view", dataset_copy), "text")
    assert list(dataset_copy.parent.iterdir()) == [dataset_copy]
