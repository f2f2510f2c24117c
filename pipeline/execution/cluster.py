"""Run tasks on Dask: a local cluster, or any scheduler."""

import logging
import platform
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from importlib.metadata import version
from itertools import islice
from typing import Any, Protocol, TypeVar

from roomspace.core.errors import BadInput
from roomspace.pipeline.execution.local_cluster import local_client
from roomspace.pipeline.execution.processes import can_have_children

T = TypeVar("T")

_SPARE_TASKS = 8
_CONNECT_SECONDS = 10
# A difference in any of these would change the rows, or break the messages between processes.
_MATCHED = ("roomspace", "numpy", "shapely", "pillow", "distributed")

_log = logging.getLogger(__name__)


class Runner(Protocol):
    def __call__(self, tasks: Iterable[tuple[str, Callable[[], T]]]) -> Iterator[tuple[str, T]]:
        """Each named task's result, as it finishes."""


def run_here(tasks: Iterable[tuple[str, Callable[[], T]]]) -> Iterator[tuple[str, T]]:
    return ((name, task()) for name, task in tasks)


@contextmanager
def local_runner(tasks: int, workers: int) -> Iterator[Runner]:
    """Worker processes on loopback. One task is quicker without them."""
    if tasks <= 1 or not can_have_children():
        yield run_here
        return
    with local_client(min(tasks, workers)) as client:
        yield lambda tasks: _run(client, tasks)


@contextmanager
def remote_runner(address: str, check: Callable[[], None]) -> Iterator[Runner]:
    """`check` raises on a worker that is unfit. Those that join later are checked by each task."""
    probe = _version_probe()
    ours = probe()

    def guarded(task: Callable[[], T]) -> Callable[[], T]:
        def run() -> T:
            _refuse_mismatch("a worker", probe(), ours)
            check()
            return task()

        return run

    with _connected(address) as client:
        _refuse_mismatch("the scheduler", client.run_on_scheduler(probe), ours)
        while not (found := _on_each_worker(client, probe)):
            _log.warning("Waiting for a worker to join %s", address)
            client.wait_for_workers(1)
        for name, theirs in found.items():
            _refuse_mismatch(f"worker {name}", theirs, ours)
        _on_each_worker(client, check)
        if any(threads > 1 for threads in client.nthreads().values()):
            _log.warning(
                "A worker uses one core, however many threads it has; "
                "start workers with --nthreads 1 --nworkers N"
            )
        yield lambda tasks: _run(client, ((name, guarded(task)) for name, task in tasks))


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    from distributed import Client
    from distributed.client import ClosedClientError
    from distributed.versions import VersionMismatchWarning

    # Dask would log a lost connection as tracebacks, and other versions as a table.
    # Its event loop logs under other names, and `distributed.client` has a level of its own.
    names = "distributed", "distributed.client", "tornado", "tornado.application", "asyncio"
    levels = {log: log.level for log in map(logging.getLogger, names)}
    for log in levels:
        log.setLevel(logging.CRITICAL + 1)
    try:
        try:
            with warnings.catch_warnings(action="ignore", category=VersionMismatchWarning):
                client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise BadInput(f"--scheduler {address}: no Dask scheduler answers there") from error
        with client:
            try:
                yield client
            except (CancelledError, ClosedClientError, OSError) as error:
                cause = "the connection was lost; the same command goes on from the finished shards"
                raise BadInput(f"--scheduler {address}: {cause}") from error
    finally:
        for log, level in levels.items():
            log.setLevel(level)


def _on_each_worker(client: Any, function: Callable[[], T]) -> dict[str, T]:
    """A worker that has just died is passed over."""
    results = client.run(function, on_error="return")
    for name, result in results.items():
        if isinstance(result, BadInput):
            raise result
        if isinstance(result, Exception) and not isinstance(result, OSError):
            raise BadInput(f"worker {name} cannot run roomspace: {result!r}") from result
    return {name: result for name, result in results.items() if not isinstance(result, OSError)}


def _run(client: Any, tasks: Iterable[tuple[str, Callable[[], T]]]) -> Iterator[tuple[str, T]]:
    from distributed import KilledWorker, as_completed

    waiting = iter(enumerate(tasks))
    names: dict[str, str] = {}
    running = as_completed(loop=client.loop)

    def top_up() -> None:
        """Enough to keep every worker busy, and few enough that memory stays flat."""
        wanted = 2 * sum(client.nthreads().values()) + _SPARE_TASKS
        for number, (name, task) in islice(waiting, max(0, wanted - len(names))):
            future = client.submit(task, pure=False, priority=-number)
            names[future.key] = name
            running.add(future)

    top_up()
    for future in running:
        name = names.pop(future.key)
        try:
            result = future.result()
        except KilledWorker as error:
            cause = "each worker that tried it died; is memory short?"
            raise BadInput(f"shard {name}: {cause}") from error
        future.release()
        top_up()
        yield name, result


def _version_probe() -> Callable[[], dict[str, str]]:
    """A nested function travels by value, so it runs even where roomspace is not installed."""
    packages = _MATCHED

    def versions() -> dict[str, str]:
        found = {"Python": ".".join(platform.python_version_tuple()[:2])}
        for package in packages:
            with suppress(ImportError):
                found[package] = version(package)
        return found

    return versions


def _refuse_mismatch(who: str, theirs: Mapping[str, str], ours: Mapping[str, str]) -> None:
    for package, wanted in ours.items():
        if theirs.get(package) != wanted:
            has = f"{package} {theirs[package]}" if package in theirs else f"no {package}"
            raise BadInput(f"{who} has {has}, but this command has {wanted}; install the same")
