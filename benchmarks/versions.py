"""This version and the last release, each ready to be run with the same libraries."""

import compileall
import io
import os
import subprocess
import sys
import tarfile
import tomllib
from dataclasses import dataclass
from pathlib import Path

RELEASE = "57904f5"
ROOT = Path(__file__).resolve().parents[1]
HOME = ROOT / "build" / "versions"


@dataclass(frozen=True)
class Version:
    name: str
    packages: Path | None = None
    """Where `roomspace` is, if it is not the installed one."""

    @property
    def compile_cache(self):
        return HOME / f"{self.name}-compiled"

    @property
    def environment(self):
        found = os.environ | {"NUMBA_CACHE_DIR": str(self.compile_cache)}
        return found | ({"PYTHONPATH": str(self.packages)} if self.packages else {})

    def command(self, *arguments):
        program = "from roomspace.cli.main import main; main()"
        return [sys.executable, "-P", "-c", program, *map(str, arguments)]


def current():
    for folder in _folders((ROOT / "pyproject.toml").read_text()):
        compileall.compile_dir(ROOT / folder, quiet=1)  # As pip does on installing.
    return Version("current")


def release():
    """It is laid out under build/ from git's history, as pip would install it."""
    packages = HOME / RELEASE
    if not (record := packages / "roomspace.dist-info" / "METADATA").exists():
        project = _git("show", f"{RELEASE}:pyproject.toml").decode()
        archive = _git("archive", "--prefix=roomspace/", RELEASE, *_folders(project))
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(packages)
        compileall.compile_dir(packages, quiet=1)
        record.parent.mkdir(exist_ok=True)
        version = tomllib.loads(project)["project"]["version"]
        record.write_text(f"Name: roomspace\nVersion: {version}\n")
    return Version("release", packages)


def _folders(project):
    return list(tomllib.loads(project)["tool"]["setuptools"]["package-dir"].values())


def _git(*arguments):
    done = subprocess.run(["git", "-C", ROOT, *arguments], stdout=subprocess.PIPE)
    if done.returncode:
        raise SystemExit(f"This benchmark needs a clone whose history has {RELEASE}.")
    return done.stdout
