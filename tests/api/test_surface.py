"""`docs/api.md` is a promise, so the code must have just what it lists."""

import inspect
import re
import runpy
import tomllib
from collections import Counter
from pathlib import Path

import pytest
from typer.main import get_command

from roomspace import api
from roomspace.cli.main import app
from roomspace.cli.task_flags import described
from roomspace.tasks.registry import tasks_of
from roomspace.tasks.room_task import RoomTask

DOCS = Path(__file__).parents[2] / "docs"
ROWS = dict(re.findall(r"^\| `([^`]+)` \| (.*) \|$", (DOCS / "api.md").read_text(), re.MULTILINE))
COMMANDS = get_command(app).commands


def test_the_names():
    assert sorted(api.__all__) == [
        *("BadInput", "Dataset", "Fault", "Scores", "Summary", "Verification"),
        *("build", "load", "reward", "score", "solve", "stream", "verify"),
    ]


@pytest.mark.parametrize("name", ["build", "load", "verify", "solve", "score", "stream", "reward"])
def test_each_function_has_its_documented_signature(name):
    signature = inspect.signature(getattr(api, name))
    bare = [p.replace(annotation=p.empty, default=p.empty) for p in signature.parameters.values()]
    assert f"{name}{inspect.Signature(bare)}" in ROWS


@pytest.mark.parametrize("name", ["Summary", "Dataset", "Verification", "Fault", "Scores"])
def test_each_class_has_its_documented_members(name):
    kind = getattr(api, name)
    members = re.findall(r"`(\w+)`", re.split(r"[.:]", ROWS[name])[0])
    assert members and set(members) <= {*dir(kind), *kind.__annotations__}


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_its_documented_flags_and_an_example(name):
    command = COMMANDS[name]
    flags = {flag for p in command.params for flag in p.opts if flag.startswith("-")}
    if name == "build":
        flags |= {flag for task in tasks_of(RoomTask).values() for flag, _ in described(task)}
    assert set(re.findall(r"`(\S+)`", ROWS[f"roomspace {name}"])) == flags
    assert f"Example: roomspace {name}" in command.help


def test_the_columns_are_the_documented_ones():
    page = runpy.run_path(DOCS / "generate/columns.py")["page"]()
    assert page == (DOCS / "columns.md").read_text(encoding="utf-8")


def test_the_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(re.search(r"```python\n(.*?)```", (DOCS / "api.md").read_text(), re.DOTALL)[1], names)
    assert names["row"].keys() == {"prompt", "answer"}
    assert api.solve({"facts": [["a", "NE", "b"]], "query": ["b", "a"]})["gold"] == ["SW"]


def test_no_class_takes_the_name_of_another():
    root = DOCS.parent
    folders = tomllib.loads((root / "pyproject.toml").read_text())["tool"]["setuptools"]
    files = (f for name in folders["package-dir"].values() for f in (root / name).rglob("*.py"))
    names = Counter(
        n for f in files for n in re.findall(r"^class (\w+)", f.read_text("utf-8"), re.MULTILINE)
    )
    assert {name for name, count in names.items() if count > 1} == set()
