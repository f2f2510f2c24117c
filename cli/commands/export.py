"""`roomspace export`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from roomspace.cli.console import say
from roomspace.cli.options import DatasetArgument, OverwriteOption, SplitOption


def command(
    dataset: DatasetArgument,
    format: Annotated[
        str, Option(metavar="NAME", help="jsonl, golem, houses, gltf, lm-eval or lmms-eval.")
    ],
    out: Annotated[Path, Option(metavar="PATH", help="A folder, or one .jsonl or .jsonl.gz file.")],
    table: Annotated[str | None, Option(metavar="NAME", help="Only this table.")] = None,
    split: SplitOption = None,
    overwrite: OverwriteOption = False,
) -> None:
    """Write a dataset as plain files, as ProcTHOR houses, as glTF, or as a harness's tasks.

    Example: roomspace export out/rooms --format jsonl --out out/rooms-jsonl
    """
    from roomspace.api.exporting import export

    export(dataset, format, out, table=table, split=split, overwrite=overwrite)
    say(f"Wrote {out}")
