"""Progress and summaries, on standard error."""

import json
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import TYPE_CHECKING

from roomspace.core.errors import printable
from roomspace.core.progress import Watcher, watched_by

if TYPE_CHECKING:
    from roomspace.pipeline.summary import Summary

_LOG_SECONDS = 30


def say(line: str) -> None:
    print(printable(line), file=sys.stderr)


def show(text: str) -> None:
    """A command's result, which must come out before the notes that follow it."""
    print(text, flush=True)


def summarise(summary: "Summary", as_json: bool) -> None:
    for line in summary.lines():
        say(line)
    if as_json:
        print(json.dumps(asdict(summary)))


@contextmanager
def progress_bar(unit: str) -> Iterator[Watcher]:
    """Shows what the work inside reports to `core.progress`."""
    with _display(unit) as watcher, watched_by(watcher):
        yield watcher


@contextmanager
def _display(unit: str) -> Iterator[Watcher]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    console = Console(stderr=True)
    if not console.is_terminal:
        yield _progress_log(unit)
        return
    columns = BarColumn(), MofNCompleteColumn(), unit, TimeRemainingColumn(), "left"
    with Progress(
        *columns,
        console=console,
        transient=True,
        refresh_per_second=2,
        speed_estimate_period=120,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task(unit, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def _progress_log(unit: str) -> Watcher:
    """For a log file: a line now and then."""
    started = said = 0.0
    first: int | None = None

    def update(done: int, total: int) -> None:
        nonlocal first, started, said
        now = time.monotonic()
        if first is None:
            first, started, said = done, now, now
        if now - said >= _LOG_SECONDS and first < done < total:
            left = (now - started) * (total - done) / (done - first)
            say(f"{done:,}/{total:,} {unit}, {left // 60:.0f} min {int(left % 60)} s left")
            said = now

    return update
