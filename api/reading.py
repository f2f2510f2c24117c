"""Open a dataset, for a program or in a browser."""

from pathlib import Path

from roomspace.core.reading import PathLike
from roomspace.output.dataset import Dataset
from roomspace.tasks.stored import open_dataset


def load(location: PathLike) -> Dataset:
    """Open a finished dataset, in a folder or at a URL, to stream its rows."""
    return open_dataset(location)


def view(location: PathLike, out: Path | None = None, *, overwrite: bool = False) -> Path:
    """Write the viewer's site, and return its page."""
    from roomspace.output.viewer.site import write_site

    return write_site(load(location), out, overwrite=overwrite)
