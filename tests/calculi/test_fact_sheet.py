import runpy
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def test_the_fact_sheet_shows_todays_codes_words_and_conventions():
    page = runpy.run_path(str(DOCS / "generate" / "calculi.py"))["page"]()
    assert (DOCS / "calculi.md").read_text("utf-8") == page, "run docs/generate/calculi.py"
