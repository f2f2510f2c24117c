"""A dataset's folder, on disk or behind any fsspec URL."""

import hashlib
import os
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

import fsspec
from fsspec.implementations.local import LocalFileSystem

from roomspace.core.errors import BadInput, require
from roomspace.core.reading import PathLike

PARTIAL = ".partial"
_CHUNK_BYTES = 1 << 20
_RACE_SECONDS = 0.5


class Folder:
    """Paths are relative, with `/`. Whatever the storage refuses is raised as `BadInput`."""

    def __init__(self, location: PathLike) -> None:
        self.name = os.fspath(location).removeprefix("file://")
        if not self.name.strip() or "\0" in self.name:
            raise BadInput("a dataset's folder needs a name")
        self.is_local = "://" not in self.name
        if self.is_local:
            self.location = os.path.realpath(Path(self.name).expanduser())
            self._files, self._root = LocalFileSystem(), self.location
            return
        if self.name.startswith("s3://"):
            require("s3fs", "s3")
        self.location = self.name.rstrip("/")
        with self._translating():
            # Workers write while the driver reads, so no listing may be remembered.
            self._files, self._root = fsspec.url_to_fs(self.location, use_listings_cache=False)

    def __reduce__(self) -> tuple[Any, ...]:
        # A worker has its own working directory and its own credentials.
        return Folder, (self.location,)

    def describe(self, path: str) -> str:
        return f"{self.name.rstrip('/')}/{path}" if path else self.name

    def exists(self, path: str = "") -> bool:
        with self._translating(path):
            return bool(self._files.exists(self._full(path)))

    def names(self) -> list[str]:
        """What stands directly in the folder."""
        with self._translating():
            if not self._files.exists(self._root):
                return []
            if not self._files.isdir(self._root):
                raise BadInput(f"{self.name}: a file, where a folder is needed")
            entries = self._files.ls(self._root, detail=False)
            return sorted(filter(None, (e[len(self._root) :].strip("/") for e in entries)))

    def files_under(self, path: str) -> list[str]:
        with self._translating(path):
            return sorted(f[len(self._root) + 1 :] for f in self._files.find(self._full(path)))

    def modified(self, path: str) -> float:
        with self._translating(path):
            return float(self._files.modified(self._full(path)).timestamp())

    @contextmanager
    def open(self, path: str) -> Iterator[IO[bytes]]:
        with self._translating(path):
            full = self._full(path)
            if self.is_local and Path(full).exists() and not Path(full).is_file():
                raise BadInput(f"{self.describe(path)}: not an ordinary file")
            stream = self._files.open(full, "rb")
        with stream:
            yield stream

    def read(self, path: str, limit: int) -> bytes:
        with self.open(path) as stream, self._translating(path):
            data = stream.read(limit + 1)
        if len(data) > limit:
            raise BadInput(f"{self.describe(path)}: larger than the limit of {limit >> 20} MB")
        return data

    def checksum(self, path: str) -> str | None:
        """The file's SHA-256, or None where it is missing."""
        if not self.exists(path):
            return None
        digest = hashlib.sha256()
        with self.open(path) as stream, self._translating(path):
            while chunk := stream.read(_CHUNK_BYTES):
                digest.update(chunk)
        return digest.hexdigest()

    @contextmanager
    def fetched(self, path: str) -> Iterator["Folder"]:
        """A folder on this machine with that file, if there is one, for reading it twice."""
        if self.is_local or not self.exists(path):
            yield self
            return
        with TemporaryDirectory(prefix="roomspace-") as scratch:
            with self._translating(path):
                (copy := Path(scratch, path)).parent.mkdir(parents=True, exist_ok=True)
                self._files.get_file(self._full(path), str(copy))
            here = Folder(scratch)
            here.name = self.name  # For messages.
            yield here

    def refuse_if_changed(self, path: str, checksum: str) -> None:
        if (found := self.checksum(path)) != checksum:
            cause = "does not match its checksum" if found else "is missing"
            advice = "to make it again, run the command that built it"
            raise BadInput(f"{self.describe(path)}: {cause}; {advice}")

    def write(self, path: str, data: bytes) -> None:
        """Whole or not at all: an object store promises that, and on disk a rename does."""
        with self._translating(path):
            if not self.is_local:
                self._files.pipe_file(self._full(path), data)
                return
            final = Path(self._full(path))
            partial = final.with_name(f".{final.name}.{uuid.uuid4().hex}{PARTIAL}")
            final.parent.mkdir(parents=True, exist_ok=True)
            try:
                with partial.open("wb") as stream:
                    stream.write(data)
                    stream.flush()
                    os.fsync(stream.fileno())
                partial.replace(final)
            finally:
                partial.unlink(missing_ok=True)

    def create(self, path: str, data: bytes) -> bool:
        """Write a small file unless it exists, and say whether it was written."""
        with self._translating(path):
            full = self._full(path)
            return _create_on_disk(Path(full), data) if self.is_local else self._put_new(full, data)

    def remove(self, path: str) -> None:
        """Delete a file, and the folders under this one that it leaves empty."""
        with self._translating(path), suppress(FileNotFoundError):
            self._files.rm_file(self._full(path))
        if self.is_local:
            for parent in Path(path).parents[:-1]:
                with suppress(OSError):
                    Path(self._root, parent).rmdir()

    def _put_new(self, full: str, data: bytes) -> bool:
        if self._files.exists(full):  # Some stores ignore the request not to overwrite.
            return False
        try:
            self._files.pipe_file(full, data, mode="create")
        except OSError:
            # Stores refuse the loser of a race in many ways, some before the winner has finished.
            # The winner may even be this request, if the client sent it twice.
            time.sleep(_RACE_SECONDS)
            if not self._files.exists(full):
                raise
            return bool(self._files.cat_file(full) == data)
        return True

    def _full(self, path: str) -> str:
        full = f"{self._root}/{path}" if path else self._root
        if self.is_local and not self._holds(Path(os.path.realpath(full))):
            raise BadInput(f"{self.describe(path)}: a link that leads outside the dataset")
        return full

    def _holds(self, real: Path) -> bool:
        root = Path(self._root)
        # The Hugging Face cache keeps REPO/snapshots/REVISION as links into REPO/blobs.
        cached = root.parent.name == "snapshots" and real.parent == root.parent.parent / "blobs"
        return cached or real.is_relative_to(root)

    @contextmanager
    def _translating(self, path: str = "") -> Iterator[None]:
        # Each remote back end has exception classes of its own.
        expected = OSError if self.is_local else Exception
        try:
            yield
        except BadInput:
            raise
        except expected as error:
            cause = "not found" if isinstance(error, FileNotFoundError) else None
            cause = cause or str(getattr(error, "strerror", None) or error)
            raise BadInput(f"{self.describe(path)}: {cause[:1].lower()}{cause[1:]}") from error


def _create_on_disk(path: Path, data: bytes) -> bool:
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        stream = path.open("xb")
    except FileExistsError:
        return False
    try:
        with stream:
            stream.write(data)
    except OSError:
        path.unlink(missing_ok=True)  # Only now is it known to be ours.
        raise
    return True
