"""Open a dataset, for a program or in a browser."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PIL.Image import Image

from roomspace.core.reading import PathLike
from roomspace.core.records import Row
from roomspace.output.dataset import Dataset
from roomspace.tasks.answers.writing import right_reply
from roomspace.tasks.registry import find_task
from roomspace.tasks.stored import open_dataset


def load(location: PathLike) -> Dataset:
    """Open a finished dataset, in a folder or at a URL, to stream its rows."""
    return open_dataset(location)


def view(location: PathLike, out: Path | None = None, *, overwrite: bool = False) -> Path:
    """Write the viewer's site, and return its page."""
    from roomspace.output.viewer.site import write_site

    dataset = load(location)
    tasks = {table: find_task(record.task) for table, record in dataset.manifest.tables.items()}
    drawers = {t: partial(_solved, task.draw) for t, task in tasks.items() if task and task.draw}
    return write_site(dataset, out, overwrite=overwrite, drawers=drawers)


def _solved(draw: Callable[[Row, str], Image], row: Row) -> Image:
    return draw(row, right_reply(row))
