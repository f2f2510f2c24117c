"""What the commands `eval` and `score` do."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from roomspace.core.errors import require
from roomspace.core.records import Row
from roomspace.evaluation.estimate import estimate
from roomspace.evaluation.evaluation_set import evaluation_sets
from roomspace.evaluation.report.files import PAGE, folder_beside, write_report
from roomspace.evaluation.report.sections import sections_of
from roomspace.evaluation.report.terminal import as_text
from roomspace.evaluation.score import assess_files
from roomspace.evaluation.scoring.judge import Judge
from roomspace.evaluation.scoring.matching import describe_unscored
from roomspace.evaluation.settings import Repeats, Requests, RowSelection, Settings, picked
from roomspace.tasks.plugins import load_plugins
from roomspace.tasks.stored import open_dataset


class Outcome(NamedTuple):
    figures: str
    notes: list[str]


def evaluate(
    flags: Row, progress: Callable[[int, int], None], notify: Callable[[str], None]
) -> Outcome:
    """`flags` are those of `roomspace eval`. `notify` is told of warnings as they come."""
    load_plugins(flags["plugin"])
    repeats, requests = picked(Repeats, flags), picked(Requests, flags)
    selection, settings = picked(RowSelection, flags), picked(Settings, flags)
    dataset, name = open_dataset(flags["dataset"]), flags["model"]
    path = flags["out"] or Path(f"{Path(dataset.location).name}-replies.jsonl")
    notes: list[str] = []
    eval_sets = evaluation_sets(dataset, selection, settings, notes.append)
    if flags["dry_run"]:
        section = estimate(eval_sets, repeats, name, None if flags["overwrite"] else path)
        return Outcome(as_text([section]), notes)
    require("inspect_ai", "eval")
    from roomspace.evaluation.running.models import model_arguments, open_model
    from roomspace.evaluation.running.notices import Notices
    from roomspace.evaluation.running.run import Run

    arguments = model_arguments(flags["model_arg"] or ())
    model = open_model(name, flags["base_url"], arguments, settings.temperature)
    judge = Judge(flags["judge"], path, notify) if flags["judge"] else None
    run = Run(eval_sets, model, name, path, requests, judge, Notices(name, notify), progress)
    assessment = run.finish(repeats, flags["overwrite"])
    return Outcome(as_text(sections_of(assessment)), [*notes, *run.summary(assessment, repeats)])


def score_files(flags: Row, show: Callable[[str], None], notify: Callable[[str], None]) -> None:
    """`flags` are those of `roomspace score`. The figures are shown before the report is made."""
    load_plugins(flags["plugin"])
    replies = flags["replies"]
    assessment = assess_files(
        flags["dataset"], replies, flags["by"] or (), flags["judge"], flags["reply_key"], notify
    )
    sections = sections_of(assessment)
    show(assessment.scores.model_dump_json() if flags["json"] else as_text(sections))
    for line in describe_unscored(assessment.matching.unscored):
        notify(line)
    if flags["report"] and (folder := flags["out"] or folder_beside(replies[0])):
        for line in (*write_report(assessment, sections, folder), f"Report: {folder / PAGE}"):
            notify(line)
