"""`prior.load_dataset` is replaced by a stand-in with its signature: nothing is downloaded."""

import gzip
import json
import os
import socket
from pathlib import Path
from unittest.mock import Mock, create_autospec

import pytest

from roomspace.core.errors import BadInput
from roomspace.core.seeding import generator
from roomspace.scenes.procthor import hosted
from roomspace.scenes.procthor.exporting import house_of
from roomspace.scenes.sampling.sampler import sample_room
from roomspace.scenes.sources import read_scenes

prior = pytest.importorskip("prior")
requests = pytest.importorskip("requests")


@pytest.fixture(autouse=True)
def load_dataset(monkeypatch):
    monkeypatch.setattr(prior, "load_dataset", create_autospec(prior.load_dataset))
    return prior.load_dataset


def test_a_split_streams_from_the_pinned_revision(load_dataset, capsys):
    rooms = [sample_room(i, generator(i)) for i in range(3)]
    lines = [json.dumps(house_of(room)).encode() for room in rooms]
    houses = prior.LazyJsonDataset(data=lines, dataset="procthor-10k", split="val")
    load_dataset.side_effect = lambda *_, **__: print("news") or prior.DatasetDict(val=houses)
    scenes = list(read_scenes("procthor-10k", split="validation"))
    assert [scene.objects for scene in scenes] == [room.objects for room in rooms]
    assert scenes[2].source == "procthor-10k validation, line 3, room|2"
    assert len(load_dataset.call_args.kwargs["revision"]) == 40
    assert not houses.cached_data
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (requests.ConnectionError(), "GitHub cannot be reached"),
        (FileNotFoundError(2, "", "/cache/4391"), "could not clone"),
        (FileNotFoundError(2, "", "git"), "needs the program git"),
        (AssertionError(), "Git LFS could not"),
        (gzip.BadGzipFile(), "Git LFS pointers"),
        (Exception("Could not find dataset.\nIf"), "rate limit"),
        (Exception("status code: 500"), "status code: 500"),
    ],
)
def test_a_failure_names_its_cause_and_the_local_route(load_dataset, tmp_path, error, cause):
    def fail(*_, **__):
        os.chdir(tmp_path)
        raise error

    load_dataset.side_effect, start = fail, Path.cwd()
    with pytest.raises(BadInput, match=rf"{cause}.*--source test\.jsonl\.gz"):
        next(read_scenes("procthor-10k"))
    assert Path.cwd() == start


@pytest.mark.parametrize(("status", "saved"), [(403, None), (403, "\n"), (404, None), (429, None)])
def test_a_refusal_by_github_is_not_called_a_failed_clone(
    load_dataset, monkeypatch, tmp_path, status, saved
):
    """prior's own first step runs, with its request answered here. It ends before any clone."""
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("GITHUB_TOKEN", raising=False)
    if saved:
        (tmp_path / ".git-credentials").write_text(saved)
    monkeypatch.setattr(requests, "get", Mock(return_value=Mock(status_code=status)))
    load_dataset.side_effect = lambda name, revision: prior._clone_repo(
        str(tmp_path), "allenai", name, revision, offline=False
    )
    with pytest.raises(BadInput, match="rate limit"):
        next(read_scenes("procthor-10k"))


def test_an_unknown_split_is_refused_before_any_download(load_dataset):
    with pytest.raises(BadInput, match="did you mean 'train'"):
        next(read_scenes("procthor-10k", split="trian"))
    load_dataset.assert_not_called()


def test_a_server_that_never_answers_is_given_up_on(load_dataset, monkeypatch):
    monkeypatch.setattr(hosted, "REQUEST_SECONDS", 0.05)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"http://127.0.0.1:{silent.getsockname()[1]}"
        load_dataset.side_effect = lambda *_, **__: prior.requests.get(address)
        with pytest.raises(BadInput, match="GitHub cannot be reached"):
            next(read_scenes("procthor-10k"))
    assert prior.requests is requests
