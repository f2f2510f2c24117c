"""Whatever befalls a build, running it again gives the rows of an undisturbed one."""

import errno
import os
import signal

import psutil
import pyarrow.parquet as pq
import pytest

from roomspace.api import BadInput, build, load
from roomspace.pipeline import shard


@pytest.fixture
def under_way(tmp_path, undisturbed, start, wait_until):
    """A build in another process that has finished its first shard."""
    flags = [f"--{name}={value}" for name, value in undisturbed[0].items()]
    process = start("roomspace", "build", "--out", tmp_path, "--workers", 2, *flags)
    wait_until(lambda: any(tmp_path.glob(".build/receipts/*.json")))
    return process


def alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def check_resumes(folder, undisturbed):
    with pytest.raises(BadInput, match="unfinished"):
        load(folder)
    for path in folder.glob("data/*/*.parquet"):
        assert pq.read_table(path).num_rows
    assert build(folder, **undisturbed[0]).kept_shards >= 1
    assert load(folder).manifest.files == undisturbed[1]
    assert not list(folder.rglob(".*"))


@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGKILL])
def test_the_whole_build_is_stopped(under_way, tmp_path, undisturbed, wait_until, signal_number):
    family = under_way.children(recursive=True)
    os.killpg(under_way.pid, signal_number)
    _, errors = under_way.communicate()
    if signal_number == signal.SIGINT:
        assert under_way.returncode == 130
        assert errors.startswith("Stopped.") and errors.count("\n") == 1
    wait_until(lambda: not any(map(alive, family)))
    check_resumes(tmp_path, undisturbed)


def test_a_worker_is_killed_while_a_second_build_knocks(under_way, tmp_path, undisturbed):
    next(child for child in under_way.children() if "spawn_main" in str(child.cmdline())).kill()
    with pytest.raises(BadInput, match="another build is writing here"):
        build(tmp_path, **undisturbed[0])
    under_way.communicate()
    assert under_way.returncode == 0
    assert load(tmp_path).manifest.files == undisturbed[1]


def test_a_room_that_always_raises(tmp_path, undisturbed, monkeypatch):
    options, sample = undisturbed[0], shard.sample_room
    build(tmp_path, **options | {"size": 100})
    with monkeypatch.context() as patch:
        patch.setattr(shard, "sample_room", lambda i, *rest: 1 / (i - 107) and sample(i, *rest))
        with pytest.raises(BadInput, match=r"room 107 \(seed 0, split test\) .*ZeroDivision"):
            build(tmp_path, **options | {"size": 200})
    check_resumes(tmp_path, undisturbed)


def test_a_full_disk(tmp_path, undisturbed, monkeypatch):
    def fsync(descriptor):
        if os.fstat(descriptor).st_size > 20_000:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    build(tmp_path, **undisturbed[0] | {"size": 100})
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fsync)
        with pytest.raises(BadInput, match=r"test-00001\.parquet: no space left"):
            build(tmp_path, **undisturbed[0] | {"size": 200})
    assert not list(tmp_path.rglob("*00001*"))
    check_resumes(tmp_path, undisturbed)
