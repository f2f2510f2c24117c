"""A real Dask cluster and a real S3 server, both on loopback."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from roomspace.api import BadInput, build, load, verify
from roomspace.calculi.plugins import unload_plugins

LOOPBACK = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
REACH = Path(__file__).parents[2] / "examples/reach.py"


@pytest.fixture
def cluster(tmp_path, start, wait_until):
    """The scheduler's address, and a function that adds a worker in a folder of its own."""
    file, quiet = tmp_path / "scheduler.json", {"stderr": subprocess.DEVNULL}
    start("dask", "scheduler", *LOOPBACK, "--port", 0, "--scheduler-file", file, **quiet)
    address = json.loads(wait_until(lambda: file.exists() and file.read_text()))["address"]

    def add_worker(name, **environment):
        (tmp_path / name).mkdir(exist_ok=True)
        options = quiet | {"cwd": tmp_path / name, "env": os.environ | environment}
        return start("dask", "worker", address, *LOOPBACK, "--no-nanny", "--nthreads", 2, **options)

    return address, add_worker


def test_a_late_worker_finishes_the_build_with_the_plugin(cluster, tmp_path, start, wait_until):
    address, add_worker = cluster
    early = add_worker("early")
    shutil.copy(REACH, tmp_path)
    flags = "--size=500", "--renderer=none", "--kinds=reach+layout,o2", "--plugin=reach.py"
    process = start("roomspace", "build", "--out=d", "--scheduler", address, *flags, cwd=tmp_path)
    wait_until(lambda: any(tmp_path.glob("d/.build/receipts/*.json")))
    early.kill()
    add_worker("late", PYTHONHASHSEED="1")
    _, errors = process.communicate()
    assert process.returncode == 0, errors
    try:
        build(tmp_path / "here", size=100, renderer="none", kinds="reach+layout,o2", plugin=REACH)
    finally:
        unload_plugins()
    assert (
        load(tmp_path / "here").manifest.files.items() < load(tmp_path / "d").manifest.files.items()
    )


def test_unfit_workers_are_refused_at_the_start(cluster, tmp_path):
    address, add_worker = cluster
    worker = add_worker("fit")
    options = {"size": 1, "renderer": "none", "scheduler": address}
    with pytest.raises(BadInput, match="a worker cannot see this folder"):
        build("memory://only-here", **options)
    worker.kill()

    (record := tmp_path / "old/roomspace-0.1.dist-info").mkdir(parents=True)
    (record / "METADATA").write_text("Name: roomspace\nVersion: 0.1\n")
    add_worker("old", PYTHONPATH=str(record.parent))
    with pytest.raises(BadInput, match=r"has roomspace 0\.1, but"):
        build(tmp_path / "d", **options)
    assert not (tmp_path / "d").exists()


@pytest.fixture
def bucket(monkeypatch):
    import fsspec
    from moto.server import ThreadedMotoServer

    server = ThreadedMotoServer("127.0.0.1", port=0, verbose=False)
    server.start()
    for name, value in {
        "AWS_ENDPOINT_URL": f"http://127.0.0.1:{server.get_host_and_port()[1]}",
        "AWS_ACCESS_KEY_ID": "test",
        "AWS_SECRET_ACCESS_KEY": "test",
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "NO_PROXY": "127.0.0.1",
    }.items():
        monkeypatch.setenv(name, value)
    fsspec.filesystem("s3").mkdir("rooms")
    yield "s3://rooms"
    server.stop()


def test_build_extend_and_read_on_s3(bucket, tmp_path, undisturbed):
    options, checksums = undisturbed
    build(f"{bucket}/d", **options | {"size": 5})
    build(f"{bucket}/d", **options | {"size": 200})
    assert load(f"{bucket}/d").manifest.files.items() < checksums.items()
    assert verify(f"{bucket}/d").ok
    assert build(tmp_path, from_=f"{bucket}/d", size=3, kinds="cone").rooms == 3
    with pytest.raises(BadInput, match="s3://absent"):
        build("s3://absent/d", **options)
