from collections import Counter

import pandas as pd
import pytest

from roomspace.core.errors import BadInput
from roomspace.tasks.suites.babi.published import PUBLISHED

TEXT = """\
1 The star is above the red cross.
2 The heart is to the left of the red cross.
3 Is the star to the right of the heart?\tyes\t1 2
4 Is the heart above the star?\tyes\t1 2
5 Is the moon above the star?\tno\t1
1 The barn is north of the gym.
2 The barn is west of the porch.
3 How do you go from the porch to the gym?\tw,s\t2 1
4 How do you go from the gym to the porch?\te,n\t2 1
"""


def test_each_question_gets_a_verdict(saved):
    verdicts = [record["verdict"] for record in PUBLISHED.audit(saved(TEXT))]
    assert verdicts == ["ok", "wrong", "undetermined", "ok", "wrong"]


def test_imported_rows_are_marked_by_their_task(saved):
    rows = list(PUBLISHED.generate(saved(TEXT)))
    assert [row["kind"] for row in rows] == ["babi17"] * 3 + ["babi19"] * 2
    assert "?" not in rows[1]["story"]
    assert PUBLISHED.mark(rows[0], "Answer: yes").credit == 1
    assert PUBLISHED.mark(rows[3], "Answer: west, south").credit == 1
    assert PUBLISHED.mark(rows[3], "Answer: south, west").credit == 0


def test_another_task_is_refused(saved):
    with pytest.raises(BadInput, match=r"line 2: .*only tasks 17 and 19"):
        list(PUBLISHED.generate(saved("1 Ann went home.\n2 Where is Ann?\thome\t1\n")))


def test_the_published_test_sets_pass(shared_data):
    for file in (shared_data / "babi").iterdir():
        assert Counter(record["verdict"] for record in PUBLISHED.audit(file)) == {"ok": 1000}


def test_the_hubs_copies_are_read(saved):
    told = ["The barn is north of the gym.", "The barn is west of the porch."]
    asked = "How do you go from the porch to the gym?"
    route = {"passage": "\n".join([*told, ""]), "question": asked, "answer": "w,s", "task": 19}
    other = {"passage": "Ann went home.", "question": "Is Ann home?", "answer": "yes", "task": 6}
    lines = {"text": [*told, asked], "answer": ["", "", "w,s"], "type": [0, 0, 1]}
    for records in [other, route], [{"story": lines}]:
        (record,) = PUBLISHED.audit(saved(pd.DataFrame(records).to_parquet()))
        assert (record["verdict"], record["label"]) == ("ok", ["west", "south"])
