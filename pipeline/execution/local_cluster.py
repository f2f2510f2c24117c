"""A Dask cluster on this machine, which starts quietly and stops at once.

Dask's own workers would each import and warm up everything again. These are forked from a
process that has done so already, before the scheduler and its threads exist.
"""

import asyncio
import logging
import multiprocessing
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any

from roomspace.core.errors import BadInput
from roomspace.pipeline.execution.processes import can_fork, children

_SILENT = logging.CRITICAL + 1
_START_SECONDS = 120
_SETTINGS = {
    "distributed.admin.tick.limit": "1h",  # Compiled code holds the interpreter for long.
    # Nobody watches this cluster, and every wake-up takes a core from the rooms.
    "distributed.admin.tick.interval": "10s",
    "distributed.admin.tick.cycle": "1h",
    "distributed.admin.system-monitor.interval": "1h",
    "distributed.client.scheduler-info-interval": "1h",
    "distributed.scheduler.active-memory-manager.start": False,
    "distributed.scheduler.worker-ttl": None,  # A worker that dies closes its connection.
    "distributed.worker.profile.enabled": False,
    "distributed.scheduler.http.routes": [],
    "distributed.worker.http.routes": [],
}


@contextmanager
def local_client(workers: int) -> Iterator[Any]:
    # Where Dask was in use before, a fork would have its state without its threads.
    fork = can_fork() and "distributed" not in sys.modules
    from distributed import Client

    theirs, ours = multiprocessing.Pipe(duplex=False)
    # Another thread starts and closes the scheduler, so that Ctrl-C leaves neither half done.
    with _quiet_dask(), ThreadPoolExecutor(1) as starter:
        running = ExitStack()
        starter.submit(int).result()  # The thread is there before anything depends on it.
        try:
            with children(fork) as start:
                keeper = start(partial(_keep_workers, workers, theirs, fork))
                cluster = starter.submit(lambda: running.enter_context(_scheduler())).result()
                ours.send(cluster.scheduler_address)
                with Client(cluster, set_as_default=False) as client, _needing(keeper, client):
                    client.wait_for_workers(1, _START_SECONDS)
                    yield client
        finally:
            starter.submit(running.close)


@contextmanager
def _needing(keeper: BaseProcess, client: Any) -> Iterator[None]:
    """The workers end with their keeper, and Dask would wait for others for ever."""
    from distributed.client import ClosedClientError

    def close_after_keeper() -> None:
        wait([keeper.sentinel])
        client.close()

    threading.Thread(target=close_after_keeper, daemon=True).start()
    try:
        yield
    except (CancelledError, ClosedClientError, TimeoutError) as error:
        raise BadInput("the workers were killed, or could not start; is memory short?") from error


@contextmanager
def _quiet_dask() -> Iterator[None]:
    import dask
    from distributed.utils import silence_logging_cmgr

    with dask.config.set(_SETTINGS), silence_logging_cmgr(_SILENT):
        yield


def _scheduler() -> Any:
    from distributed import LocalCluster

    return LocalCluster(
        n_workers=0,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        silence_logs=_SILENT,
    )


def _keep_workers(count: int, news: Connection, fork: bool) -> None:
    """Replace each worker that dies. Dask gives up a shard that has killed several."""
    work = partial(_work, news.recv())
    with children(fork) as start:
        workers = [start(work) for _ in range(count)]
        while wait([worker.sentinel for worker in workers]):
            workers = [worker if worker.is_alive() else start(work) for worker in workers]


def _work(address: str) -> None:
    from distributed import Worker

    async def serve() -> None:
        places = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
        async with Worker(address, nthreads=1, memory_limit=None, **places) as worker:
            await worker.finished()

    with _quiet_dask():
        asyncio.run(serve())
