"""Child processes that use one core each, leave Ctrl-C to their parent, and never outlive it."""

import atexit
import gc
import multiprocessing
import multiprocessing.resource_tracker
import os
import signal
import sys
import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from types import ModuleType
from typing import Any, TypeVar

import psutil

from roomspace.core.garbage import collect_seldom

T = TypeVar("T")

_BATCH_JOBS, _JOBS_A_PROCESS = 256, 16


def can_have_children() -> bool:
    """Python allows none to a worker of a `multiprocessing.Pool` or of a `DataLoader`."""
    return not multiprocessing.current_process().daemon


def can_fork() -> bool:
    """A forked child starts at once, with all that is imported, compiled and cached."""
    return sys.platform == "linux" and can_have_children()


def cores() -> int:
    from dask.system import CPU_COUNT  # It heeds a container's quota.

    return int(CPU_COUNT)


@contextmanager
def children(fork: bool) -> Iterator[Callable[[Callable[[], object]], BaseProcess]]:
    """Yields a function that starts a job. At the end each is killed, with all that it started."""
    context: Any = multiprocessing.get_context("fork" if fork else "spawn")
    started: list[BaseProcess] = []

    def start(job: Callable[[], object]) -> BaseProcess:
        started.append(context.Process(target=_as_child, args=(job,)))
        with _inheritance(fork):
            started[-1].start()
        return started[-1]

    def stop() -> None:
        for child in started:
            if child.pid and child.is_alive():
                _kill_family(child.pid)
                child.join()

    atexit.register(stop)  # A generator may be left suspended, and Python would wait for ever.
    try:
        yield start
    finally:
        stop()
        atexit.unregister(stop)


def side_by_side(jobs: Sequence[Callable[[], T]], processes: int) -> Iterator[T]:
    """Each job's result, in order. Forked children share the jobs, where there can be any.

    A job that fails in a child is run again here, so its error is raised with its traceback.
    """
    if min(len(jobs), processes) < 2 or not can_fork():
        yield from (job() for job in jobs)
        return
    waiting, results = iter(range(len(jobs))), dict[int, T]()
    busy: dict[Any, int] = {}

    def hand_out(pipe: Connection) -> None:
        if (number := next(waiting, None)) is not None:
            pipe.send(number)
            busy[pipe] = number

    with children(fork=True) as start:
        for _ in range(min(len(jobs), processes)):
            ours, theirs = multiprocessing.Pipe()
            with theirs:
                start(partial(_serve, jobs, theirs))
            hand_out(ours)
        for due, job in enumerate(jobs):
            while due in busy.values():
                for pipe in wait(busy):
                    assert isinstance(pipe, Connection)
                    number = busy.pop(pipe)
                    with suppress(EOFError, OSError):
                        results[number] = pipe.recv()
                        hand_out(pipe)
            yield results.pop(due) if due in results else job()


def in_batches(jobs: Iterator[Callable[[], T]], processes: int) -> Iterator[T]:
    """The same for many short jobs, of which the caller may want only the first few."""
    yield from (job() for job in islice(jobs, _BATCH_JOBS // 8))
    while batch := list(islice(jobs, _BATCH_JOBS)):
        yield from side_by_side(batch, min(processes, len(batch) // _JOBS_A_PROCESS))


def _serve(jobs: Sequence[Callable[[], object]], pipe: Connection) -> None:
    with suppress(Exception):
        while True:
            pipe.send(jobs[pipe.recv()]())


def _as_child(job: Callable[[], object]) -> None:
    from threadpoolctl import threadpool_limits

    gc.freeze()  # Or collecting would walk, and so copy, all that it shares with its parent.
    collect_seldom()
    sys.stderr = sys.__stderr__  # The progress bar's stand-in has a lock, which may be held.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    threadpool_limits(1)
    job()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        _kill_family(os.getpid())


def _kill_family(pid: int) -> None:
    with suppress(psutil.Error):
        head = psutil.Process(pid)
        if pid != os.getpid():
            head.suspend()  # Or it might replace a child of its own.
        for member in (*head.children(recursive=True), head):
            with suppress(psutil.Error):
                member.kill()


@contextmanager
def _inheritance(fork: bool) -> Iterator[None]:
    """A child that starts now is deaf to Ctrl-C and SIGTERM, and runs no script's top level."""
    if sys.platform != "win32":
        if not fork:
            multiprocessing.resource_tracker.ensure_running()  # Starting it would undo the mask.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM})
    main = sys.modules["__main__"]
    try:
        sys.modules["__main__"] = main if fork else ModuleType("__main__")
        # Python warns of any thread at a fork. Ours renew the lease and draw the progress bar.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            yield
    finally:
        sys.modules["__main__"] = main
        if sys.platform != "win32":
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
