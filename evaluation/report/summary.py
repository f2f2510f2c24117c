"""The table that a report opens with, and those behind its plots."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from roomspace.evaluation.report.section import Cell, Section, Table
from roomspace.evaluation.scoring.scores import ModelScores, TaskScores

SUMMARY, BY_LEVEL, BY_TOKENS = "Summary", "Credit by level", "Credit by tokens"
ALL = "all"

_NOTES = {
    "credit": "Credit is the mean mark, from 0 to 1, and low and high bound its 95% interval.",
    "blind": "Blind is the best guesser's credit on each kind, and is too high on few rows.",
    "below half": "Below half is the first level or chain length with less credit than 0.5.",
    "error (m)": "Error is the median, of the lengths and positions that could be read.",
    "twins": "Twins is the share of groups of twins that are wholly right.",
}
_HEADERS = (
    "task", "model", "rows", "credit", "low", "high", "blind", "below half", "error (m)", "twins",
    "tokens in", "tokens out",
)  # fmt: skip
_ALWAYS = _HEADERS.index("blind") + 1


def summary_section(models: Sequence[ModelScores]) -> Section:
    lines = [[task, model, *_cells(summary)] for task, model, summary in _by_task(models)]
    if len({line[0] for line in lines}) > 1:
        lines += [[ALL, model.model, *_cells(model.overall)] for model in models]
    kept = [i for i in range(len(_HEADERS)) if i < _ALWAYS or any(r[i] is not None for r in lines)]
    table = Table(SUMMARY, [_HEADERS[i] for i in kept], [[row[i] for i in kept] for row in lines])
    note = " ".join(_NOTES[header] for header in table.headers if header in _NOTES)
    return Section(SUMMARY, note, [table])


def curves_section(models: Sequence[ModelScores]) -> Section:
    steps: list[list[Cell]] = [
        [task, model, summary.scale, step, at.n, at.credit, *(at.interval or (None, None))]
        for task, model, summary in _by_task(models)
        for step, at in summary.steps.items()
    ]
    costs: list[list[Cell]] = [
        [task, model, (used.input or 0) / used.replies, used.output / used.replies, summary.credit]
        for task, model, summary in _by_task(models)
        if (used := summary.tokens) and used.output is not None
    ]
    tables = [
        Table(BY_LEVEL, ["task", "model", "by", "value", "rows", "credit", "low", "high"], steps),
        Table(BY_TOKENS, ["task", "model", "tokens in", "tokens out", "credit"], costs),
    ]
    note = (
        "A task without levels goes by hops, in the kinds that have chains of several lengths. "
        "Tokens are the mean for a reply."
    )
    return Section(
        "Difficulty and cost", note, [replace(t, is_printed=False) for t in tables if t.rows]
    )


def _by_task(models: Sequence[ModelScores]) -> Iterator[tuple[str, str, TaskScores]]:
    for task in dict.fromkeys(task for model in models for task in model.tasks):
        yield from ((task, m.model, m.tasks[task]) for m in models if task in m.tasks)


def _cells(summary: TaskScores) -> list[Cell]:
    step, used = summary.below_half_at, summary.tokens
    return [
        summary.n,
        summary.credit,
        *(summary.interval or (None, None)),
        summary.blind,
        summary.scale and ("never" if step is None else f"{summary.scale} {step}"),
        summary.median_error,
        summary.twins_right,
        *((used.input, used.output) if used else (None, None)),
    ]
