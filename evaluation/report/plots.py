"""Plots, at the size of a paper's column. Matplotlib comes with the `eval` extra."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO
from itertools import cycle

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import EngFormatter, MaxNLocator, NullFormatter

from roomspace.core.errors import quoted
from roomspace.evaluation.report.fonts import fonts_for
from roomspace.evaluation.report.section import Section, Table, shown
from roomspace.evaluation.report.sections import CONFUSION, by_title
from roomspace.evaluation.report.summary import BY_LEVEL, BY_TOKENS
from roomspace.evaluation.scoring.assessment import Assessment
from roomspace.evaluation.scoring.measures import BASELINES
from roomspace.evaluation.scoring.scores import ModelScores, TaskScores
from roomspace.evaluation.scoring.summary import HALF

MAX_VALUES = 40
MAX_MATRICES = MAX_PANELS = 12
_PANELS_ACROSS = 4
_LONGEST_LABEL = 60
_NO_FONT = (
    "no font that matplotlib knows has {}, so the PDF plots show boxes; install one, such as "
    "Noto Sans CJK, and delete matplotlib's cache"
)
# Okabe and Ito's colours, which colour-blind readers can tell apart; the shapes serve in print.
_COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
_SHAPES = "osD^vPX*"
_BASELINE_SHAPES = "|x+12"
_BASELINE_OFFSET = 0.25  # Under the intervals, in rows.


@dataclass(frozen=True, slots=True)
class Plot:
    svg: bytes
    pdf: bytes


def plots_of(
    assessment: Assessment, sections: Sequence[Section]
) -> tuple[dict[str, Plot], list[str]]:
    """The plots, by the title of the table that each one shows, and any warnings."""
    groups = assessment.results.groups
    values = (value for column in groups for value in (column, *groups[column].cat.categories))
    families, lacking = fonts_for(map(_label, [*assessment.results.models, *values]))
    with warnings.catch_warnings(), matplotlib.rc_context():
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        matplotlib.rcdefaults()
        matplotlib.rcParams["font.family"] = families
        # Text that is left as text is drawn by the browser, with fonts of its own.
        matplotlib.rcParams["svg.fonttype"] = "none" if lacking else "path"
        matplotlib.rcParams["font.size"] = 8
        matplotlib.rcParams["pdf.fonttype"] = 42  # Publishers refuse Type 3 fonts.
        matplotlib.rcParams["svg.hashsalt"] = "roomspace"
        matplotlib.rcParams["text.parse_math"] = False
        plots = {title: _saved(figure) for title, figure in _figures(assessment, sections)}
    return plots, [_NO_FONT.format(quoted(lacking))] if lacking else []


def _figures(assessment: Assessment, sections: Sequence[Section]) -> Iterator[tuple[str, Figure]]:
    for column, values in assessment.results.groups.items():
        if len(order := list(values.cat.categories)) <= MAX_VALUES:
            yield by_title(column), _accuracy(assessment.scores.models, column, order)
    curves = {BY_LEVEL: _by_level, BY_TOKENS: _by_tokens}
    for section in sections:
        for table in (table for table in section.tables if table.title in curves):
            yield table.title, curves[table.title](assessment.scores.models)
        if section.title == CONFUSION:
            yield from ((table.title, _matrix(table)) for table in section.tables[:MAX_MATRICES])


def _saved(figure: Figure) -> Plot:
    svg, pdf = BytesIO(), BytesIO()
    figure.savefig(svg, format="svg", bbox_inches="tight", metadata={"Date": None})
    figure.savefig(pdf, format="pdf", bbox_inches="tight", metadata={"CreationDate": None})
    return Plot(svg.getvalue(), pdf.getvalue())


def _label(text: str) -> str:
    return shown(text if len(text) <= _LONGEST_LABEL else f"…{text[-_LONGEST_LABEL:]}")


def _accuracy(models: Sequence[ModelScores], column: str, values: list[str]) -> Figure:
    figure = Figure(figsize=(2.3, 0.3 + len(values) * (0.14 + 0.08 * len(models))))
    axes = figure.add_axes((0, 0, 1, 1))
    baselines = list(_baselines(axes, models[0], column, values))
    lines = []
    offsets = np.linspace(-0.5, _BASELINE_OFFSET + 0.1, len(models) + 2)[1:-1]
    for model, offset, colour, shape in zip(models, offsets, cycle(_COLOURS), cycle(_SHAPES)):
        groups = model.by[column]
        places = np.array([values.index(value) for value in groups]) + offset
        bounds = np.array([f.interval or (np.nan, np.nan) for f in groups.values()])
        axes.hlines(places, bounds[:, 0], bounds[:, 1], color=colour, linewidth=1.2)
        accuracies = [figures.accuracy for figures in groups.values()]
        (line,) = axes.plot(accuracies, places, shape, color=colour, markersize=4)
        lines.append((line, _label(model.model)))
    axes.set_yticks(range(len(values)), map(_label, values))
    axes.set(xlim=(-0.03, 1.03), ylim=(len(values) - 0.5, -0.5), ylabel=_label(column))
    axes.set_xlabel("accuracy, with 95% interval")
    axes.grid(axis="x", color="0.92")
    axes.set_axisbelow(True)
    axes.spines[["top", "right"]].set_visible(False)
    handles, labels = zip(*lines, *baselines, strict=True)
    axes.legend(handles, labels, loc="lower left", bbox_to_anchor=(0, 1), frameon=False)
    return figure


def _baselines(
    axes: Axes, model: ModelScores, column: str, values: list[str]
) -> Iterator[tuple[Line2D, str]]:
    for name, shape in zip(BASELINES, _BASELINE_SHAPES, strict=True):
        known = {v: f.baselines[name] for v, f in model.by[column].items() if name in f.baselines}
        if known:
            places = [values.index(value) + _BASELINE_OFFSET for value in known]
            yield axes.plot(list(known.values()), places, shape, color="0.5", markersize=5)[0], name


def _by_level(models: Sequence[ModelScores]) -> Figure:
    def draw(axes: Axes, summary: TaskScores, colour: str, shape: str) -> None:
        steps, credits = list(summary.steps), [at.credit for at in summary.steps.values()]
        bounds = np.array([at.interval or (np.nan, np.nan) for at in summary.steps.values()])
        axes.vlines(steps, bounds[:, 0], bounds[:, 1], color=colour, alpha=0.3, linewidth=2)
        axes.plot(steps, credits, marker=shape, color=colour, markersize=4, linewidth=1.2)
        axes.axhline(HALF, color="0.5", linewidth=0.6, linestyle=":")
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
        axes.set_xlabel(summary.scale or "")

    return _panels(models, lambda summary: bool(summary.steps), draw)


def _by_tokens(models: Sequence[ModelScores]) -> Figure:
    def spent(summary: TaskScores) -> float:
        used = summary.tokens
        return max(1, (used.output or 0) / used.replies if used else 0)

    powers = np.log10([spent(summary) for model in models for summary in model.tasks.values()])
    limits = 10 ** np.floor(powers.min()) / 1.3, 10 ** np.floor(powers.max() + 1) * 1.3

    def draw(axes: Axes, summary: TaskScores, colour: str, shape: str) -> None:
        if summary.interval:
            axes.vlines(spent(summary), *summary.interval, color=colour, alpha=0.3, linewidth=2)
        axes.plot(spent(summary), summary.credit, shape, color=colour, markersize=5)
        axes.set(xscale="log", xlim=limits, xlabel="output tokens a reply")
        axes.xaxis.set_major_formatter(EngFormatter(sep=""))
        axes.xaxis.set_minor_formatter(NullFormatter())

    return _panels(models, lambda s: bool(s.tokens and s.tokens.output is not None), draw)


def _panels(
    models: Sequence[ModelScores],
    has_figures: Callable[[TaskScores], bool],
    draw: Callable[[Axes, TaskScores, str, str], None],
) -> Figure:
    """Credit, in a panel for each task."""
    drawn = (task for model in models for task, s in model.tasks.items() if has_figures(s))
    tasks = list(dict.fromkeys(drawn))[:MAX_PANELS]
    across, down = min(len(tasks), _PANELS_ACROSS), -(-len(tasks) // _PANELS_ACROSS)
    figure = Figure(figsize=(0.5 + 1.7 * across, 1.9 * down), layout="constrained")
    styles = list(zip(models, cycle(_COLOURS), cycle(_SHAPES)))
    for place, task in enumerate(tasks):
        axes = figure.add_subplot(down, across, place + 1)
        for model, colour, shape in styles:
            if task in model.tasks and has_figures(model.tasks[task]):
                draw(axes, model.tasks[task], colour, shape)
        axes.set(ylim=(-0.03, 1.03), ylabel="" if place % across else "credit", title=_label(task))
        axes.spines[["top", "right"]].set_visible(False)
    handles = [
        Line2D([], [], color=colour, marker=shape, markersize=4) for _, colour, shape in styles
    ]
    labels = [_label(model.model) for model in models]
    figure.legend(handles, labels, loc="lower left", bbox_to_anchor=(0, 1), frameon=False)
    return figure


def _matrix(table: Table) -> Figure:
    counts = np.array([line[1:] for line in table.rows], dtype=int)
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    figure = Figure(figsize=(0.28 * counts.shape[1], 0.28 * counts.shape[0]))
    axes = figure.add_axes((0, 0, 1, 1))
    axes.pcolormesh(shares, cmap="Blues", vmin=0, vmax=1, edgecolors="white", linewidth=0.5)
    for (line, place), count in np.ndenumerate(counts):
        if count:
            colour = "white" if shares[line, place] > 0.55 else "black"
            axes.text(
                place + 0.5, line + 0.5, str(count), color=colour, ha="center", va="center", size=6
            )
    given, right = table.headers[1:], [shown(line[0]) for line in table.rows]
    axes.set_xticks(np.arange(len(given)) + 0.5, given, rotation=45, ha="right")
    axes.set_yticks(np.arange(len(right)) + 0.5, right)
    axes.set(xlabel="answer given", ylabel="right answer", ylim=(len(right), 0))
    axes.spines[:].set_visible(False)
    return figure
