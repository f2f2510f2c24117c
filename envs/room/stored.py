"""Rooms from a dataset."""

from collections.abc import Iterator
from dataclasses import fields

from roomspace.output.dataset import SCENES_TABLE, Dataset
from roomspace.scenes.scene import Scene

_COLUMNS = [field.name for field in fields(Scene) if field.name != "house"]


def stored_rooms(dataset: Dataset, split: str | None = None) -> Iterator[Scene]:
    for row in dataset.rows(SCENES_TABLE, _COLUMNS, split or dataset.main_split):
        yield Scene.from_row(row | {"house": None})
