"""One writer to a dataset at a time.

Object stores and many shared disks have no locks, so the writer keeps a small file fresh.
"""

import json
import socket
import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psutil

from roomspace.core.errors import BadInput
from roomspace.output.folder import Folder

WORK = ".build"
"""The folder for what is needed only until the dataset is finished."""

_LEASE = f"{WORK}/lease.json"
_RENEW_SECONDS = 10
_EXPIRY_SECONDS = 60
_SETTLE_SECONDS = 0.3
_RETRY_SECONDS = 0.2, 1, 3, 6


@contextmanager
def leased(folder: Folder) -> Iterator[bytes]:
    """Yields a token by which a worker can tell that it sees this very folder."""
    me = psutil.Process()
    owner = {"host": socket.gethostname(), "pid": me.pid, "started": me.create_time()}
    token = json.dumps(owner | {"id": uuid.uuid4().hex}).encode()
    _acquire(folder, token)
    done = threading.Event()
    renewer = threading.Thread(target=_renew, args=(folder, token, done), daemon=True)
    renewer.start()
    try:
        yield token
    finally:
        done.set()
        renewer.join()
        with suppress(BadInput):
            if holds(folder, token):
                folder.remove(_LEASE)


def holds(folder: Folder, token: bytes) -> bool:
    return _current(folder) == token


def refuse_if_lost(folder: Folder, token: bytes) -> None:
    if (found := _current(folder)) is None:
        raise BadInput(f"{folder.describe(_LEASE)}: it was deleted during the build")
    if found != token:
        raise BadInput(f"{folder.name}: another build has taken over this folder")


def _current(folder: Folder) -> bytes | None:
    """None where there is no lease. A read that fails says nothing about who holds it."""
    for pause in _RETRY_SECONDS:
        with suppress(BadInput):
            return _read(folder)
        time.sleep(pause)
    return _read(folder)


def _read(folder: Folder) -> bytes | None:
    try:
        return folder.read(_LEASE, limit=1 << 20)
    except BadInput as error:
        if isinstance(error.__cause__, FileNotFoundError):
            return None
        raise


def _acquire(folder: Folder, token: bytes) -> None:
    if folder.create(_LEASE, token):
        return
    if _abandoned(folder):
        folder.write(_LEASE, token)
        time.sleep(_SETTLE_SECONDS)  # Of two builds that take it over at once, the later wins.
        if holds(folder, token):
            return
    raise BadInput(
        f"{folder.name}: another build is writing here; "
        f"if it has died, try again in {_EXPIRY_SECONDS} seconds"
    )


def _abandoned(folder: Folder) -> bool:
    if (found := _current(folder)) is None:
        return True
    try:
        owner = json.loads(found)
        if owner["host"] == socket.gethostname():
            process = psutil.Process(owner["pid"])
            reused = abs(process.create_time() - owner["started"]) > _EXPIRY_SECONDS
            return bool(reused or process.status() == psutil.STATUS_ZOMBIE)
    except psutil.NoSuchProcess:
        return True
    except (ValueError, KeyError, TypeError, psutil.Error):
        pass  # Its age decides.
    return not folder.exists(_LEASE) or time.time() - folder.modified(_LEASE) > _EXPIRY_SECONDS


def _renew(folder: Folder, token: bytes, done: threading.Event) -> None:
    while not done.wait(_RENEW_SECONDS):
        with suppress(BadInput):
            if holds(folder, token):
                folder.write(_LEASE, token)
