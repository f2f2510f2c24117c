"""What the commands `eval` and `score` do."""

from collections.abc import Callable
from typing import NamedTuple

from roomspace.core.errors import require
from roomspace.core.records import Row
from roomspace.evaluation.evaluation_set import EvaluationSet
from roomspace.evaluation.report.files import PAGE, folder_beside, write_report
from roomspace.evaluation.report.sections import sections_of
from roomspace.evaluation.report.terminal import as_text
from roomspace.evaluation.score import assess_files
from roomspace.evaluation.scoring.judge import Judge
from roomspace.evaluation.scoring.matching import describe_unscored
from roomspace.evaluation.settings import Repeats, Requests, Selection, Settings, picked
from roomspace.tasks.plugins import load_plugins
from roomspace.tasks.stored import open_dataset


class Outcome(NamedTuple):
    figures: str
    notes: list[str]


def evaluate(
    flags: Row, progress: Callable[[int, int], None], notify: Callable[[str], None]
) -> Outcome:
    """`flags` are those of `roomspace eval`. `notify` is told of warnings as they come."""
    require("inspect_ai", "eval")
    from roomspace.evaluation.running.models import model_arguments, open_model
    from roomspace.evaluation.running.notices import Notices
    from roomspace.evaluation.running.run import Run, usual_path

    load_plugins(flags["plugin"])
    repeats, requests = picked(Repeats, flags), picked(Requests, flags)
    selection, settings = picked(Selection, flags), picked(Settings, flags)
    eval_set = EvaluationSet.of(open_dataset(flags["dataset"]), selection, settings)
    name, arguments = flags["model"], model_arguments(flags["model_arg"] or ())
    model = open_model(name, flags["base_url"], arguments, settings.temperature)
    path = flags["out"] or usual_path(eval_set)
    judge = Judge(flags["judge"], path, notify) if flags["judge"] else None
    run = Run(eval_set, model, name, path, requests, judge, Notices(name, notify), progress)
    assessment = run.finish(repeats, flags["overwrite"])
    return Outcome(as_text(sections_of(assessment)), list(run.summary(assessment, repeats)))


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
