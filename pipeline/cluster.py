"""Run tasks on Dask: a local cluster, or any scheduler. No other module knows of Dask."""

import logging
import multiprocessing.resource_tracker
import platform
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from importlib.metadata import version
from itertools import islice
from types import ModuleType
from typing import Any, Protocol, TypeVar

import psutil

from roomspace.core.errors import BadInput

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
def local_runner(tasks: int, workers: int | None) -> Iterator[Runner]:
    """A worker process for each core, on loopback. One task is quicker without them."""
    if tasks <= 1:
        yield run_here
        return
    import dask
    from dask.system import CPU_COUNT
    from distributed import Client, LocalCluster

    settings = {
        "distributed.admin.tick.limit": "1h",  # Compiled code holds the interpreter for long.
        "distributed.worker.profile.enabled": False,
        "distributed.scheduler.http.routes": [],
        "distributed.worker.http.routes": [],
    }
    with ExitStack() as stack:
        stack.enter_context(dask.config.set(settings))
        stack.enter_context(_without_main_script())
        with _deferring_interrupts():
            cluster = LocalCluster(
                n_workers=min(tasks, workers or CPU_COUNT),
                threads_per_worker=1,
                host="127.0.0.1",
                dashboard_address="127.0.0.1:0",
                worker_dashboard_address="127.0.0.1:0",
                scheduler_kwargs={"dashboard": False},
                memory_limit=None,
                silence_logs=logging.CRITICAL + 1,
                env={"NUMBA_NUM_THREADS": "1"},
            )
            stack.callback(_stop, cluster)
            client = stack.enter_context(Client(cluster, set_as_default=False))
        yield lambda tasks: _run(client, tasks)


@contextmanager
def remote_runner(address: str, check: Callable[[], None]) -> Iterator[Runner]:
    """`check` raises on a worker that is unfit. Those that join later are checked by each task."""
    from distributed import Client

    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise BadInput(f"--scheduler {address}: no Dask scheduler answers there") from error
    with client:
        if not client.nthreads():
            _log.warning("waiting for a worker to join %s", address)
            client.wait_for_workers(1)
        ours, probe = _version_probe()(), _version_probe()
        found = {"the scheduler": client.run_on_scheduler(probe)}
        found |= {f"worker {name}": theirs for name, theirs in client.run(probe).items()}
        for who, theirs in found.items():
            _refuse_mismatch(who, theirs, ours)
        client.run(check)

        def guarded(task: Callable[[], T]) -> Callable[[], T]:
            def run() -> T:
                _refuse_mismatch("a worker", probe(), ours)
                check()
                return task()

            return run

        yield lambda tasks: _run(client, ((name, guarded(task)) for name, task in tasks))


def _run(client: Any, tasks: Iterable[tuple[str, Callable[[], T]]]) -> Iterator[tuple[str, T]]:
    from concurrent.futures import CancelledError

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
        except CancelledError as error:
            raise BadInput(f"shard {name}: the connection to the scheduler was lost") from error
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


def _stop(cluster: Any) -> None:
    """Kill the workers, since Dask would wait for their tasks. No shard is harmed by that."""
    from distributed.core import Status

    for nanny in cluster.workers.values():
        nanny.status = Status.closing_gracefully  # Or it would start another.
        with suppress(psutil.Error, TypeError):
            if nanny.pid:
                process = psutil.Process(nanny.pid)
                for member in (*process.children(recursive=True), process):
                    member.kill()
    cluster.close()


@contextmanager
def _without_main_script() -> Iterator[None]:
    """A new worker would run the caller's script again, unless it had a `__main__` guard."""
    main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main


@contextmanager
def _deferring_interrupts() -> Iterator[None]:
    """Processes started meanwhile never hear Ctrl-C, and so leave the stopping to us."""
    if sys.platform == "win32":
        yield
        return
    multiprocessing.resource_tracker.ensure_running()  # Starting it would undo the mask.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
