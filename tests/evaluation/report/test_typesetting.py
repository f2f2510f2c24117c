import html
import re

from markdown_it import MarkdownIt

from roomspace.evaluation.report.section import Table
from roomspace.evaluation.report.typesetting import as_latex, as_markdown

NAMES = ["a|b *c* _d_ `e` [f](g)", "<b>&amp; ~~x~~ \\|", "[1] 100% $x^2$ #{\\input} --n"]
TABLE = Table("T", ["model", "credit"], [[name, 0.5] for name in NAMES] + [["two\nlines", None]])


def test_markdown_shows_names_as_they_are():
    page = MarkdownIt("js-default", {"html": True}).render(as_markdown(TABLE))
    cells = [html.unescape(cell) for cell in re.findall("<td[^>]*>([^<]*)</td>", page)]
    assert cells[::2] == [*NAMES, "two lines"]
    assert cells[1::2] == ["0.500"] * 3 + ["–"]


def test_latex_has_no_command_of_a_users():
    lines = as_latex(TABLE).splitlines()
    assert lines[1] == r"\begin{tabular}{lr}"
    assert lines[7:9] == [
        r"{[}1{]} 100\% \$x\textasciicircum{}2\$ \#\{\textbackslash{}input\} -{}-n & 0.500 \\",
        r"two lines & -- \\",
    ]
