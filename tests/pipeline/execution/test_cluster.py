"""A real Dask cluster and a real S3 server, both on loopback."""

import json
import os
import shutil
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest

from roomspace.api import BadInput, build, load, verify

LOOPBACK = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"


@pytest.fixture
def cluster(tmp_path, start, wait_until):
    """A scheduler, to which `add` adds a worker in a folder of its own."""
    file, quiet = tmp_path / "scheduler.json", {"stderr": subprocess.DEVNULL}
    scheduler = start("dask", "scheduler", *LOOPBACK, "--port=0", "--scheduler-file", file, **quiet)
    address = json.loads(wait_until(lambda: file.exists() and file.read_text()))["address"]

    def add(name, env=None):
        (tmp_path / name).mkdir(exist_ok=True)
        options = quiet | {"cwd": tmp_path / name, "env": env}
        return start("dask", "worker", address, *LOOPBACK, "--no-nanny", "--nthreads=1", **options)

    return SimpleNamespace(address=address, add=add, scheduler=scheduler)


def test_a_late_worker_finishes_with_the_plugin(cluster, tmp_path, start, gate, undisturbed):
    early = cluster.add("early", gate.env)
    flags = "--out=d", "--scheduler", cluster.address, *undisturbed.flags
    process = start("roomspace", "build", *flags, cwd=tmp_path)
    gate.reached()
    early.kill()
    cluster.add("late", os.environ | {"PYTHONHASHSEED": "1"})
    _, errors = process.communicate()
    assert process.returncode == 0, errors
    assert load(tmp_path / "d").manifest.files == undisturbed.files


def test_a_scheduler_that_dies_gets_one_line(cluster, tmp_path, start, gate, undisturbed):
    cluster.add("only", gate.env)
    flags = "--out", tmp_path / "d", "--scheduler", cluster.address, *undisturbed.flags
    process = start("roomspace", "build", *flags)
    gate.reached()
    cluster.scheduler.terminate()
    _, errors = process.communicate(timeout=120)
    assert process.returncode == 2
    assert "the connection was lost" in errors.splitlines()[-1] and "Traceback" not in errors


def test_unfit_workers_are_refused_at_the_start(cluster, tmp_path):
    worker = cluster.add("fit")
    options = {"size": 1, "renderer": "none", "scheduler": cluster.address}
    with pytest.raises(BadInput, match="a worker cannot see this folder"):
        build("memory://only-here", **options)
    worker.kill()
    worker.wait()

    (record := tmp_path / "old/roomspace-0.1.dist-info").mkdir(parents=True)
    (record / "METADATA").write_text("Name: roomspace\nVersion: 0.1\n")
    cluster.add("old", os.environ | {"PYTHONPATH": str(record.parent)})
    with pytest.raises(BadInput, match=r"has roomspace 0\.1, but"):
        build(tmp_path / "d", **options)
    assert not (tmp_path / "d").exists()


@pytest.fixture
def bucket(s3_at):
    import fsspec
    from moto.server import ThreadedMotoServer

    server = ThreadedMotoServer("127.0.0.1", port=0, verbose=False)
    server.start()
    s3_at(server.get_host_and_port()[1])
    fsspec.filesystem("s3").mkdir("rooms")
    yield "s3://rooms"
    server.stop()


def test_build_extend_and_read_on_s3(bucket, tmp_path, undisturbed, monkeypatch):
    options, there = undisturbed.options, f"{bucket}/d"
    build(there, **options | {"size": 5})
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    build(there, **options | {"workers": 1})
    assert "OMP_NUM_THREADS" not in os.environ  # Dask would leave it to slow the caller.
    assert load(there).manifest.files == undisturbed.files
    assert build(tmp_path, from_=there, size=3, kinds="cone").rooms == 3
    build(f"{bucket}/again", from_=tmp_path)
    assert verify(f"{bucket}/again").ok
    with pytest.raises(BadInput, match="s3://absent"):
        build("s3://absent/d", **options)


def test_a_plugin_task_runs_where_its_file_is_not(cluster, tmp_path, start):
    cluster.add("elsewhere")
    shutil.copy(Path(__file__).parents[3] / "examples/taller.py", tmp_path)
    flags = "--size=6", "--plugin=taller.py", "--tasks=taller", "--scheduler", cluster.address
    process = start("roomspace", "build", "--out=d", *flags, cwd=tmp_path)
    _, errors = process.communicate()
    assert process.returncode == 0, errors
    assert load(tmp_path / "d").tables == ("frames", "scenes", "taller")
