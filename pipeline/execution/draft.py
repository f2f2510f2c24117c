"""A dataset while it is written: what may be kept, what is refused, and when it is finished."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from importlib.metadata import version
from itertools import chain
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from roomspace.core.errors import BadInput, quoted
from roomspace.core.ranges import as_typed, flag_of
from roomspace.core.records import Row
from roomspace.output.card import UNFINISHED_CARD, card
from roomspace.output.dataset import Dataset
from roomspace.output.folder import PARTIAL, Folder
from roomspace.output.manifest import (
    CARD,
    DATA,
    MANIFEST,
    SHARD_PATH,
    SPLIT_OPTIONS,
    Baseline,
    Manifest,
    Origin,
    PluginRecord,
    Receipt,
    Split,
    split_of,
)
from roomspace.pipeline.execution.lease import WORK, leased, refuse_if_lost
from roomspace.pipeline.execution.processes import side_by_side
from roomspace.tasks.task import Task

LIBRARIES = ("numba", "numpy", "pillow", "shapely")
"""Another version of one may give other rows."""

_log = logging.getLogger(__name__)
_RECEIPTS = f"{WORK}/receipts"
_LITTER = {".DS_Store", "Thumbs.db", "desktop.ini", "lost+found", WORK}
_WAY_OUT = "choose another --out, or replace it with --overwrite"


def leave_receipt(folder: Folder, shard: str, receipt: Receipt) -> None:
    folder.write(f"{_RECEIPTS}/{shard}.json", receipt.model_dump_json().encode())


@contextmanager
def drafting(
    folder: Folder,
    origin: Origin,
    config: Row,
    tasks: Sequence[Task[Any]],
    *,
    split_options: Sequence[str] = SPLIT_OPTIONS,
    plugins: Sequence[PluginRecord] = (),
    overwrite: bool = False,
) -> Iterator["Draft"]:
    """Take the folder for one split. Nothing in it changes before `Draft.begin`."""
    _refuse_other_files(folder)
    wanted = Manifest(
        roomspace_version=version("roomspace"),
        origin=origin,
        complete=False,
        config=config,
        plugins=list(plugins),
        tables={task.name: task.record for task in tasks},
        libraries={name: version(name) for name in LIBRARIES},
        splits={},
    )
    existed = folder.exists()
    try:
        with leased(folder) as token:
            yield Draft(folder, token, wanted, tasks, split_options, overwrite)
    finally:
        if folder.is_local and not existed:
            with suppress(OSError):
                Path(folder.location).rmdir()


class Draft:
    def __init__(
        self,
        folder: Folder,
        token: bytes,
        wanted: Manifest,
        tasks: Sequence[Task[Any]],
        split_options: Sequence[str],
        overwrite: bool,
    ) -> None:
        self.folder, self.token = folder, token
        self.split: str = wanted.config["split"]
        self._manifest, self._overwrite = wanted, overwrite
        self._tasks, self._split_options = {task.name: task for task in tasks}, split_options
        self.stored: Manifest | None = None
        """What the folder held, if that is being added to."""
        if folder.exists(MANIFEST) and not overwrite:
            self.stored = Manifest.read(folder)
            if difference := _difference(self.stored, wanted, split_options):
                if _came_to_nothing(self.stored, folder):
                    self.stored = None
                    return
                raise self.refusal(difference)
            libraries = _with_both_versions(self.stored.libraries, wanted.libraries)
            kept = {"splits": self.stored.splits, "libraries": libraries}
            self._manifest = wanted.model_copy(update=kept)

    def refusal(self, difference: str) -> BadInput:
        return BadInput(f"{self.folder.name} holds a different dataset: {difference}; {_WAY_OUT}")

    def refuse_smaller(self, size: int) -> None:
        before = self._manifest.splits.get(self.split)
        if before and size < before.size:
            raise self.refusal(f"its --size is {before.size}, not {size}, and it can only grow")

    def other_splits(self) -> dict[str, Receipt]:
        shards = self.stored.shards if self.stored else {}
        return {name: receipt for name, receipt in shards.items() if split_of(name) != self.split}

    def earlier_shards(self) -> dict[str, Receipt]:
        """This split's shards that some run finished. Their files may have suffered since."""
        if self.stored is None:
            return {}
        shards = dict(self.stored.shards)
        for path in self.folder.files_under(_RECEIPTS):
            with suppress(ValidationError):
                shards[Path(path).stem] = Receipt.model_validate_json(
                    self.folder.read(path, limit=1 << 20)
                )
        return {name: receipt for name, receipt in shards.items() if split_of(name) == self.split}

    def is_sound(self, receipt: Receipt) -> bool:
        return all(self.folder.checksum(path) == digest for path, digest in receipt.files.items())

    def is_finished(self, shards: dict[str, Receipt]) -> bool:
        """Whether the folder already holds just these shards of this split, and says so."""
        stored = self.stored
        sealed = stored and (stored.complete or self._other_unfinished())
        same = stored and stored.shards == self.other_splits() | shards
        return bool(sealed and same) and self.folder.exists(CARD)

    def begin(
        self,
        size: int,
        kept: dict[str, Receipt],
        skips: Mapping[str, int],
        unreadable_houses: Sequence[str] = (),
    ) -> None:
        """Mark the dataset as unfinished, before any shard is touched."""
        if other := self._other_unfinished():
            raise BadInput(
                f"{self.folder.name}: its split {quoted(other)} is unfinished; "
                "first run the command that began it again"
            )
        config = self._manifest.config | {"size": size}
        split = Split(
            size=size,
            options={key: config[key] for key in self._split_options if key in config},
            skips=dict(skips),
            unreadable_houses=list(unreadable_houses),
        )
        splits = self._manifest.splits | {self.split: split}
        manifest = self._manifest.model_copy(update={"config": config, "splits": splits})
        self._manifest = manifest.holding(self.other_splits() | kept)
        if self.stored is None:
            self._clear(_RECEIPTS)
        self._manifest.write(self.folder)
        self.folder.write(CARD, UNFINISHED_CARD.encode())
        if self._overwrite:
            for path in filter(SHARD_PATH.fullmatch, self.folder.files_under(DATA)):
                self.folder.remove(path)

    def finish(self, made: dict[str, Receipt], processes: int = 1) -> Manifest:
        refuse_if_lost(self.folder, self.token)
        manifest = self._manifest.holding(self._manifest.shards | made)
        dataset = Dataset(self.folder, manifest, checked=self._hashed(manifest))
        jobs = [partial(self._baselines, dataset, table) for table in dataset.question_tables]
        # A forked process cannot use its parent's connection to a store.
        shared = self.folder.is_local and len(manifest.shards) > 1
        found = list(chain.from_iterable(side_by_side(jobs, processes if shared else 1)))
        manifest = manifest.model_copy(update={"baselines": found, "complete": True})
        self._seal(manifest)
        self._clear(_RECEIPTS)
        paths = (
            *self.folder.names(),
            *self.folder.files_under(DATA),
            *self.folder.files_under(WORK),
        )
        for path in filter(_is_partial, paths):
            self.folder.remove(path)
        return manifest

    def abandon(self) -> None:
        """Take back a split that came to nothing."""
        self._clear(_RECEIPTS)
        for path in self.folder.files_under(DATA):
            if (shard := SHARD_PATH.fullmatch(path)) and shard["split"] == self.split:
                self.folder.remove(path)
        if self.stored and self.stored.complete:
            self._seal(self.stored)
        elif not self.other_splits():
            self.folder.remove(CARD)
            self.folder.remove(MANIFEST)

    def _hashed(self, manifest: Manifest) -> set[str]:
        """This split's files, whose checksums were taken in this run."""
        ours = (one for name, one in manifest.shards.items() if split_of(name) == self.split)
        return {path for receipt in ours for path in receipt.files}

    def _baselines(self, dataset: Dataset, table: str) -> list[Baseline]:
        return list(self._tasks[table].baselines(dataset, table))

    def _other_unfinished(self) -> object:
        if self.stored is None or self.stored.complete:
            return None
        return None if (latest := self.stored.config.get("split")) == self.split else latest

    def _seal(self, manifest: Manifest) -> None:
        about = {name: (t.summary, t.card(manifest.config)) for name, t in self._tasks.items()}
        self.folder.write(CARD, card(Dataset(self.folder, manifest), about).encode())
        manifest.write(self.folder)

    def _clear(self, path: str) -> None:
        for file in self.folder.files_under(path):
            self.folder.remove(file)


def _came_to_nothing(stored: Manifest, folder: Folder) -> bool:
    """A run that failed before its first shard, as on a slip in a plug-in, has nothing to lose."""
    has_shards = stored.shards or any(map(SHARD_PATH.fullmatch, folder.files_under(DATA)))
    return not (stored.complete or has_shards)


def _is_partial(path: str) -> bool:
    return Path(path).name.startswith(".") and path.endswith(PARTIAL)


def _refuse_other_files(folder: Folder) -> None:
    """Even `--overwrite` replaces only a dataset of ours."""
    names = [name for name in folder.names() if name not in _LITTER and not _is_partial(name)]
    if not names:
        return
    if MANIFEST in names:
        if any(map(SHARD_PATH.fullmatch, folder.files_under(DATA))):
            return
        with suppress(BadInput):
            Manifest.read(folder)
            return
    raise BadInput(
        f"{folder.name}: holds {quoted(names[0])} and is not a roomspace dataset; "
        "choose a new or empty folder"
    )


def _with_both_versions(before: dict[str, str], now: dict[str, str]) -> dict[str, str]:
    both = dict(before)
    for name, found in now.items():
        if found not in both.setdefault(name, found).split(", "):
            _log.warning("It was begun with %s %s, and this is %s.", name, both[name], found)
            both[name] += f", {found}"
    return both


def _difference(stored: Manifest, wanted: Manifest, split_options: Sequence[str]) -> str | None:
    if stored.origin != wanted.origin:
        return f"`roomspace {stored.origin}` made it"
    if (stored.format_version, stored.roomspace_version) != (
        wanted.format_version,
        wanted.roomspace_version,
    ):
        return f"roomspace {stored.roomspace_version} made it, and versions may differ in rows"
    split = wanted.config["split"]
    # A stored split may grow, and its source may move; a new one is free in more.
    free = SPLIT_OPTIONS if split in stored.splits else split_options
    earlier = stored.config_of(split)
    changed = [
        f"its {flag_of(key)} is {as_typed(before)}, not {as_typed(now)}"
        for key in earlier | wanted.config
        if key not in free and (before := earlier.get(key)) != (now := wanted.config.get(key))
    ]
    if changed:
        return ", and ".join(changed)
    for table, record in stored.tables.items():
        if record != wanted.tables.get(table):
            return f"version {record.version} of the task {table} made it"
    loaded = {plugin.sha256 for plugin in wanted.plugins}
    for plugin in stored.plugins:
        if plugin.sha256 not in loaded:
            return f"its --plugin {quoted(plugin.name)} is missing or has changed"
    return None
