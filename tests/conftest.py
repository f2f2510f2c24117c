import subprocess
import sys
from pathlib import Path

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
