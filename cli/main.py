"""The `roomspace` program."""

import importlib
import importlib.util
import os
import sys
from typing import Annotated

import typer

from roomspace.core.errors import BadInput

COMMANDS = (
    "build", "verify", "solve", "view", "export", "publish", "eval", "score", "suite", "import",
    "audit", "play",
)  # fmt: skip
BAD_INPUT, INTERRUPTED, BROKEN_PIPE = 2, 130, 141

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"roomspace {version('roomspace')}")
        raise typer.Exit


@app.callback()
def _program(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Build spatial reasoning datasets whose labels a solver proved.

    Example: roomspace build --size 100 --out out/rooms
    """


for _name in COMMANDS:
    _module = "roomspace.cli.commands." + {"import": "import_"}.get(_name, _name)
    if importlib.util.find_spec(_module):
        app.command(_name)(importlib.import_module(_module).command)


def main() -> None:
    try:
        app()
    except BadInput as error:
        print(f"roomspace: {error}", file=sys.stderr)
        sys.exit(BAD_INPUT)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(BROKEN_PIPE)
