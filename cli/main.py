"""The `roomspace` program."""

import importlib
import importlib.util
import os
import signal
import sys
import threading
from typing import Annotated

import typer

from roomspace.core.errors import BadInput, printable

COMMANDS = (
    "build", "verify", "solve", "view", "export", "publish", "eval", "score", "suite", "import",
    "audit", "play",
)  # fmt: skip
BAD_INPUT, BROKEN_PIPE = 2, 141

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
        _found = importlib.import_module(_module)
        app.command(_name, context_settings=getattr(_found, "CONTEXT", None))(_found.command)


def main() -> None:
    if threading.current_thread() is threading.main_thread():
        # Batch systems stop a job with SIGTERM, which then tidies up as Ctrl-C does.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        app()
    except BadInput as error:
        print(f"roomspace: {error}", file=sys.stderr)
        sys.exit(BAD_INPUT)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(BROKEN_PIPE)
    except OSError as error:  # A full disk or a missing permission, wherever it strikes.
        place = f"{error.filename}: " if error.filename else ""
        print(printable(f"roomspace: {place}{error.strerror or error}"), file=sys.stderr)
        sys.exit(BAD_INPUT)
