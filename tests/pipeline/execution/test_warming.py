import os
import subprocess
import sys

import pytest

PROGRAM = """
from roomspace.core.compiling import entry
from roomspace.pipeline.execution.warming import warm_up

@entry
def double(x):
    return 2 * x

@entry
def triple(x):
    return 3 * x

warm_up([lambda: double(1), lambda: triple(double(1)), lambda: triple(1)], processes=2)
print([(len(f.stats.cache_hits), len(f.signatures)) for f in (double, triple)])
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
def test_children_compile_and_their_parent_only_loads(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    output = subprocess.check_output([sys.executable, "program.py"], cwd=tmp_path, env=env)
    assert output.strip() == b"[(1, 1), (1, 1)]"
