"""`roomspace view`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from roomspace.cli.console import progress_bar
from roomspace.cli.options import DatasetArgument, OverwriteOption


def command(
    dataset: DatasetArgument,
    out: Annotated[
        Path | None,
        Option(
            metavar="FOLDER", help="Write the site here, not to DIR-viewer, and do not open it."
        ),
    ] = None,
    overwrite: OverwriteOption = False,
) -> None:
    """Look through a dataset in a browser, as a static site that needs no server.

    Example: roomspace view out/rooms
    """
    import webbrowser

    from roomspace.output.dataset import Dataset
    from roomspace.output.viewer.site import write_site

    with progress_bar("rows") as progress:
        page = write_site(Dataset.open(dataset), out, overwrite=overwrite, progress=progress)
    print(page)
    if out is None and sys.stdout.isatty():
        webbrowser.open(page.absolute().as_uri())
