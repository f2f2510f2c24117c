"""Whatever befalls a build, running it again gives the rows of an undisturbed one."""

import errno
import os
import shutil
import signal
import time
from contextlib import suppress

import psutil
import pyarrow.parquet as pq
import pytest

from roomspace.api import BadInput, build, load
from roomspace.pipeline import rooms


def first_words(errors):
    """Of each line but those of progress, which only a slow machine prints."""
    return [line.split()[0] for line in errors.splitlines() if not line.endswith(" left")]


@pytest.fixture
def launch(tmp_path, undisturbed, start, gate):
    flags = "--out", tmp_path, "--workers", 2, *undisturbed.flags
    return lambda: start("roomspace", "build", *flags, env=gate.env)


@pytest.fixture
def under_way(launch, tmp_path, gate, wait_until):
    """A build in another process, with two shards finished and a worker held in the third."""
    process = launch()
    gate.reached()
    wait_until(lambda: len(list(tmp_path.glob(".build/receipts/*.json"))) == 2)
    return process


@pytest.fixture
def stop(wait_until):
    """Signal a build's whole group, as a terminal or a batch system does."""

    def alive(process):
        with suppress(psutil.NoSuchProcess):
            return process.status() != psutil.STATUS_ZOMBIE

    def run(process, signal_number, *then):
        family = process.children(recursive=True)
        os.killpg(process.pid, signal_number)
        for another in then:
            time.sleep(0.05)
            os.killpg(process.pid, another)
        _, errors = process.communicate(timeout=120)
        if signal_number != signal.SIGKILL:
            assert process.returncode == 130
            assert first_words(errors) == ["Stopped."]
        wait_until(lambda: not any(map(alive, family)))

    return run


@pytest.fixture
def first_shard(tmp_path, undisturbed):
    """The options that add a second shard to a finished first."""
    shutil.copytree(undisturbed.first_shard, tmp_path, dirs_exist_ok=True)
    return undisturbed.options | {"size": 200}


def check_resumes(folder, undisturbed, **changes):
    with pytest.raises(BadInput, match="unfinished"):
        load(folder)
    for path in folder.glob("data/*/*.parquet"):
        assert pq.read_table(path).num_rows
    summary = build(folder, **undisturbed.options | changes)
    assert summary.kept_shards >= 1
    assert load(folder).manifest.files.items() <= undisturbed.files.items()
    assert summary.rooms == (undisturbed.options | changes)["size"]
    assert not list(folder.rglob(".*"))


@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGKILL])
def test_the_whole_build_is_stopped(under_way, stop, tmp_path, undisturbed, signal_number):
    stop(under_way, signal_number)
    check_resumes(tmp_path, undisturbed)


def test_repeated_signals_while_workers_start_stop_it_once(launch, stop, wait_until):
    process = launch()
    wait_until(lambda: process.children())
    stop(process, signal.SIGTERM, signal.SIGINT, signal.SIGINT)


def test_a_worker_is_killed_while_a_second_build_knocks(under_way, tmp_path, undisturbed, gate):
    with pytest.raises(BadInput, match="another build is writing here"):
        build(tmp_path, **undisturbed.options)
    gate.reached().kill()
    gate.open()
    _, errors = under_way.communicate()
    assert under_way.returncode == 0
    assert first_words(errors) == ["Rooms", "Rows", "Skips", "Time", "Files"]
    assert load(tmp_path).manifest.files == undisturbed.files


def test_a_build_whose_workers_cannot_be_replaced_says_so(under_way, gate):
    gate.reached().parent().kill()
    _, errors = under_way.communicate(timeout=120)
    assert under_way.returncode == 2
    assert first_words(errors) == ["roomspace:"] and "workers were killed" in errors


def test_a_room_that_always_raises(tmp_path, undisturbed, first_shard, monkeypatch):
    sample = rooms.sample_house
    with monkeypatch.context() as patch:
        patch.setattr(rooms, "sample_house", lambda i, *rest: 1 / (i - 107) and sample(i, *rest))
        with pytest.raises(ZeroDivisionError, match=r"room 107 \(seed 0, split test\)"):
            build(tmp_path, **first_shard)
    check_resumes(tmp_path, undisturbed, size=200)


def test_a_full_disk(tmp_path, undisturbed, first_shard, monkeypatch):
    def fsync(descriptor):
        if os.fstat(descriptor).st_size > 20_000:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fsync)
        with pytest.raises(BadInput, match=r"test-00001\.parquet: no space left"):
            build(tmp_path, **first_shard)
    assert not list(tmp_path.rglob("*00001*"))
    check_resumes(tmp_path, undisturbed, size=200)


def test_a_task_that_outlives_its_build_writes_nothing(tmp_path, first_shard, monkeypatch):
    def take_over(*room, sample=rooms.sample_house):
        (tmp_path / ".build/lease.json").write_text("another build's")
        return sample(*room)

    monkeypatch.setattr(rooms, "sample_house", take_over)
    with pytest.raises(BadInput, match="another build has taken over"):
        build(tmp_path, **first_shard | {"size": 101})
    assert not list(tmp_path.rglob("*00001*"))


def test_a_script_of_splits_can_be_run_again_from_the_top(tmp_path, monkeypatch):
    def make(split):
        return build(tmp_path, size=2, split=split, renderer="none", kinds="o2")

    make("train")
    with monkeypatch.context() as patch, pytest.raises(TypeError):
        patch.setattr(rooms, "sample_house", None)
        make("test")
    with pytest.raises(BadInput, match="its split 'test' is unfinished"):
        make("validation")
    assert make("train").kept_shards == 1
    make("test")
    assert load(tmp_path).splits == ("test", "train")
