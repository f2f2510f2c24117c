"""`roomspace score`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from roomspace.cli.console import say, show
from roomspace.cli.options import DatasetArgument, JsonOption, JudgeOption, PluginOption


def command(
    dataset: DatasetArgument,
    replies: Annotated[
        list[Path],
        Argument(metavar="REPLIES...", help="Ids and replies, as JSON Lines, CSV or Parquet."),
    ],
    by: Annotated[
        list[str] | None,
        Option(metavar="COLUMN", help="Split the figures by this column. May be repeated."),
    ] = None,
    reply_key: Annotated[
        str | None,
        Option(metavar="KEY", help="The key or column that holds the reply, or a path: a.b.0"),
    ] = None,
    judge: JudgeOption = None,
    out: Annotated[
        Path | None,
        Option(metavar="FOLDER", help="The report's folder. [beside REPLIES]"),
    ] = None,
    report: Annotated[bool, Option(help="Write the page, the plots and the CSV files.")] = True,
    plugin: PluginOption = None,
    json: JsonOption = False,
) -> None:
    """Mark a model's replies, print the figures and write a report.

    Example: roomspace score out/rooms rooms-replies.jsonl --by hops
    """
    flags = dict(locals())
    from roomspace.api.evaluating import score_files

    score_files(flags, show, say)
