"""A Dask cluster on this machine, which starts quietly and stops at once."""

import logging
import multiprocessing.resource_tracker
import os
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from types import ModuleType
from typing import Any

import psutil

_SILENT = logging.CRITICAL + 1
_SETTINGS = {
    "distributed.admin.tick.limit": "1h",  # Compiled code holds the interpreter for long.
    # Dask's 64 kB would have glibc hand each picture's buffers back, and fault them in again.
    "distributed.nanny.pre-spawn-environ.MALLOC_TRIM_THRESHOLD_": 256 << 20,
    "distributed.nanny.pre-spawn-environ.MALLOC_MMAP_THRESHOLD_": 32 << 20,
    "distributed.worker.profile.enabled": False,
    "distributed.scheduler.http.routes": [],
    "distributed.worker.http.routes": [],
}


@contextmanager
def local_cluster(workers: int) -> Iterator[Any]:
    """Another thread starts and closes it, so that Ctrl-C never leaves either half done."""
    import dask
    from distributed.utils import silence_logging_cmgr

    with (
        dask.config.set(_SETTINGS),
        silence_logging_cmgr(_SILENT),  # The cluster's own silence ends before its connections do.
        _sparing_the_caller(),
        ThreadPoolExecutor(1) as keeper,
    ):
        started = keeper.submit(_start, workers)
        try:
            yield started.result()
        finally:
            keeper.submit(_close, started)


def _start(workers: int) -> Any:
    from distributed import LocalCluster

    if sys.platform != "win32":
        # Threads and processes inherit the mask, so workers leave the stopping to us.
        multiprocessing.resource_tracker.ensure_running()  # Starting it would undo the mask.
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM})
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        worker_dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        memory_limit=None,
        silence_logs=_SILENT,
        env={"NUMBA_NUM_THREADS": "1"},
    )


def _close(started: Future[Any]) -> None:
    """Kill the workers, since Dask would wait for their tasks. No shard is harmed by that."""
    from distributed.core import Status

    cluster = started.result()
    for nanny in list(cluster.workers.values()):
        nanny.status = Status.closing_gracefully  # Or it would start another.
        with suppress(psutil.Error):
            if pid := nanny.pid:
                process = psutil.Process(pid)
                for member in (*process.children(recursive=True), process):
                    member.kill()
    cluster.close()


@contextmanager
def _sparing_the_caller() -> Iterator[None]:
    """Workers would run a script that has no `__main__` guard again, and Dask would leave the
    caller with `OMP_NUM_THREADS=1` and the like."""
    import dask

    names = dask.config.get("distributed.nanny.pre-spawn-environ")
    environment = {name: os.environ.get(name) for name in (*names, "PYTHONHASHSEED")}
    main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main
        for name, value in environment.items():
            os.environ.pop(name, None)
            if value is not None:
                os.environ[name] = value
