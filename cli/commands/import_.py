"""`roomspace import`."""

from typing import Annotated

from typer import Argument, Option

from roomspace.cli.console import summarise
from roomspace.cli.options import JsonOption, OutOption, OverwriteOption


def command(
    benchmark: Annotated[str, Argument(help="roomspace, stepgame, babi, sparc or questions.")],
    file: Annotated[str, Argument(help="The file to read.")],
    out: OutOption,
    split: Annotated[str, Option(metavar="NAME", help="The split to write.")] = "test",
    overwrite: OverwriteOption = False,
    json: JsonOption = False,
) -> None:
    """Turn a published benchmark, or your own questions, into a dataset.

    The labels are kept as they are. `roomspace audit` checks published ones.

    Example: roomspace import questions mine.csv --out out/mine
    """
    from roomspace.api.building import import_file

    summarise(import_file(benchmark, file, out, split=split, overwrite=overwrite), json)
