import subprocess
import sys

import pytest


def test_help_imports_nothing_heavy():
    heavy = "{'numba', 'numpy', 'pyarrow', 'dask', 'pydantic'}"
    program = f"import sys, roomspace.cli.main; print({heavy} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"


def test_the_version(roomspace):
    assert roomspace("--version").stdout.startswith("roomspace 1.")


@pytest.mark.parametrize(
    ("module", "extra", "arguments"),
    [
        ("huggingface_hub", "hub", ["publish", "DIR", "me/rooms"]),
        ("inspect_ai", "eval", ["eval", "DIR", "--model", "mockllm/model"]),
        ("s3fs", "s3", ["verify", "s3://bucket/rooms"]),
    ],
)
def test_a_missing_extra_is_named(
    roomspace, refused, monkeypatch, small_dataset, module, extra, arguments
):
    monkeypatch.setitem(sys.modules, module, None)
    result = roomspace(*(small_dataset if word == "DIR" else word for word in arguments))
    refused(result, f"pip install '.[{extra}]'")


@pytest.mark.parametrize(
    ("arguments", "word"),
    [(["build", "--sise", 1], "--size"), (["verify"], "DIR"), (["build", "--seed", "x"], "--seed")],
)
def test_a_mistyped_command_gets_one_line(roomspace, refused, arguments, word):
    refused(roomspace(*arguments), word)
