"""The cache of compiled code, as new processes find it."""

import os
import subprocess
import sys

import pytest

CALLER = """
from callee.step import step
from roomspace.core.compiling import entry
from settings.scale import SCALE

@entry
def run(x):
    return SCALE * step(x)

print(run(1), sum(run.stats.cache_hits.values()))
"""
CALLEE = """
from roomspace.core.compiling import inner

@inner
def step(x):
    return x + {}
"""


@pytest.fixture
def run(tmp_path):
    """Runs a program whose compiled function, callee and constant lie in three folders."""
    files = {
        "caller/main.py": CALLER,
        "callee/step.py": CALLEE.format(1),
        "settings/scale.py": "SCALE = 1",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text)

    def result_and_hits(**variables):
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("NUMBA_")}
        command = [sys.executable, "-B", "-m", "caller.main"]
        output = subprocess.check_output(command, cwd=tmp_path, env=inherited | variables)
        return tuple(map(int, output.split()))

    return result_and_hits


def test_the_cache_serves_until_a_callee_or_a_constant_changes(run, tmp_path):
    assert [run(), run()] == [(2, 0), (2, 1)]
    (tmp_path / "callee/step.py").write_text(CALLEE.format(2))
    assert run() == (3, 0)
    (tmp_path / "settings/scale.py").write_text("SCALE = 10")
    assert run() == (30, 0)


def test_two_kinds_of_cpu_write_no_file_in_common(run, tmp_path):
    """numba numbers the entries of one index without a lock, so both could write entry 1."""
    cache = tmp_path / "cache"
    run(NUMBA_CACHE_DIR=str(cache))
    first = {path: path.read_bytes() for path in cache.rglob("*.nb?")}
    assert run(NUMBA_CACHE_DIR=str(cache), NUMBA_CPU_NAME="generic") == (2, 0)
    assert len(first) == 2 and all(path.read_bytes() == data for path, data in first.items())


@pytest.mark.skipif(sys.platform == "win32", reason="the temporary folder is the user's own")
def test_a_read_only_install_and_home_use_a_private_temporary_cache(run, tmp_path):
    blocked = tmp_path / "caller/__pycache__"
    blocked.touch()  # A file in a folder's place stops even root.
    places = {"HOME": str(blocked), "XDG_CACHE_HOME": str(blocked), "TMPDIR": str(tmp_path)}
    assert [run(**places), run(**places)] == [(2, 0), (2, 1)]
    (cache,) = tmp_path.glob("roomspace-*")
    cache.chmod(0o777)  # Anybody could have put code there.
    assert run(**places) == (2, 0)
