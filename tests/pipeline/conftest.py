import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from roomspace.api import build, load


@pytest.fixture(scope="session")
def undisturbed(tmp_path_factory):
    """The options of a light build of several shards, and the checksums that it should have."""
    options = {"size": 600, "renderer": "none", "kinds": "o2,o2+d3"}
    out = tmp_path_factory.mktemp("undisturbed")
    build(out, workers=1, **options)
    return options, load(out).manifest.files


@pytest.fixture
def start():
    """Start an installed program in a process group of its own, and leave nothing running."""
    started = []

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
