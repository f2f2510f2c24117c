import json
from collections import Counter

import pandas as pd
import pytest

from roomspace.core.errors import BadInput
from roomspace.tasks.suites.stepgame.published import PUBLISHED
from roomspace.tasks.suites.stories import read_stories

QUESTION = "Where is B relative to D?"
STORIES = {
    "ok": ["B is above C.", "D is to the left of C.", "E is below D."],
    "wrong": ["B is above C.", "D is to the right of C."],
    "undetermined": ["B is above C.", "D is to the left of E."],
    "contradictory": ["B is above C.", "D is to the left of C.", "E is above E."],
    "unreadable": ["B is behind C.", "D is to the left of C."],
}
TEXT = "".join(
    f"{number} {line}\n"
    for story in STORIES.values()
    for number, line in enumerate([*story, f"{QUESTION}\tupper-right\t1"], 1)
)
ITEMS = [{"story": s, "question": QUESTION, "label": "upper-right"} for s in STORIES.values()]


def test_each_verdict(saved):
    records = list(PUBLISHED.audit(saved(TEXT)))
    assert [record["verdict"] for record in records] == list(STORIES)
    assert records[1]["solved"] == ["upper-left"]
    assert records[1]["chain"] == ["D is to the right of C.", "B is above C."]


def test_import_keeps_the_published_label_beside_our_verdict(saved):
    rows = list(PUBLISHED.generate(saved(TEXT)))
    assert [row["verdict"] for row in rows] == list(STORIES)
    assert [row["answer"] for row in rows] == [["upper-right"]] * 5
    assert [row["hops"] for row in rows] == [2, 2, None, None, None]


@pytest.mark.parametrize(
    "content",
    [
        json.dumps({str(n): item for n, item in enumerate(ITEMS, 8)}, sort_keys=True),
        json.dumps(ITEMS, indent=2),
        "\ufeff" + TEXT.replace("\n", " \r\n\r\n"),
        TEXT.replace("\t", "    ").replace("upper", "Upper"),
        TEXT.encode("utf-16"),
    ],
)
def test_every_form_reads_alike(saved, content):
    assert list(PUBLISHED.generate(saved(content, "other"))) == list(
        PUBLISHED.generate(saved(TEXT))
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "the file is empty"),
        ("{}", "holds no items"),
        (TEXT.replace("2 D is to the left of C.\n", ""), "line 2: expected the number 2"),
        (TEXT + "1 B is above C.\n", "line 18: the last story has no question"),
        (TEXT[:-9], "line 17: a question must be followed by its label"),
        (TEXT.replace("upper-right", "uper-right"), "line 4: .*did you mean 'upper-right'"),
        (f"1 {QUESTION}\tleft\t1", "before any sentence"),
        ("B is above C.", "expected a number and a sentence"),
        ("1 " + "x" * 1000, "limit of 1000 characters"),
        ("".join(f"{n} B is above C.\n" for n in range(1, 502)), "limit of 500 lines"),
        ('{"7": {"story": ["B is above C."], "question": "?"}}', "item 7: label is missing"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_files_are_refused_with_their_place(saved, content, message):
    with pytest.raises(BadInput, match=message):
        list(PUBLISHED.audit(saved(content)))


@pytest.mark.parametrize(
    ("folder", "counts"),
    [
        ("corrected_clean", {"ok": 300}),
        ("corrected_noise", {"ok": 300}),
        ("original_clean", {"ok": 260, "wrong": 27, "contradictory": 12, "undetermined": 1}),
        ("regenerated2024_noise", {"ok": 230, "wrong": 19, "contradictory": 51}),
    ],
)
def test_verdicts_on_the_published_files(shared_data, folder, counts):
    files = (shared_data / "stepgame" / folder).iterdir()
    assert Counter(r["verdict"] for file in files for r in PUBLISHED.audit(file)) == counts


def test_json_lines_read_like_the_json_of_2024(saved):
    item = {"k_hop": 1, "story": ["B is above C."], "question": "Where is B relative to C?"}
    items = [item | {"label": label} for label in ("above", "left")]
    for text in "\n".join(map(json.dumps, items)), json.dumps(dict(enumerate(items))):
        assert [record["verdict"] for record in PUBLISHED.audit(saved(text))] == ["ok", "wrong"]


@pytest.mark.parametrize("join", [list, " ".join, "\n".join])
@pytest.mark.parametrize("form", ["to_parquet", "to_csv", "to_json"])
def test_the_hubs_copies_read_alike(saved, join, form):
    table = pd.DataFrame([item | {"story": join(item["story"])} for item in ITEMS])
    path = saved(getattr(table, form)(), "other")
    assert list(PUBLISHED.generate(path)) == list(PUBLISHED.generate(saved(TEXT)))


def test_published_stories_joined_by_spaces_get_the_same_verdicts(shared_data, saved):
    for folder in "original_noise", "regenerated2024_noise":
        file = next((shared_data / "stepgame" / folder).glob("qa10_*"))
        items = [
            {"story": " ".join(story.sentences), "question": story.question, "label": story.label}
            for story in read_stories(file)
        ]
        joined, kept = (PUBLISHED.audit(path) for path in (saved(json.dumps(items)), file))
        assert [r["verdict"] for r in joined] == [r["verdict"] for r in kept]
