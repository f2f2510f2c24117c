import hashlib
import json
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=50,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(scope="session")
def shared_data():
    """Other people's files, which stay outside the project."""
    if not (SHARED / "data").is_dir():
        pytest.skip("the outside test data is not in ../shared/data")
    return SHARED / "data"


@pytest.fixture
def roomspace(capsys, monkeypatch):
    """Run the command line in this process, and return what `subprocess.run` would."""
    from roomspace.cli.main import main

    def run(*arguments):
        capsys.readouterr()
        monkeypatch.setattr(sys, "argv", ["roomspace", *map(str, arguments)])
        try:
            main()
            status = 0
        except SystemExit as stop:
            status = stop.code or 0
        return subprocess.CompletedProcess(arguments, status, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def small_dataset(tmp_path_factory):
    """A default build of six rooms. Tests only read it."""
    from roomspace.api import build

    out = tmp_path_factory.mktemp("small") / "rooms"
    build(out, size=6)
    return out


@pytest.fixture
def dataset_copy(small_dataset, tmp_path):
    return shutil.copytree(small_dataset, tmp_path / "copy")


@pytest.fixture
def forge():
    """Edit a table's first file, and make the manifest agree, as a forger would."""

    def run(folder, table, edit):
        path = f"data/{table}/test-00000.parquet"
        before = pq.read_table(folder / path)
        rows = before.to_pylist()
        result = edit(rows)
        pq.write_table(pa.Table.from_pylist(rows, before.schema), folder / path)
        manifest = json.loads((folder / "manifest.json").read_text())
        digest = hashlib.sha256((folder / path).read_bytes()).hexdigest()
        manifest["files"][path] = digest
        (folder / "manifest.json").write_text(json.dumps(manifest))
        return result

    return run


@pytest.fixture
def refused():
    """Check that a command gave one line with these words, and exit status 2."""

    def check(result, *words):
        assert result.returncode == 2, result.stderr
        (line,) = result.stderr.strip().splitlines()
        for word in words:
            assert str(word) in line

    return check


@pytest.fixture(scope="session")
def mangled():
    """Seeded copies of some bytes, each cut, swapped or corrupted."""

    def copies(data, count):
        rng = random.Random(0)
        for _ in range(count):
            a, b, c = sorted(rng.randrange(len(data)) for _ in range(3))
            yield rng.choice([
                data[:b],
                data[:a] + data[b:],
                data[:a] + data[b:c] + data[a:b] + data[c:],
                data[:b] + rng.randbytes(1) + data[b + 1 :],
                data[:b] + rng.choice(b'0129"-[]{}e').to_bytes() + data[b + 1 :],
            ])  # fmt: skip

    return copies


def pytest_make_parametrize_id(val, argname):
    """Parallel workers must agree on ids, and gzip data holds the time that it was made."""
    return argname if isinstance(val, bytes) else None
