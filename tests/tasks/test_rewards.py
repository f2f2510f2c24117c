import subprocess
import sys
from itertools import islice
from pathlib import Path

import pandas as pd
import pytest

from roomspace.api import BadInput, load, reward, stream
from roomspace.tasks.answers.marking import mark_answer
from roomspace.tasks.registry import is_about_rooms, tasks_of
from roomspace.tasks.rewards import answer_key
from roomspace.tasks.room_task import RoomTask
from roomspace.tasks.task import Suite

SET = {"question_type": "fr", "choices": ["north", "east", "south"], "answer": ["north", "east"]}


def right_replies(item):
    return [f"Answer: {glue.join(item['answer'])}" for glue in (", ", "; ", "\n")]


@pytest.mark.parametrize(
    "task", [*tasks_of(RoomTask).values(), *tasks_of(Suite).values()], ids=lambda t: t.name
)
def test_it_is_the_scorers_mark_and_cannot_be_gamed(task):
    assert not is_about_rooms(task.key) or task.mark is mark_answer
    for item in islice(stream(tasks=task.name, per_room=6), 6):
        key = answer_key(item)
        assert max(reward(item, reply) for reply in right_replies(item)) == 1
        for reply in *right_replies(item), "Answer: 1", "Answer: north":
            mark = task.mark(item, reply)
            due = mark.right if item["choices"] else mark.credit
            assert reward(item, reply) == reward(key, reply) == due
        tricks = [item["prompt"], "Answer: nan", "", None]
        if not set(item["choices"]) <= set(item["answer"]):
            tricks += [f"Answer: {glue.join(item['choices'])}" for glue in (", ", " or ")]
        assert [reward(key, reply, partial=True) for reply in tricks] == [0] * len(tricks)


def test_partial_credit_is_an_option():
    assert reward(SET, "Answer: north") == 0
    assert reward(SET, "Answer: north", partial=True) == 0.5


def test_a_reply_may_be_a_chat():
    right = {"role": "assistant", "content": "Answer: east, north"}
    blocks = right | {"content": [{"type": "text", "text": right["content"]}]}
    assert [reward(SET, reply) for reply in (right, [right], [blocks])] == [1, 1, 1]
    empty = [], [right, {"role": "assistant", "content": None}], float("nan")
    assert [reward(SET, reply) for reply in empty] == [0, 0, 0]


@pytest.mark.parametrize("reply", [b"Answer: east, north", ["Answer: east, north"], object()])
def test_what_is_no_reply_is_refused(reply):
    with pytest.raises(BadInput, match="neither text nor a chat message"):
        reward(SET, reply)


def test_rows_of_format_1_and_of_pandas():
    stored = Path(__file__).parents[1] / "api/format_1"
    row = next(load(stored).rows("visual"))
    series = pd.read_parquet(stored / "data/text").iloc[0]
    for item in row, series:
        assert reward(item, right_replies(item)[0]) == 1
    item = next(i for i in stream(tasks="stepgame") if i["answer"] == ["above"])
    del item["task"]
    assert reward(item, "Answer: north") == 1


@pytest.mark.parametrize(
    "item", ["Yes", {"answer": ["Yes"]}, SET | {"id": "theirs"}, SET | {"question_type": "point"}]
)
def test_an_item_that_cannot_be_marked_is_refused(item):
    with pytest.raises(BadInput):
        reward(item, "Answer: Yes")


def test_it_loads_nothing_heavy():
    program = f"""
import sys
from roomspace.api import reward
assert reward({SET | {"task": "text"}}, "Answer: east, north") == 1
print(*{{"numba", "dask", "pandas", "numpy", "pyarrow"}} & sys.modules.keys())"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == ""
