"""Check a dataset from its files alone, trusting none of them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from roomspace.calculi.plugins import Plugin, load_plugins
from roomspace.core.errors import BadInput, quoted
from roomspace.core.reading import PathLike
from roomspace.core.seeding import stable_hash
from roomspace.output.dataset import Dataset, read_rows
from roomspace.output.manifest import CARD, DATA, MANIFEST, shard_name, split_of
from roomspace.pipeline.config import stored_config
from roomspace.pipeline.execution import cluster
from roomspace.pipeline.progress import Progress, silent
from roomspace.pipeline.shard_checks import Fault, Findings, check_questions, check_rooms
from roomspace.tasks.stories import text
from roomspace.tasks.suites.registry import PUBLISHED, SUITES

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
    location: PathLike,
    plugin_files: Sequence[PathLike] = (),
    workers: int | None = None,
    progress: Progress = silent,
) -> Verification:
    dataset = Dataset.open(location)
    shards = dataset.manifest.shards
    check = _checker(dataset, tuple(load_plugins([Path(file) for file in plugin_files])))
    result, done, total = Verification(), 0, sum(receipt.size for receipt in shards.values())
    result._add(list(_layout_faults(dataset)))
    progress(done, total)
    firsts = _first_indices(dataset)
    with cluster.local_runner(len(shards) if total > _TOO_FEW_TO_SHARE else 1, workers) as run:
        tasks = ((name, partial(check, name, shards[name], firsts[name])) for name in shards)
        for name, findings in run(tasks):
            result.rows.update(findings.rows)
            result._add(findings.faults)
            done += shards[name].size
            progress(done, total)
    if result.ok and dataset.manifest.origin != "build":
        result._add(list(_repeats(dataset)))
    result.faults.sort()
    return result


def _checker(dataset: Dataset, plugins: tuple[Plugin, ...]) -> "partial[Findings]":
    manifest = dataset.manifest
    if manifest.origin != "build":
        key, known = ("suite", SUITES) if manifest.origin == "suite" else ("benchmark", PUBLISHED)
        table = known.find(str(manifest.config.get(key))).name
        return partial(check_questions, dataset.folder, manifest.origin, table)
    try:
        config = stored_config(dataset)
    except BadInput as error:
        loaded = {plugin.sha256 for plugin in plugins}
        if missing := [plugin.name for plugin in manifest.plugins if plugin.sha256 not in loaded]:
            raise BadInput(
                f"{dataset.folder.name}: it was built with the plug-in {quoted(missing[0])}; "
                "install it, or give its file with --plugin"
            ) from error
        raise
    text.warm_up(config)
    return partial(check_rooms, dataset.folder, config, plugins)


def _first_indices(dataset: Dataset) -> dict[str, int]:
    firsts: dict[str, int] = {}
    counts: Counter[str] = Counter()
    for name, receipt in sorted(dataset.manifest.shards.items()):
        firsts[name] = counts[split_of(name)]
        counts[split_of(name)] += receipt.size
    return firsts


def _layout_faults(dataset: Dataset) -> Iterator[Fault]:
    manifest = dataset.manifest
    summed = manifest.holding(manifest.shards)
    for path in manifest.files.keys() ^ summed.files.keys():
        yield Fault(path, "the manifest lists it under only one of files and shards")
    for path, checksum in manifest.files.items():
        if (found := dataset.folder.checksum(path)) != checksum:
            yield Fault(path, "does not match its checksum" if found else "is missing")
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
