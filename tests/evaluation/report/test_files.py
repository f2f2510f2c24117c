import csv
from html.parser import HTMLParser

import pytest

from roomspace.core.errors import BadInput
from roomspace.evaluation.score import score

NAMES = ["<script>alert(1)</script>", "=1+1", "{{x}} $\\x$"]


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.texts, self.links = [], [], []
        self.feed(path.read_text())

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name == "href"]

    def handle_data(self, text):
        self.texts.append(text)


def test_names_stay_text_in_the_page_the_plots_and_the_tables(toy, replies_file, tmp_path):
    lines = [{"id": f"{n}/yn", "model": m, "reply": m} for m in NAMES for n in range(3)]
    lines.append({"id": "0/fr", "model": NAMES[0], "reply": "south"})
    score(
        toy, replies_file([*lines, {"id": "=2+2", "reply": ""}]), by="kind", report=tmp_path / "r"
    )
    page = Page(tmp_path / "r/index.html")
    assert "script" not in page.tags
    assert set(NAMES) <= set(page.texts)
    assert page.tags.count("img") == 3
    assert all((tmp_path / "r" / link).is_file() for link in page.links if "#" not in link)
    assert (tmp_path / "r/accuracy-by-kind.pdf").read_bytes().startswith(b"%PDF")
    tables = {
        p.stem: list(csv.reader(p.read_text().splitlines())) for p in tmp_path.glob("r/*.csv")
    }
    assert tables["overall"][1][:3] == [NAMES[0], "4", "0.25"]
    assert tables["overall"][2][0] == "'=1+1"
    assert ["'=2+2", "unknown"] in tables["unscored"]


@pytest.mark.usefixtures("no_plots")
def test_a_report_replaces_only_its_own_files(toy, replies_file, tmp_path):
    replies, folder = replies_file([{"id": "0/yn", "reply": "Yes"}]), tmp_path / "r"
    score(toy, replies, by="hops", report=folder)
    (folder / "mine.csv").write_text("mine")
    score(toy, replies, by="kind", report=folder)
    assert [path.name for path in folder.glob("accuracy*")] == ["accuracy-by-kind.csv"]
    assert (folder / "mine.csv").read_text() == "mine"
    with pytest.raises(BadInput, match="not a report's"):
        score(toy, replies, report=tmp_path)


@pytest.mark.parametrize(("name", "is_drawn"), [("模型", False), ("\N{SCRIPT SMALL G}", True)])
def test_a_name_is_drawn_in_a_font_that_has_it_or_warned_of(
    dataset_of, roomspace, replies_file, monkeypatch, name, is_drawn
):
    import matplotlib
    from matplotlib.font_manager import fontManager

    own = [f for f in fontManager.ttflist if f.fname.startswith(matplotlib.get_data_path())]
    monkeypatch.setattr(fontManager, "ttflist", own)
    dataset = dataset_of({"t": [{"id": "1", "kind": "k", "answer": ["a"]}]})
    path = replies_file([{"id": "1", "reply": "a", "model": name}])
    done = roomspace("score", dataset.location, path)
    plot = (path.parent / "replies-report" / "accuracy-by-kind.svg").read_text()
    assert ("no font" not in done.stderr) == is_drawn
    assert "LastResort" not in plot
    assert ("STIX" in plot) if is_drawn else (f">{name}</text>" in plot)


def test_credit_is_plotted_against_level_and_tokens(toy, replies_file, right_replies, tmp_path):
    lines = right_replies(toy, tokens={"input": 5, "output": 300})[::2]
    score(toy, replies_file(lines), by="kind", report=tmp_path / "r")
    for name, last in (
        ("level", "text,replies,hops,10,6,1.0"),
        ("tokens", "text,replies,5.0,300.0"),
    ):
        assert (tmp_path / f"r/credit-by-{name}.csv").read_text().splitlines()[-1].startswith(last)
        assert "mathdefault" not in (tmp_path / f"r/credit-by-{name}.svg").read_text()
