"""A dataset while it is written: what may be kept, what is refused, and when it is finished."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path

from pydantic import ValidationError

from roomspace.core.errors import BadInput, quoted
from roomspace.core.ranges import as_typed
from roomspace.core.records import Row
from roomspace.output.baselines import baselines
from roomspace.output.card import UNFINISHED_CARD, card
from roomspace.output.dataset import Dataset
from roomspace.output.folder import PARTIAL, Folder
from roomspace.output.manifest import (
    CARD,
    DATA,
    MANIFEST,
    SHARD_PATH,
    SPLIT_OPTIONS,
    Manifest,
    Origin,
    PluginRecord,
    Receipt,
    Split,
    split_of,
)
from roomspace.pipeline.execution.lease import WORK, leased, refuse_if_lost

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
    *,
    plugins: Sequence[PluginRecord] = (),
    overwrite: bool = False,
) -> Iterator["Draft"]:
    """Take the folder for one split. Nothing in it changes before `Draft.begin`."""
    _refuse_strangers(folder)
    wanted = Manifest(
        roomspace_version=version("roomspace"),
        origin=origin,
        complete=False,
        config=config,
        plugins=list(plugins),
        splits={},
    )
    existed = folder.exists()
    try:
        with leased(folder) as token:
            yield Draft(folder, token, wanted, overwrite)
    finally:
        if folder.is_local and not existed:
            with suppress(OSError):
                Path(folder.location).rmdir()


class Draft:
    def __init__(self, folder: Folder, token: bytes, wanted: Manifest, overwrite: bool) -> None:
        self.folder, self.token = folder, token
        self.split: str = wanted.config["split"]
        self._manifest, self._overwrite = wanted, overwrite
        self.stored: Manifest | None = None
        """What the folder held, if that is being added to."""
        if folder.exists(MANIFEST) and not overwrite:
            self.stored = Manifest.read(folder)
            if difference := _difference(self.stored, wanted):
                raise self.refusal(difference)
            self._manifest = wanted.model_copy(update={"splits": self.stored.splits})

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
            options={key: config[key] for key in SPLIT_OPTIONS if key in config},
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

    def finish(self, made: dict[str, Receipt]) -> Manifest:
        refuse_if_lost(self.folder, self.token)
        manifest = self._manifest.holding(self._manifest.shards | made)
        found = baselines(Dataset(self.folder, manifest))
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

    def _other_unfinished(self) -> object:
        if self.stored is None or self.stored.complete:
            return None
        return None if (latest := self.stored.config.get("split")) == self.split else latest

    def _seal(self, manifest: Manifest) -> None:
        self.folder.write(CARD, card(Dataset(self.folder, manifest)).encode())
        manifest.write(self.folder)

    def _clear(self, path: str) -> None:
        for file in self.folder.files_under(path):
            self.folder.remove(file)


def _is_partial(path: str) -> bool:
    return Path(path).name.startswith(".") and path.endswith(PARTIAL)


def _refuse_strangers(folder: Folder) -> None:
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


def _difference(stored: Manifest, wanted: Manifest) -> str | None:
    if stored.origin != wanted.origin:
        return f"`roomspace {stored.origin}` made it"
    keys = [key for key in stored.config | wanted.config if key not in SPLIT_OPTIONS]
    changed = [
        f"its --{key.replace('_', '-')} is {as_typed(before)}, not {as_typed(now)}"
        for key in keys
        if (before := stored.config.get(key)) != (now := wanted.config.get(key))
    ]
    if changed:
        return ", and ".join(changed)
    if stored.roomspace_version != wanted.roomspace_version:
        return f"roomspace {stored.roomspace_version} made it, and versions may differ in rows"
    loaded = {plugin.sha256 for plugin in wanted.plugins}
    for plugin in stored.plugins:
        if plugin.sha256 not in loaded:
            return f"its --plugin {quoted(plugin.name)} is missing or has changed"
    return None
