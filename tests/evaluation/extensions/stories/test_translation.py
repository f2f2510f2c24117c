import asyncio
from pathlib import Path

import pytest

from roomspace.api import BadInput, build
from roomspace.evaluation.evaluation_set import EvaluationSet
from roomspace.evaluation.extensions.stories.translation import TRANSLATION
from roomspace.evaluation.methods.method import PARSING_ACCURACY, Item
from roomspace.evaluation.settings import RowSelection, Settings
from roomspace.output.dataset import Dataset
from roomspace.tasks.answers.marking import mark_answer
from roomspace.tasks.plugins import unload_plugins

FACTS = [("bed", "N", "desk"), ("desk", "E", "TV")]
ROW = {
    "kind": "o2", "calculus": "cardinal", "view": "top_down", "d": 144, "story": "A story.",
    "facts": [dict(zip(("subject", "relation", "object"), fact, strict=True)) for fact in FACTS],
    "aliases": [{"name": "desk", "alias": "blicket"}], "subject": "bed", "object": "TV",
    "asked": "NE",
}  # fmt: skip


def attempt(item, translation, sent=None):
    async def chat(messages):
        (sent if sent is not None else []).extend(messages)
        return translation

    return asyncio.run(TRANSLATION.attempt(item, chat, Settings()))


@pytest.mark.parametrize(
    ("translation", "reply", "parsed", "found"),
    [
        ("bed | N | blicket\nblicket | E | TV", "Answer: Yes", 1, 1),
        ("Facts:\n1. **The Bed** | n | the blicket.\n| tv | W | blicket |", "Answer: Yes", 1, 1),
        ("bed | N | blicket\nblicket | W | TV", "Answer: No", 0, 0.5),
        ("bed | N | blicket", "", 0, 0.5),
        ("bed | N | blicket\nblicket | E | TV\nbed | S | TV", "", 0, 1),
        ("bed | N | bed\nroom | E | TV", "", 0, 0),
        ("Answer: Yes", "", 0, 0),
    ],
)
def test_the_solver_answers_from_what_was_translated(translation, reply, parsed, found):
    made = attempt(Item("text", ROW, ""), translation)
    assert made.reply == reply
    assert made.measures == {PARSING_ACCURACY: parsed, "facts found": found}


def test_the_worked_examples_solve_every_kind(small_dataset):
    eval_set = EvaluationSet.of(
        Dataset.open(small_dataset), RowSelection(limit=120), Settings(prompt="solver")
    )
    for item in eval_set.items():
        sent = []
        attempt(Item("text", item.row, "", examples=(item,)), "", sent)
        assert item.row["question"] not in sent[0].text
        made = attempt(item, sent[1].text)
        assert made.measures[PARSING_ACCURACY] == mark_answer(item.row, made.reply).credit == 1


def test_a_missing_plug_in_is_named_before_anything_is_asked(tmp_path):
    plugin = Path(__file__).parents[4] / "examples" / "reach.py"
    try:
        build(tmp_path, size=1, kinds="o2+reach", plugin=plugin, renderer="none", workers=1)
        asking = Dataset.open(tmp_path), RowSelection(), Settings(prompt="solver")
        assert EvaluationSet.of(*asking).ids
    finally:
        unload_plugins()
    with pytest.raises(BadInput, match=r"'reach\.py'; install it, or give its file with --plugin"):
        EvaluationSet.of(*asking)
