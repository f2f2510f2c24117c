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

    from roomspace.api.reading import view

    with progress_bar("rows"):
        page = view(dataset, out, overwrite=overwrite)
    print(page)
    if out is None and sys.stdout.isatty():
        webbrowser.open(page.absolute().as_uri())
