from roomspace.api import build, load


def test_the_card_names_the_best_shortcut_and_counts_problems(tmp_path):
    build(
        out=tmp_path, size=20, kinds="o2+d2,layout", protocol="paired", renderer="none", workers=1
    )
    dataset = load(tmp_path)
    found = {(b.kind, b.question_type): b for b in dataset.manifest.baselines}
    rows = [row for row in dataset.rows("text") if row["kind"] == "o2+d2" and not row["asked"]]
    idle = sum("distance2" not in row["needs"] for row in rows) / len(rows)
    best = found["o2+d2", "fr"]
    assert (best.shortcut_name, best.shortcut) == ("without distance2", idle) and idle > 0.7
    assert (best.rows, best.distinct) == (40, 20)
    assert found["layout", "yn"].shortcut is None
    assert "without distance2" in (tmp_path / "README.md").read_text()
