"""An assessment, laid out as sections."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from statistics import mean, stdev

from roomspace.evaluation.extensions.registry import EXTENSIONS
from roomspace.evaluation.report.section import Cell, Section, Table
from roomspace.evaluation.report.summary import curves_section, summary_section
from roomspace.evaluation.scoring.assessment import Assessment
from roomspace.evaluation.scoring.confusion import OTHERS, confusions
from roomspace.evaluation.scoring.judge import is_free_answer
from roomspace.evaluation.scoring.marked import Marked
from roomspace.evaluation.scoring.measures import BASELINES, JACCARD, SET_MEASURES
from roomspace.evaluation.scoring.scores import Figures, Scores

ACCURACY, CONFUSION = "Accuracy", "Confusion of directions"


def sections_of(assessment: Assessment) -> list[Section]:
    scores, marked = assessment.scores, assessment.matching.marked
    sections = [
        summary_section(scores.models),
        _failures(assessment),
        _comparison(assessment),
        curves_section(scores.models),
        _accuracy(assessment),
        _sets(scores, assessment.by),
        _repeats(scores),
        *(e.section([one for one in marked if one.table in e.tables]) for e in EXTENSIONS),
        _confusion(marked),
    ]
    return [section for section in sections if section and (section.tables or section.figures)]


def by_title(column: str) -> str:
    return f"Accuracy by {column}"


def _accuracy(assessment: Assessment) -> Section:
    models = assessment.scores.models
    overall = [([model.model], model) for model in models]
    names = dict.fromkeys(n for model in models for n in model.measures if n not in SET_MEASURES)
    others: list[list[Cell]] = [[model.model, *map(model.measures.get, names)] for model in models]
    tables = [
        _accuracy_table("Overall", ["model"], overall),
        Table("Other measures", ["model", *names], others),
    ]
    for column, values in assessment.results.groups.items():
        lines = [
            ([value, model.model][: len(models[:2])], model.by[column][value])
            for value in values.cat.categories
            for model in models
            if value in model.by[column]
        ]
        table = _accuracy_table(by_title(column), [column, "model"][: len(models[:2])], lines)
        tables.append(replace(table, is_printed=column in assessment.by))
    note = "Low and high bound the 95% interval, clustered by room. Unparsed replies score 0."
    note += " `roomspace score --by COLUMN` splits the figures by any column."
    return Section(ACCURACY, note + _judge_note(assessment), tables)


def _judge_note(assessment: Assessment) -> str:
    if judge := assessment.scores.judge:
        return f" The grades of free answers are model-labelled, by {judge}."
    if any(map(is_free_answer, assessment.matching.marked)):
        return " Free answers had to match word for word; --judge has a model grade them."
    return ""


def _accuracy_table(
    title: str, keys: list[str], lines: Sequence[tuple[Sequence[str], Figures]]
) -> Table:
    baselines = [name for name in BASELINES if any(name in f.baselines for _, f in lines)]
    rows: list[list[Cell]] = [
        [*key, f.n, f.accuracy, *_bounds(f.interval), f.unparsed, *map(f.baselines.get, baselines)]
        for key, f in lines
    ]
    return Table(title, [*keys, "rows", "accuracy", "low", "high", "unparsed", *baselines], rows)


def _bounds(interval: tuple[float, float] | None) -> tuple[Cell, Cell]:
    return interval or (None, None)


def _failures(assessment: Assessment) -> Section:
    failures = assessment.matching.failures
    rows: list[list[Cell]] = [[m, *counted] for m in failures for counted in failures[m].items()]
    note = "The provider sent an error in place of a reply. No other figure counts these."
    table = Table("Failed requests", ["model", "cause", "requests"], rows)
    return Section(table.title, note, [table] if rows else [])


def _sets(scores: Scores, by: Sequence[str]) -> Section:
    rows: list[list[Cell]] = []
    for model in scores.models:
        kinds = model.by.get("kind", {})
        for kind, figures in [("all", model), *(kinds.items() if len(kinds) > 1 else ())]:
            if JACCARD in figures.measures:
                rows.append([model.model, kind, *map(figures.measures.get, SET_MEASURES)])
    note = "Where several choices can be right. An answer is consistent if it names no wrong one."
    table = Table("Set answers", ["model", "kind", *SET_MEASURES], rows, "kind" in by)
    return Section("Find-relation questions", note, [table] if rows else [])


def _repeats(scores: Scores) -> Section:
    rows: list[list[Cell]] = [
        [model.model, len(r), mean(r), stdev(r), min(r), max(r), model.prediction_margin]
        for model in scores.models
        if len(r := model.repeats) > 1
    ]
    note = "The mean of as many repeats again should fall within the margin, 95 times in 100."
    headers = ["model", "repeats", "mean", "deviation", "lowest", "highest", "margin"]
    return Section("Repeats", note, [Table("Spread over repeats", headers, rows)] if rows else [])


def _comparison(assessment: Assessment) -> Section | None:
    results, differences = assessment.results, assessment.scores.differences
    if not differences:
        return None
    pairs: list[list[Cell]] = [
        [d.first, d.second, d.n, d.difference, *_bounds(d.interval)] for d in differences
    ]
    levels: list[list[Cell]] = [
        [level, model, rows, accuracy]
        for level, rows, accuracies in results.difficulty()
        for model, accuracy in zip(results.models, accuracies, strict=True)
    ]
    note = (
        "A difference is the first model's accuracy less the second's, on the rows that both "
        "answered. A row is easy if at least 5 in 6 of the models got it right, and hard if fewer "
        "than 2 in 6 did."
    )
    tables = [
        Table(
            "Paired differences", ["first", "second", "rows", "difference", "low", "high"], pairs
        ),
        Table("Difficulty levels", ["level", "model", "rows", "weighted accuracy"], levels),
    ]
    return Section("Models compared", note, [table for table in tables if table.rows])


def _confusion(marked: Iterable[Marked]) -> Section:
    tables = [
        Table(
            f"Directions given by {matrix.model} on {matrix.table}",
            ["right answer", *matrix.directions, *OTHERS],
            [[name, *line] for name, line in zip(matrix.directions, matrix.counts, strict=True)],
            is_printed=False,
        )
        for matrix in confusions(marked)
    ]
    note = "Of the questions where exactly one direction is right."
    return Section(CONFUSION, note, tables)
