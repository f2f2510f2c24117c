import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from roomspace.api import build, load
from roomspace.tasks.plugins import unload_plugins

REACH = Path(__file__).parents[2] / "examples/reach.py"
# Plug-ins reach every worker, so this can hold a build in mid-shard, however fast the machine is.
GATE = """
import os, pathlib, time
from roomspace.pipeline import rooms

def gated(scene_id, *rest, sample=rooms.sample_house):
    gate = pathlib.Path(os.environ["GATE"])
    while scene_id == 150 and not (gate / "open").exists():
        (gate / f"{os.getpid()}.pid").touch()
        time.sleep(0.02)
    return sample(scene_id, *rest)

if "GATE" in os.environ:
    rooms.sample_house = gated
"""


@pytest.fixture(autouse=True)
def _without_plugins():
    yield
    unload_plugins()


@pytest.fixture(scope="session")
def undisturbed(tmp_path_factory):
    """A light build of three shards: its options, flags and checksums, and a copy of its start."""
    home = tmp_path_factory.mktemp("undisturbed")
    (plugin := home / "gated.py").write_text(REACH.read_text() + GATE)
    options = {"renderer": "none", "kinds": "o2+reach", "n": 3, "plugin": plugin}
    for size in 100, 200, 201:  # A shard at a time needs no workers.
        build(home / "whole", size=size, **options)
        if size == 100:
            shutil.copytree(home / "whole", home / "start")
    unload_plugins()
    options["size"] = 201
    return SimpleNamespace(
        options=options,
        flags=[f"--{name}={value}" for name, value in options.items()],
        files=load(home / "whole").manifest.files,
        first_shard=home / "start",
    )


@pytest.fixture
def gate(tmp_path_factory, wait_until):
    """Workers with this `env` stop at room 150 until `open()`. `reached()` gives the one there."""
    folder = tmp_path_factory.mktemp("gate")
    return SimpleNamespace(
        env=os.environ | {"GATE": str(folder)},
        open=(folder / "open").touch,
        reached=lambda: psutil.Process(int(wait_until(lambda: [*folder.glob("*.pid")])[0].stem)),
    )


@pytest.fixture
def start():
    """Start an installed program in a process group of its own, and leave nothing running."""
    started = []
    # A shell's background job ignores Ctrl-C, and its children would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)

    def run(program, *arguments, **options):
        command = [Path(sys.executable).with_name(program), *map(str, arguments)]
        options = {"stderr": subprocess.PIPE, "text": True, "start_new_session": True} | options
        started.append(psutil.Popen(command, **options))
        return started[-1]

    yield run
    for process in started:
        with suppress(psutil.NoSuchProcess):
            for member in (*process.children(recursive=True), process):
                member.kill()
        process.wait()


@pytest.fixture
def wait_until():
    def wait(condition):
        deadline = time.monotonic() + 180
        while not (found := condition()):
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.01)
        return found

    return wait
