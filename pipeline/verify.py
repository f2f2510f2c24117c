"""Check a dataset from its files alone, trusting none of them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from roomspace.core.errors import BadInput, quoted
from roomspace.core.progress import report
from roomspace.core.reading import PathLike
from roomspace.core.records import validated
from roomspace.core.seeding import stable_hash
from roomspace.output.dataset import Dataset, read_rows
from roomspace.output.manifest import CARD, DATA, MANIFEST, shard_name, split_of
from roomspace.pipeline.config import BuildConfig, PortableConfig
from roomspace.pipeline.execution import cluster
from roomspace.pipeline.execution.warming import warm_up
from roomspace.pipeline.request import RunOptions
from roomspace.pipeline.shard_checks import Fault, Findings, StoredShard, check_items, check_rooms
from roomspace.tasks.plugins import Plugin, load_plugins
from roomspace.tasks.room_task import RoomTask
from roomspace.tasks.stored import missing_plugin, task_of

MAX_FAULTS_LISTED = 10_000
_TOO_FEW_TO_SHARE = 200  # Rooms or items that are checked before workers would have started.


@dataclass
class Verification:
    rows: Counter[str] = field(default_factory=Counter)
    """How many were checked, by table."""
    faults: list[Fault] = field(default_factory=list)
    """The first 10,000."""
    fault_count: int = 0

    @property
    def ok(self) -> bool:
        return not self.fault_count

    def _add(self, faults: Sequence[Fault]) -> None:
        self.fault_count += len(faults)
        self.faults += faults[: MAX_FAULTS_LISTED - len(self.faults)]


def verify(
    location: PathLike, *, plugin: PathLike | Sequence[PathLike] = (), workers: int | None = None
) -> Verification:
    """Check a dataset's files, and prove every label again. Faults are returned, not raised."""
    workers = validated(RunOptions, {"out": "", "workers": workers}).processes
    plugins = tuple(load_plugins(plugin))
    dataset = Dataset.open(location)
    shards, check = dataset.manifest.shards, _checker(dataset, plugins, workers)
    result, done, total = Verification(), 0, sum(receipt.size for receipt in shards.values())
    result._add(list(_layout_faults(dataset)))
    report(done, total)
    with cluster.local_runner(len(shards) if total > _TOO_FEW_TO_SHARE else 1, workers) as run:
        for name, findings in run((shard.name, check(shard)) for shard in _shards(dataset)):
            result.rows.update(findings.rows)
            result._add(findings.faults)
            done += shards[name].size
            report(done, total)
    if result.ok and dataset.manifest.origin != "build":
        result._add(list(_repeats(dataset)))
    result.faults.sort()
    return result


def _checker(
    dataset: Dataset, plugins: tuple[Plugin, ...], workers: int
) -> Callable[[StoredShard], Callable[[], Findings]]:
    manifest, portable = dataset.manifest, {}
    tasks = {table: task_of(dataset, table) for table in manifest.tables}
    place = dataset.folder.describe(MANIFEST)
    of_rooms = manifest.origin == "build"
    if any(t.name != table or isinstance(t, RoomTask) != of_rooms for table, t in tasks.items()):
        raise BadInput(f"{place}: its tables are not those of their tasks")
    if not of_rooms:
        return lambda shard: partial(check_items, shard)
    for split in {*manifest.splits, *map(split_of, manifest.shards)}:
        try:
            config = BuildConfig.of(manifest.config_of(split), place)
        except BadInput as error:
            loaded = {plugin.sha256 for plugin in plugins}
            if missing := [one.name for one in manifest.plugins if one.sha256 not in loaded]:
                raise missing_plugin(dataset, missing) from error
            raise
        if {task.name for task in config.tasks} != tasks.keys():
            raise BadInput(f"{place}: its tables are not those that its options make")
        warm_up(config.warm_ups, workers)
        portable[split] = PortableConfig(manifest.config_of(split), plugins)
    return lambda shard: partial(check_rooms, shard, portable[split_of(shard.name)])


def _shards(dataset: Dataset) -> Iterator[StoredShard]:
    manifest = dataset.manifest
    counts: Counter[str] = Counter()
    for name, receipt in sorted(manifest.shards.items()):
        files = {path: manifest.files.get(path, own) for path, own in receipt.files.items()}
        listed, first = receipt.model_copy(update={"files": files}), counts[split_of(name)]
        yield StoredShard(
            dataset.folder, name, listed, first, manifest.format_version, manifest.tables
        )
        counts[split_of(name)] += receipt.size


def _layout_faults(dataset: Dataset) -> Iterator[Fault]:
    manifest = dataset.manifest
    summed = manifest.holding(manifest.shards)
    for path in manifest.files.keys() ^ summed.files.keys():
        yield Fault(path, "the manifest lists it under only one of files and shards")
    for path in dataset.folder.files_under(DATA):
        if path.endswith(".parquet") and path not in manifest.files:
            yield Fault(path, "is not in the manifest, though other tools would load it")
    if manifest.rows != summed.rows:
        yield Fault(MANIFEST, "its row counts are not the sums over its shards")
    for split in sorted(manifest.splits.keys() | set(map(split_of, manifest.shards))):
        sizes = {n: r.size for n, r in manifest.shards.items() if split_of(n) == split}
        in_order = sizes.keys() == {shard_name(split, number) for number in range(len(sizes))}
        stated = manifest.splits.get(split)
        if not (in_order and stated and stated.size == sum(sizes.values())):
            yield Fault(MANIFEST, f"its shards do not add up to the split {quoted(split)}")
    if not dataset.folder.exists(CARD):
        yield Fault(CARD, "is missing")


def _repeats(dataset: Dataset) -> Iterator[Fault]:
    """Published benchmarks do repeat prompts, so there only the ids count."""
    columns = ["id", "prompt"] if dataset.manifest.origin == "suite" else ["id"]
    seen: set[int] = set()
    for path in dataset.manifest.files:
        for row in read_rows(dataset.folder, path, columns):
            for column in columns:
                if (digest := stable_hash(column, row[column])) in seen:
                    yield Fault(str(row["id"]), f"its {column} repeats an earlier row's")
                seen.add(digest)
