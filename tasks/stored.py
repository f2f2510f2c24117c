"""Stored datasets, with what the registry knows of their tables."""

from dataclasses import replace
from typing import Any

from roomspace.core.errors import BadInput, quoted
from roomspace.core.reading import PathLike
from roomspace.output.dataset import Dataset
from roomspace.output.manifest import MANIFEST
from roomspace.tasks.registry import find_task
from roomspace.tasks.task import Task


def open_dataset(location: PathLike) -> Dataset:
    """A finished dataset, whose reader holds each room task's table to that task's columns."""
    dataset = Dataset.open(location)
    if dataset.manifest.origin != "build":
        return dataset
    tasks = {table: find_task(record.task) for table, record in dataset.manifest.tables.items()}
    return replace(dataset, expected={table: t.schema for table, t in tasks.items() if t})


def task_of(dataset: Dataset, table: str) -> Task[Any]:
    """The task that wrote a table, for checking it."""
    record = dataset.manifest.tables[table]
    if (task := find_task(record.task)) is None:
        if not dataset.manifest.plugins:
            place = dataset.folder.describe(MANIFEST)
            raise BadInput(f"{place}: unknown task {quoted(record.task)}; upgrade roomspace")
        raise missing_plugin(dataset, [plugin.name for plugin in dataset.manifest.plugins])
    if record.version > task.version:
        raise BadInput(
            f"{dataset.folder.name}: version {record.version} of the task {task.name} wrote it, "
            f"and this is version {task.version}; upgrade roomspace or the plug-in"
        )
    return task


def marking_task_of(dataset: Dataset, table: str) -> Task[Any]:
    """The task that marks a table. A plug-in's is marked without the plug-in's code."""
    record = dataset.manifest.tables.get(table)
    if record is None or (dataset.manifest.origin == "build" and not find_task(record.task)):
        return Task(name=table)
    return task_of(dataset, table)


def missing_plugin(dataset: Dataset, names: list[str]) -> BadInput:
    return BadInput(
        f"{dataset.folder.name}: it was built with the plug-in {', '.join(map(quoted, names))}; "
        "install it, or give its file with --plugin"
    )
