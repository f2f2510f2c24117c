"""`roomspace score`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from roomspace.cli.console import say
from roomspace.cli.options import DatasetArgument, JsonOption, JudgeOption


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
    json: JsonOption = False,
) -> None:
    """Mark a model's replies, print the figures and write a report.

    Example: roomspace score out/rooms rooms-replies.jsonl --by hops
    """
    from roomspace.evaluation.report.files import NO_PLOTS, can_plot, folder_beside, write_report
    from roomspace.evaluation.report.sections import sections_of
    from roomspace.evaluation.report.terminal import as_text
    from roomspace.evaluation.score import assess_files
    from roomspace.evaluation.scoring.matching import describe_unscored

    assessment = assess_files(dataset, replies, by or (), judge, reply_key, say)
    sections = sections_of(assessment)
    print(assessment.scores.model_dump_json() if json else as_text(sections), flush=True)
    for line in describe_unscored(assessment.matching.unscored):
        say(line)
    if report and (folder := out or folder_beside(replies[0])):
        page = write_report(assessment, sections, folder)
        say(f"Report: {page}" if can_plot() else f"Report: {page} ({NO_PLOTS})")
