"""Load the compiled code before any worker starts, and compile what is missing on every core."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from numba.core import event

from roomspace.pipeline.execution.processes import can_fork, side_by_side

Job = Callable[[], object]


def warm_up(jobs: Sequence[Job], processes: int) -> None:
    """A job is a little real work, which calls compiled functions. It may be run several times."""
    if can_fork() and processes > 1:
        jobs = [job for job in jobs if not _finishes(job, may_compile=lambda name: False)]
        if len(jobs) > 1:
            with TemporaryDirectory(prefix="roomspace-") as claims:
                first = partial(_is_first_to_claim, Path(claims))
                # All at once: they are few, and of lengths that nobody knows.
                list(side_by_side([partial(_finishes, job, first) for job in jobs], len(jobs)))
    for job in jobs:
        job()


class _NotCompiled(BaseException):
    """It must pass through the job's own handlers, and numba's."""


class _Gate(event.Listener):  # type: ignore[misc]
    """Stops a job where it would compile one of the functions that are cached on disk."""

    def __init__(self, may_compile: Callable[[str], bool]) -> None:
        self._may_compile, self._depth = may_compile, 0

    def on_start(self, compiling: Any) -> None:
        self._depth += 1
        function = compiling.data["dispatcher"]
        name = f"{function.__module__}.{function.__qualname__}"
        if self._depth == 1 and function.stats.cache_path and not self._may_compile(name):
            raise _NotCompiled

    def on_end(self, compiling: Any) -> None:
        self._depth -= 1


def _finishes(job: Job, may_compile: Callable[[str], bool]) -> bool:
    with suppress(_NotCompiled), event.install_listener("numba:compile", _Gate(may_compile)):
        job()
        return True
    return False


def _is_first_to_claim(folder: Path, name: str) -> bool:
    """So that no two processes compile the same function."""
    with suppress(FileExistsError):
        (folder / name).symlink_to(str(os.getpid()))
    return (folder / name).readlink().name == str(os.getpid())
