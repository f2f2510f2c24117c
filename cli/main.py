"""The `roomspace` program."""

import atexit
import signal
import sys
import threading
import time
from typing import Annotated, NoReturn

import typer

from roomspace.cli.commands import (
    audit,
    build,
    eval,
    export,
    import_,
    play,
    publish,
    score,
    solve,
    suite,
    verify,
    view,
)
from roomspace.cli.console import say
from roomspace.core.errors import BadInput
from roomspace.core.garbage import collect_seldom

_COMMANDS = build, verify, solve, view, export, publish, eval, score, suite, import_, audit, play
BAD_INPUT, INTERRUPTED = 2, 130
_TIDYING_SECONDS = 10

app = typer.Typer(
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


for _module in _COMMANDS:
    _name = _module.__name__.rpartition(".")[2].rstrip("_")
    _class, _context = (getattr(_module, name, None) for name in ("Command", "CONTEXT"))
    app.command(_name, cls=_class, context_settings=_context)(_module.command)


def main() -> None:
    collect_seldom()
    if threading.current_thread() is threading.main_thread():
        _stop_once()
    try:
        sys.exit(app(sys.argv[1:] or ["--help"], "roomspace", standalone_mode=False))
    except BadInput as error:
        _refuse(str(error))
    except typer.TyperException as error:
        _refuse(f"{error.format_message().rstrip('.')}; see --help")
    except (typer.Abort, KeyboardInterrupt):
        sys.exit(INTERRUPTED)
    except OSError as error:  # A full disk or a missing permission, wherever it strikes.
        place = f"{error.filename}: " if error.filename else ""
        _refuse(f"{place}{error.strerror or error}")


def _stop_once() -> None:
    """Stop at Ctrl-C or a batch system's SIGTERM, and let no second one cut the tidying short."""
    deaf_until = 0.0

    def stop(*_: object) -> None:
        nonlocal deaf_until
        if time.monotonic() >= deaf_until:
            deaf_until = time.monotonic() + _TIDYING_SECONDS
            for number in signal.SIGINT, signal.SIGTERM:  # Python drops our handler as it exits.
                atexit.register(signal.signal, number, signal.SIG_IGN)
            raise KeyboardInterrupt

    signal.signal(signal.SIGTERM, stop)
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:  # As it is in a shell's background job.
        signal.signal(signal.SIGINT, stop)


def _refuse(cause: str) -> NoReturn:
    say(f"roomspace: {cause}")
    sys.exit(BAD_INPUT)
