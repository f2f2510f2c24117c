"""Score files of replies."""

import logging
import os
from collections.abc import Callable, Sequence
from pathlib import Path

from roomspace.core.errors import BadInput
from roomspace.core.ranges import parse_words
from roomspace.core.reading import PathLike
from roomspace.evaluation.reading.replies import read_reply_files
from roomspace.evaluation.report.files import write_report
from roomspace.evaluation.report.sections import sections_of
from roomspace.evaluation.scoring.assessment import Assessment, assess
from roomspace.evaluation.scoring.judge import Judge
from roomspace.evaluation.scoring.scores import Scores
from roomspace.output.dataset import Dataset
from roomspace.tasks.stored import open_dataset

_warn = logging.getLogger("roomspace").warning


def score(
    dataset: Dataset | PathLike,
    replies: PathLike | Sequence[PathLike],
    *,
    by: str | Sequence[str] = (),
    judge: str | None = None,
    report: PathLike | None = None,
    reply_key: str | None = None,
) -> Scores:
    """Mark replies against a dataset.

    `replies` is one file or several. `by` names the columns to split the figures by, `judge` the
    model that grades free answers, and `report` a folder for the page, plots and CSV files.
    `reply_key` names the key that holds the reply, where a file does not make that plain.
    """
    assessment = assess_files(dataset, replies, by, judge, reply_key)
    if report is not None:
        for line in write_report(assessment, sections_of(assessment), Path(report)):
            _warn(line)
    return assessment.scores


def assess_files(
    dataset: Dataset | PathLike,
    replies: PathLike | Sequence[PathLike],
    by: str | Sequence[str],
    judge: str | None,
    reply_key: str | None = None,
    notify: Callable[[str], None] = _warn,
) -> Assessment:
    opened = dataset if isinstance(dataset, Dataset) else open_dataset(dataset)
    paths = [replies] if isinstance(replies, str | os.PathLike) else list(replies)
    if not paths:
        raise BadInput("name a file of replies")
    first = None if str(paths[0]) == "-" else Path(paths[0]).expanduser()
    lines = read_reply_files(paths, reply_key, notify)
    return assess(opened, lines, _columns(by), Judge(judge, first, notify) if judge else None)


def _columns(by: str | Sequence[str]) -> list[str]:
    try:
        return list(parse_words(by)) if by else []  # type: ignore[call-overload]
    except ValueError as error:
        raise BadInput(f"--by: {error}") from error
