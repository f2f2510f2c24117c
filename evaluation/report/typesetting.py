"""A table as LaTeX or Markdown, to be pasted into a paper. Users' text stays text."""

import re
from collections.abc import Callable, Iterator

from roomspace.evaluation.report.section import Table, shown

# A bracket or a star after the last line's \\ would be read as its option.
_LATEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {character: f"{{{character}}}" for character in "[]*"}
    | {
        "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}",
        "<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "`": r"\textasciigrave{}",
        "–": "--",
    }
)  # fmt: skip


def as_latex(table: Table) -> str:
    def escaped(text: str) -> str:
        return re.sub("-(?=-)", "-\0", text).translate(_LATEX).replace("\0", "{}")

    head, *body = (f"{' & '.join(cells)} \\\\" for cells in _lines(table, escaped))
    columns = "".join("l" if is_text else "r" for is_text in table.text_columns)
    lines = [
        r"% Needs \usepackage{booktabs}.",
        rf"\begin{{tabular}}{{{columns}}}", r"\toprule", head, r"\midrule", *body, r"\bottomrule",
        r"\end{tabular}",
    ]  # fmt: skip
    return "\n".join(lines) + "\n"


def as_markdown(table: Table) -> str:
    head, *body = _lines(table, lambda text: re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", text))
    rule = ["---" if is_text else "---:" for is_text in table.text_columns]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in (head, rule, *body))


def _lines(table: Table, escaped: Callable[[str], str]) -> Iterator[list[str]]:
    return ([escaped(shown(cell)) for cell in line] for line in (table.headers, *table.rows))
