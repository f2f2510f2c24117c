"""Puzzles from a dataset, or from a file of SPaRC records."""

from collections.abc import Iterator
from pathlib import Path

from roomspace.core.errors import BadInput
from roomspace.core.reading import PathLike
from roomspace.core.records import Row
from roomspace.tasks.stored import open_dataset
from roomspace.tasks.suites.puzzles.rows import PUZZLE_TABLES
from roomspace.tasks.suites.puzzles.sparc import SPARC

_COLUMNS = ("id", "prompt", "level", "rules", "width", "height")


def stored_puzzles(source: PathLike, split: str | None = None) -> Iterator[Row]:
    if Path(source).expanduser().is_file():
        for index, row in enumerate(SPARC.generate(source)):
            yield {"id": str(index)} | {key: row[key] for key in _COLUMNS if key in row}
        return
    dataset = open_dataset(source)
    table = next((name for name in PUZZLE_TABLES if name in dataset.tables), None)
    if table is None:
        raise BadInput(
            f"{source}: the dataset holds no puzzles; `roomspace suite puzzles` makes some"
        )
    yield from dataset.rows(table, _COLUMNS, split or dataset.main_split)
