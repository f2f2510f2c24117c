"""Write a report: one page, and each table and plot as a file of its own."""

import csv
import io
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, StrictUndefined

from roomspace.core.errors import BadInput
from roomspace.core.writing import staged
from roomspace.evaluation.images import data_url
from roomspace.evaluation.report.examples import examples_of, outcome, sampled_replies
from roomspace.evaluation.report.section import Cell, Section, Table, shown
from roomspace.evaluation.report.summary import SUMMARY
from roomspace.evaluation.report.typesetting import as_latex, as_markdown
from roomspace.evaluation.scoring.assessment import Assessment
from roomspace.evaluation.scoring.matching import describe_unscored
from roomspace.output.dataset import Dataset
from roomspace.output.viewer import site

PAGE = "index.html"
NO_PLOTS = "plots need the 'eval' extra; in a clone of roomspace, run: pip install '.[eval]'"
MOST_WRONG, MOST_RIGHT = 30, 6
OPEN_ROWS, OPEN_REPLIES = 12, 8  # A longer table starts folded, as do the later replies.
_CONTENTS = ".roomspace-report"  # Lists our files, so that a later report removes only those.
_FILE_NAME = re.compile(r"[a-z0-9-]+\.(?:csv|svg|pdf|html|tex|md)")


def can_plot() -> bool:
    return find_spec("matplotlib") is not None


def folder_beside(replies: Path) -> Path | None:
    """None for standard input, or a pipe."""
    is_file = replies.is_file() and not replies.is_relative_to("/dev")
    return replies.with_name(f"{replies.stem}-report") if is_file else None


def write_report(assessment: Assessment, sections: Sequence[Section], folder: Path) -> list[str]:
    """Returns warnings about the plots."""
    folder = folder.expanduser()
    earlier = _earlier_files(folder)
    tables = [table for section in sections for table in section.tables]
    tables += [_marks(assessment), _unscored(assessment)]
    names = _file_names(table.title for table in tables)
    contents = {f"{names[table.title]}.csv": _csv(table) for table in tables}
    for table in (table for table in tables if table.title == SUMMARY):
        for suffix, typeset in ("tex", as_latex), ("md", as_markdown):
            contents[f"{names[SUMMARY]}.{suffix}"] = typeset(table).encode()
    warnings = [NO_PLOTS]
    if can_plot():
        from roomspace.evaluation.report.plots import plots_of

        plots, warnings = plots_of(assessment, sections)
        for title, plot in plots.items():
            contents |= {f"{names[title]}.svg": plot.svg, f"{names[title]}.pdf": plot.pdf}
    contents[PAGE] = _page(assessment, sections, names, contents, warnings, folder).encode()
    with staged(folder, overwrite=True) as scratch:
        (scratch / _CONTENTS).write_text("\n".join(contents))
        for name, data in contents.items():
            (scratch / name).write_bytes(data)
    for name in set(earlier).difference(contents):
        (folder / name).unlink(missing_ok=True)
    return warnings


def _earlier_files(folder: Path) -> list[str]:
    if (folder / _CONTENTS).is_file():
        listed = (folder / _CONTENTS).read_text(errors="replace").split()
        return [name for name in listed if _FILE_NAME.fullmatch(name)]
    if folder.is_dir() and any(folder.iterdir()):
        raise BadInput(f"{folder}: it holds files that are not a report's; choose another --out")
    return []


def _file_names(titles: Iterable[str]) -> dict[str, str]:
    names: dict[str, str] = {}
    for title in titles:
        name = re.sub(r"[^a-z0-9]+", "-", title.lower())[:100].strip("-")
        names[title] = f"{name}-{len(names)}" if name in names.values() else name
    return names


def _marks(assessment: Assessment) -> Table:
    rows: list[list[Cell]] = [
        [m.model, m.row["id"], m.reply.repeat, outcome(m), m.mark.credit,
         ", ".join(m.mark.answer or ()), ", ".join(m.row["answer"])]
        for m in assessment.matching.marked
    ]  # fmt: skip
    return Table("Marks", ["model", "id", "repeat", "outcome", "score", "read", "answer"], rows)


def _unscored(assessment: Assessment) -> Table:
    unscored = assessment.matching.unscored
    return Table("Unscored", ["id", "why"], [[i, why] for why in unscored for i in unscored[why]])


def _csv(table: Table) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_inert, line) for line in (table.headers, *table.rows))
    return text.getvalue().encode()


def _inert(cell: Cell) -> Cell:
    """A spreadsheet would run text that starts like a formula."""
    if isinstance(cell, float):
        return round(cell, 6)
    return f"'{cell}" if isinstance(cell, str) and re.match(r"\s*[=+\-@]|[\t\r]", cell) else cell


def _runs(assessment: Assessment) -> Iterator[tuple[str, str]]:
    settings = {one.model: one.reply.settings for one in assessment.matching.marked}
    for model, used in settings.items():
        if told := [f"{key} {value}" for key, value in used.items() if value is not None]:
            yield model, ", ".join(told)


def _page(
    assessment: Assessment,
    sections: Sequence[Section],
    names: dict[str, str],
    contents: dict[str, bytes],
    warnings: list[str],
    folder: Path,
) -> str:
    marked = assessment.matching.marked
    wrong = sampled_replies((one for one in marked if not one.mark.right), MOST_WRONG)
    right = sampled_replies((one for one in marked if one.mark.right), MOST_RIGHT)
    examples = examples_of(assessment.dataset, [*wrong, *right])
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    environment.filters |= {"shown": shown, "data_url": data_url, "outcome": outcome}
    template = environment.from_string((files(__package__) / "page.html.jinja").read_text("utf-8"))
    return template.render(
        dataset=assessment.dataset,
        name=Path(assessment.dataset.location).name,
        runs=list(_runs(assessment)),
        warnings=[*describe_unscored(assessment.matching.unscored), *warnings],
        sections=sections,
        names=names,
        contents=contents,
        open_rows=OPEN_ROWS,
        open_replies=OPEN_REPLIES,
        wrong=examples[: len(wrong)],
        right=examples[len(wrong) :],
        viewer=_viewer_url(assessment.dataset, folder),
    )


def _viewer_url(dataset: Dataset, folder: Path) -> str:
    """Relative, so that the two folders can be moved or published together."""
    page = (site.usual_folder(dataset) / site.PAGE).resolve()
    try:
        return quote(os.fsencode(Path(os.path.relpath(page, folder.resolve())).as_posix()))
    except ValueError:  # They are on different drives.
        return page.as_uri()
