import json
import shutil

import pyarrow.parquet as pq
import pytest

from roomspace.api import load
from roomspace.core.errors import BadInput
from roomspace.output.dataset import Dataset

TEXT = "data/text/test-00000.parquet"


def edit_manifest(folder, **changes):
    path = folder / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def test_other_libraries_read_the_tables(small_dataset):
    import dask.dataframe
    import pandas

    count = Dataset.open(small_dataset).manifest.rows["text"]
    assert len(pandas.read_parquet(small_dataset / "data/text")) == count
    table = dask.dataframe.read_parquet(small_dataset / "data/text")
    assert len(table.compute(scheduler="sync")) == count


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"format_version": 3}, "format 3 is newer"),
        ({"complete": False}, "unfinished"),
        ({"files": {"../secret.parquet": "0"}}, "not a path of the form"),
        ({"files": {"/etc/passwd": "0"}}, "not a path of the form"),
        ({"files": {f"{TEXT}/../../../../x": "0"}}, "not a path of the form"),
    ],
)
def test_manifests_that_are_refused(dataset_copy, changes, cause):
    edit_manifest(dataset_copy, **changes)
    with pytest.raises(BadInput, match=cause):
        Dataset.open(dataset_copy)


def test_a_link_cannot_lead_outside(dataset_copy, tmp_path):
    outside = shutil.move(dataset_copy / TEXT, tmp_path / "outside.parquet")
    (dataset_copy / TEXT).symlink_to(outside)
    with pytest.raises(BadInput, match="leads outside"):
        list(Dataset.open(dataset_copy).rows("text"))


def test_a_snapshot_in_the_hub_cache_opens(small_dataset, tmp_path):
    snapshot, blobs = tmp_path / "snapshots/abc", tmp_path / "blobs"
    blobs.mkdir()
    for number, file in enumerate(path for path in small_dataset.rglob("*") if path.is_file()):
        link = snapshot / file.relative_to(small_dataset)
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(shutil.copy(file, blobs / str(number)))
    assert len(list(Dataset.open(snapshot).rows("scenes"))) == 6


def test_a_manifest_saved_on_windows_opens(dataset_copy):
    before, path = Dataset.open(dataset_copy).manifest, dataset_copy / "manifest.json"
    path.write_bytes(path.read_text().replace("\n", "\r\n").encode("utf-8-sig"))
    assert Dataset.open(dataset_copy).manifest == before


def test_a_damaged_shard_is_never_misread(dataset_copy, mangled):
    clean = list(Dataset.open(dataset_copy).rows("text", ["id", "answer"]))
    for data in mangled((dataset_copy / TEXT).read_bytes(), 60):
        (dataset_copy / TEXT).write_bytes(data)
        with pytest.raises(BadInput, match="test-00000"):
            assert list(Dataset.open(dataset_copy).rows("text", ["id", "answer"])) == clean
            raise BadInput("test-00000 was read as if clean")


def test_a_whole_file_in_anothers_place_is_refused(dataset_copy):
    pq.write_table(pq.read_table(dataset_copy / TEXT).slice(1), dataset_copy / TEXT)
    with pytest.raises(BadInput, match="does not match its checksum"):
        next(Dataset.open(dataset_copy).rows("text", ["id"]))


@pytest.mark.parametrize(
    ("table", "edit", "cause"),
    [
        ("text", lambda row: row.update(answer=None), "answer has an empty cell"),
        ("text", lambda row: row.update(answer=[None]), "answer has an empty cell"),
        ("visual", lambda row: row["image"].update(bytes=None), "image.bytes has an empty cell"),
        ("scenes", lambda row: row["objects"][0].update(x=float("nan")), "objects.x .* not finite"),
    ],
)
def test_cells_that_no_build_writes_are_refused(dataset_copy, forge, table, edit, cause):
    forge(dataset_copy, table, lambda rows: edit(rows[-1]))
    with pytest.raises(BadInput, match=cause):
        list(load(dataset_copy).rows(table))


def test_a_column_of_another_type_is_refused(dataset_copy):
    table = pq.read_table(dataset_copy / TEXT)
    changed = table.drop_columns("answer").append_column("answer", table["kind"])
    pq.write_table(changed, dataset_copy / TEXT)
    with pytest.raises(BadInput, match="answer is of the wrong type"):
        Dataset.open(dataset_copy).schema("text")
