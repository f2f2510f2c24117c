"""Datasets of one question table: a suite's fresh items, or a published benchmark's."""

import hashlib
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pyarrow as pa
from pydantic import BaseModel

from roomspace.core.errors import BadInput, quoted
from roomspace.core.progress import report
from roomspace.core.reading import PathLike, display_name
from roomspace.core.records import Row, validated
from roomspace.core.seeding import Seed, stable_hash
from roomspace.output.dataset import read_rows
from roomspace.output.folder import Folder
from roomspace.output.manifest import MAX_SIZE, Manifest, Receipt, SplitName, shard_name
from roomspace.output.schemas.columns import pictures_of
from roomspace.output.shards import parquet_bytes, write_files
from roomspace.pipeline.config import SeedNumber, Size
from roomspace.pipeline.execution.draft import Draft, drafting
from roomspace.pipeline.summary import Summary
from roomspace.tasks.options import TaskOptions
from roomspace.tasks.registry import tasks_of
from roomspace.tasks.task import Published, Suite, Task

SHARD_ITEMS = 5000
SHARD_PICTURE_BYTES = 128 << 20
_REPEATS_THAT_END_A_SUITE = 20_000
_RAN_OUT = "item past the end of a finite suite, which stops at {size:,}"


class _Run(BaseModel):
    size: Size = MAX_SIZE
    seed: SeedNumber = 0
    split: SplitName


def build_suite(
    name: str,
    out: PathLike,
    *,
    size: int | str,
    seed: int = 0,
    split: str = "test",
    options: Mapping[str, Any] | None = None,
    overwrite: bool = False,
) -> Summary:
    started, folder, suite = time.monotonic(), Folder(out), tasks_of(Suite).find(name)
    run = validated(_Run, {"size": size, "seed": seed, "split": split})
    chosen = validated(suite.options, dict(options or {}), f"suite {suite.name}")
    config = {"suite": suite.name} | run.model_dump() | chosen.model_dump(mode="json")
    with drafting(folder, "suite", config, [suite], overwrite=overwrite) as draft:
        items = suite_rows(suite, chosen, Seed(seed, split), _prompts_elsewhere(draft))

        def rows() -> Iterator[Row]:
            for index, item in enumerate(islice(items, run.size)):
                yield item
                report(index + 1, run.size)

        nothing = f"suite {suite.name}: every item that it has is in another split"
        manifest = _write(draft, suite, rows(), nothing, wanted=run.size)
    return Summary.of(folder, manifest, time.monotonic() - started)


def suite_rows(
    suite: Suite[Any], options: TaskOptions, seed: Seed, taken: Iterable[int] = ()
) -> Iterator[Row]:
    """`taken` has the hashes of prompts that must not come again."""
    for index, item in enumerate(_unrepeated(suite.generate(options, seed), set(taken))):
        yield item | {"id": replace(seed, index=index).row_id(suite.name), "task": suite.key}


def import_file(
    name: str, file: PathLike, out: PathLike, *, split: str = "test", overwrite: bool = False
) -> Summary:
    started, folder, source = time.monotonic(), Folder(out), tasks_of(Published).find(name)
    validated(_Run, {"split": split})
    config = {"benchmark": source.name, "split": split, "source": str(file)}
    with drafting(folder, "import", config, [source], overwrite=overwrite) as draft:
        taken = {row["id"] for row in _elsewhere(draft, "id")}
        rows = _identified(source.generate(file), source, split, display_name(file), taken)
        nothing = f"{display_name(file)}: it holds no questions"
        manifest = _write(draft, source, rows, nothing)
    return Summary.of(folder, manifest, time.monotonic() - started)


def _elsewhere(draft: Draft, column: str) -> Iterator[Row]:
    paths = (path for receipt in draft.other_splits().values() for path in receipt.files)
    return (row for path in paths for row in read_rows(draft.folder, path, [column]))


def _prompts_elsewhere(draft: Draft) -> set[int]:
    return {stable_hash(row["prompt"]) for row in _elsewhere(draft, "prompt")}


def _unrepeated(items: Iterable[Row], seen: set[int]) -> Iterator[Row]:
    repeats, patience = 0, _REPEATS_THAT_END_A_SUITE + len(seen)
    for item in items:
        digest = stable_hash(item["prompt"])
        repeats = repeats + 1 if digest in seen else 0
        if repeats > patience:
            return
        if not repeats:
            seen.add(digest)
            yield item


def _identified(
    items: Iterable[Row], source: Published, split: str, file: str, taken: set[str]
) -> Iterator[Row]:
    for index, item in enumerate(items):
        row_id = str(item.get("id") or Seed(0, split, index).row_id(source.name))
        if row_id in taken:
            raise BadInput(f"{file}, item {index + 1}: the id {quoted(row_id)} is already in use")
        if index >= MAX_SIZE:
            raise BadInput(f"{file}: more than the limit of {MAX_SIZE:,} questions")
        taken.add(row_id)
        yield item | {"id": row_id, "task": source.key}


def _write(
    draft: Draft,
    task: Task[Any],
    rows: Iterator[Row],
    nothing: str,
    wanted: int | None = None,
) -> Manifest:
    """Make every shard aside first, so that bad input leaves the dataset as it was."""
    table = task.name
    sizes: dict[str, int] = {}
    digests: dict[str, str] = {}
    notes: dict[str, Counter[str]] = {}
    with TemporaryDirectory(prefix="roomspace-") as scratch:
        aside = Folder(scratch)
        for batch in _shards(rows):
            shard = shard_name(draft.split, len(sizes))
            aside.write(shard, _encoded(batch, task.schema))
            sizes[shard] = len(batch)
            notes[shard] = Counter(note for row in batch for note in row.get("notes", ()))
            if wanted is None:
                digests[shard] = f"{stable_hash(*map(_content, batch)):x}"
        if not (size := sum(sizes.values())):
            raise BadInput(nothing)
        before = {shard: r.inputs for shard, r in draft.earlier_shards().items() if r.inputs}
        if before and before != digests:
            raise draft.refusal(f"its split {quoted(draft.split)} has other questions")
        draft.refuse_smaller(size)

        draft.begin(size, {}, +Counter({_RAN_OUT.format(size=size): (wanted or size) - size}))
        made = {
            shard: Receipt(
                size=count,
                inputs=digests.get(shard, ""),
                rows={table: count},
                notes=notes[shard],
                files=write_files(draft.folder, shard, {table: Path(scratch, shard).read_bytes()}),
            )
            for shard, count in sizes.items()
        }
    return draft.finish(made)


def _shards(rows: Iterator[Row]) -> Iterator[list[Row]]:
    """A shard is held in memory whole, so one with large pictures has fewer rows."""
    batch, weight = [], 0
    for row in rows:
        batch.append(row)
        weight += sum(len(picture["bytes"]) for picture in pictures_of(row))
        if len(batch) == SHARD_ITEMS or weight >= SHARD_PICTURE_BYTES:
            yield batch
            batch, weight = [], 0
    if batch:
        yield batch


def _content(row: Row) -> tuple[Any, ...]:
    pictures = (hashlib.sha256(picture["bytes"]).hexdigest() for picture in pictures_of(row))
    return row["prompt"], row["answer"], *pictures


def _encoded(batch: list[Row], schema: pa.Schema) -> bytes:
    try:
        return parquet_bytes(batch, schema)
    except (pa.ArrowException, OverflowError, UnicodeError) as error:
        span = f"between {quoted(batch[0]['id'])} and {quoted(batch[-1]['id'])}"
        raise BadInput(f"a question {span} has a value that cannot be stored: {error}") from error
