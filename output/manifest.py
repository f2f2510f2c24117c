"""`manifest.json`: what a dataset holds, and how it was made."""

import json
import re
from collections import Counter
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from roomspace.core.errors import BadInput, quoted
from roomspace.core.formats.json_values import parse_json
from roomspace.core.reading import decode_text
from roomspace.core.records import Row, validated
from roomspace.core.seeding import stable_hash
from roomspace.output.folder import Folder

FORMAT_VERSION = 2
MANIFEST = "manifest.json"
CARD = "README.md"
DATA = "data"
MAX_MANIFEST_BYTES = 256 << 20
MAX_SIZE = 2_000_000
"""Rooms or items in a split."""

SPLIT_OPTIONS = ("split", "size", "source", "from", "rooms")
"""The options that may differ between any dataset's splits. Tasks add their own."""

Origin = Literal["build", "suite", "import"]

_NAME = "[A-Za-z0-9_]{1,64}"
SHARD_PATH = re.compile(
    rf"{DATA}/(?P<table>{_NAME})/(?P<shard>(?P<split>{_NAME})-\d{{5}})\.parquet"
)


def shard_name(split: str, number: int) -> str:
    return f"{split}-{number:05d}"


def split_of(shard: str) -> str:
    return shard.rpartition("-")[0]


def shard_path(table: str, shard: str) -> str:
    return f"{DATA}/{table}/{shard}.parquet"


def table_of(path: str) -> str:
    return path.split("/")[1]


def shard_pattern(table: str, split: str) -> str:
    return shard_path(table, f"{split}-*")


def task_key(origin: str, table: str) -> str:
    """An import may have the name of a suite, so its task's key says what it is."""
    return f"import:{table}" if origin == "import" else table


def _split_name(name: str) -> str:
    # `datasets` refuses hyphens, and keeps "all" for itself.
    if not re.fullmatch(_NAME, name) or name.lower() == "all":
        raise ValueError(
            f"{quoted(name)} cannot name a split: use letters, digits and _, not 'all'"
        )
    return name


def _inside(path: str) -> str:
    if not SHARD_PATH.fullmatch(path):
        raise ValueError("not a path of the form data/TABLE/SPLIT-00000.parquet")
    return path


SplitName = Annotated[str, AfterValidator(_split_name)]
_ShardName = Annotated[str, Field(pattern=rf"^{_NAME}-\d{{5}}$")]
_Share = Annotated[float, Field(ge=0, le=1)]
_Size = Annotated[int, Field(ge=1, le=MAX_SIZE)]
Checksums = dict[Annotated[str, AfterValidator(_inside)], str]


class _ManifestPart(BaseModel):
    model_config = ConfigDict(frozen=True)


class Receipt(_ManifestPart):
    """What one shard holds. It is written last, so it proves that the shard was finished."""

    size: _Size
    """Rooms, or items of a suite."""
    inputs: str = ""
    """A digest of the rooms that were read, where they were not sampled."""
    rows: dict[str, int]
    skips: dict[str, int] = {}
    notes: dict[str, int] = {}
    files: Checksums


class Split(_ManifestPart):
    size: _Size
    options: Row = {}
    """Its values of the options that may differ between splits."""
    skips: dict[str, int] = {}
    """Rooms of the source that were left out."""
    unreadable_houses: list[str] = []


class PluginRecord(_ManifestPart):
    name: str
    sha256: str


class TableRecord(_ManifestPart):
    """What wrote a table of questions."""

    task: str
    version: int = Field(ge=1)


class Baseline(_ManifestPart):
    """Accuracies that take no model. None where the table gives nothing to guess from."""

    table: str
    kind: str
    question_type: str
    rows: int
    majority: _Share
    question_only: _Share | None = None
    one_fact: _Share | None = None
    shortcut: _Share | None = None
    """The best of its task's rules of thumb, which `shortcut_name` names."""
    shortcut_name: str | None = None
    distinct: int | None = None
    """How many of the rows are different problems."""


class Manifest(_ManifestPart):
    format_version: int = FORMAT_VERSION
    roomspace_version: str
    origin: Origin
    complete: bool
    config: Row
    plugins: list[PluginRecord] = []
    tables: dict[Annotated[str, Field(pattern=f"^{_NAME}$")], TableRecord]
    libraries: dict[str, str] = {}
    """The versions of those that decide its rows."""
    splits: dict[SplitName, Split]
    rows: dict[str, int] = {}
    skips: dict[str, int] = {}
    notes: dict[str, int] = {}
    files: Checksums = {}
    baselines: list[Baseline] = []
    shards: dict[_ShardName, Receipt] = {}

    @property
    def fingerprint(self) -> str:
        """Changes whenever any row does."""
        return f"{stable_hash(*sorted(self.files.items())):032x}"[:16]

    def config_of(self, split: str) -> Row:
        own = self.splits[split].options if split in self.splits else {}
        return self.config | own | {"split": split}

    def holding(self, shards: dict[str, Receipt]) -> "Manifest":
        """A copy with these shards, and their totals."""
        shards = dict(sorted(shards.items()))
        rows: Counter[str] = Counter()
        notes: Counter[str] = Counter()
        skips = sum((Counter(split.skips) for split in self.splits.values()), Counter())
        files: dict[str, str] = {}
        for receipt in shards.values():
            rows.update(receipt.rows)
            skips.update(receipt.skips)
            notes.update(receipt.notes)
            files.update(receipt.files)
        totals: Row = {"rows": rows, "skips": skips, "notes": notes, "files": files}
        ordered = {key: dict(sorted(values.items())) for key, values in totals.items()}
        return self.model_copy(update=ordered | {"shards": shards})

    def write(self, folder: Folder) -> None:
        text = json.dumps(self.model_dump(mode="json"), indent=1)
        folder.write(MANIFEST, f"{text}\n".encode())

    @classmethod
    def read(cls, folder: Folder) -> "Manifest":
        name = folder.describe(MANIFEST)
        if not folder.exists(MANIFEST):
            cause = f"not a dataset: it has no {MANIFEST}" if folder.exists() else "no such folder"
            raise BadInput(f"{folder.name}: {cause}")
        value = parse_json(decode_text(folder.read(MANIFEST, MAX_MANIFEST_BYTES), name), name)
        version = value.get("format_version") if isinstance(value, dict) else None
        if type(version) is not int or version < 1:
            raise BadInput(f"{name}: not a roomspace manifest: it has no valid format_version")
        if version > FORMAT_VERSION:
            raise BadInput(
                f"{name}: format {quoted(version)} is newer than format {FORMAT_VERSION}, "
                "the latest that this roomspace reads; upgrade roomspace"
            )
        if version > 1:
            return validated(cls, value, name)
        first = validated(cls, value | {"tables": {}}, name)
        return first.model_copy(update={"tables": _tables_of_format_1(first)})


def _tables_of_format_1(manifest: Manifest) -> dict[str, TableRecord]:
    """Format 1 had no record of tasks: each table was version 1 of the task of its name."""
    config = manifest.config
    if manifest.origin == "build":
        names = ["text", *(name for name in ("consistency", "visual") if config.get(name))]
    else:
        names = [str(config.get("suite" if manifest.origin == "suite" else "benchmark"))]
    return {name: TableRecord(task=task_key(manifest.origin, name), version=1) for name in names}
