import io
import re
from urllib.parse import unquote
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from roomspace.evaluation.report import files
from roomspace.evaluation.report.drawings import against_truth, pointed_at
from roomspace.evaluation.report.examples import examples_of, sampled_replies
from roomspace.evaluation.score import assess_files, score
from roomspace.tasks.answers.regions import stored_region


def flat(grey):
    Image.new("RGB", (80, 60), (grey,) * 3).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def pixels(picture):
    return np.asarray(Image.open(io.BytesIO(picture))).astype(int)


def row(name, **more):
    blank = {"kind": "k", "question_type": "choice", "prompt": "?", "choices": ["a", "b"]}
    return blank | {"id": name, "answer": ["a"]} | more


def test_replies_come_from_all_over_the_run(dataset_of, replies_file):
    tables = {"long": [row(f"{n}") for n in range(600)], "short": [row("x"), row("y")]}
    lines = [{"id": one["id"], "reply": "b"} for rows in tables.values() for one in rows]
    marked = assess_files(dataset_of(tables), replies_file(lines), (), None).matching.marked
    ids = {one.row["id"] for one in sampled_replies(marked, 30)}
    assert len(ids) == 30 and ids > {"x", "y"}
    assert {int(name) // 100 for name in ids - {"x", "y"}} == set(range(6))


def test_a_reply_stands_beside_its_pictures_with_the_evidence_among_them(dataset_of, replies_file):
    images = [{"bytes": flat(10 * n), "path": None} for n in range(20)]
    rows = [row("other", images=images[:1], evidence=[0]), row("q", images=images, evidence=[5, 6])]
    dataset = dataset_of({"t": rows})
    assessment = assess_files(dataset, replies_file([{"id": "q", "reply": "b"}]), (), None)
    (example,) = examples_of(dataset, assessment.matching.marked)
    shown = {round(pixels(f.image).mean() / 10): f.caption for f in example.figures}
    assert list(shown) == sorted(shown) and {0, 19} < set(shown)
    assert (shown[5], example.note) == ("Picture 6 (evidence)", "6 of its 20 pictures.")


def test_a_map_is_drawn_against_the_truth_with_ahead_upwards():
    asked = row("m", question_type="map", choices=[], answer=["<a>: 0.00, 2.00", "b: -1.00, 0.00"])
    drawing = ElementTree.fromstring(against_truth(asked, ["<a>: 1.00, 2.00"]))

    def places(kind):
        moves = (shape.get("transform") for shape in drawing if shape.get("class") == kind)
        return np.array([re.findall(r"[\d.]+", move) for move in moves], float)

    metre = float(drawing[0].get("width")) * np.array([1, -1])
    assert (places("truth") - places("camera")) / metre == pytest.approx(
        np.array([[0, 2], [-1, 0]])
    )
    assert (places("reply") - places("camera")) / metre == pytest.approx(np.array([[1, 2]]))
    assert "<a>" in drawing.itertext()
    assert against_truth(asked, None) and against_truth(asked, ["b: 1e300, -1e300"])


def test_a_point_is_drawn_with_its_region():
    left = np.broadcast_to(np.arange(80) < 30, (60, 80))
    image = pixels(pointed_at(flat(128), stored_region(left), ["0.75", "0.5"]))
    assert (image[30, 10].argmax(), image[30, 60].argmax(), np.ptp(image[5, 75])) == (1, 0, 0)


def test_ids_lead_to_the_viewer_and_the_contents_to_their_parts(
    dataset_of, replies_file, tmp_path, monkeypatch
):
    monkeypatch.setattr(files, "can_plot", lambda: False)
    name = 'o2+d2/a&b "c"#%'
    lines = [{"id": name, "model": model, "reply": model} for model in "ab"]
    score(dataset_of({"t": [row(name)]}), replies_file(lines), report=tmp_path / "r")
    page = (tmp_path / "r/index.html").read_text()
    path, question = re.search('class="id" href="([^"]*)#question=([^"&#]*)"', page).groups()
    assert (path, unquote(question)) == ("../made-viewer/index.html", name)
    parts = re.findall('<h2 id="([^"]*)">([^<]*)', page)
    assert re.findall('<a href="#([^"]*)">([^<]*)', page) == parts
    assert [title for _, title in parts[:2]] == ["Summary", "Models compared"]
    assert "| t | a | 1 | 1.000 |" in (tmp_path / "r/summary.md").read_text()
    assert "t & b & 1 & 0.000 &" in (tmp_path / "r/summary.tex").read_text()
