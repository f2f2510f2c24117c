import asyncio

from roomspace.evaluation.evaluation_set import EvaluationSet
from roomspace.evaluation.settings import RowSelection, Settings


def conversation(eval_set, item):
    sent = []

    async def chat(messages):
        sent.extend(messages)
        return ""

    asyncio.run(eval_set.method.attempt(item, chat, eval_set.settings))
    return sent


def test_a_limit_is_scattered_and_within_any_larger_one(toy):
    few, more = (EvaluationSet.of(toy, RowSelection(limit=n), Settings()).ids for n in (6, 12))
    assert (len(few), len(more), few < more) == (6, 12, True)
    assert len({row_id.partition("/")[0] for row_id in few}) > 3


def test_shots_are_worked_examples_of_the_kind_from_other_rooms(toy):
    eval_set = EvaluationSet.of(toy, RowSelection(), Settings(shots=11))
    for item in eval_set.items():
        rooms = [example.row["scene_id"] for example in item.examples]
        assert sorted([*rooms, item.row["scene_id"]]) == list(range(12))
        assert {example.row["kind"] for example in item.examples} == {item.row["kind"]}
    sent, first = conversation(eval_set, item), item.examples[0].row
    assert [message.role for message in sent] == ["user", "assistant"] * 11 + ["user"]
    assert sent[1].text == f"Proof {first['scene_id']}.\nAnswer: {', '.join(first['answer'])}"
    assert (sent[0].text, sent[-1].text) == (first["prompt"], item.row["prompt"])


def test_each_prompt_adds_to_the_one_before(toy):
    eval_sets = [
        EvaluationSet.of(toy, RowSelection(), Settings(prompt=p)) for p in ("bare", "guided", "cot")
    ]
    bare, guided, cot = (
        conversation(eval_set, next(eval_set.items()))[0].text for eval_set in eval_sets
    )
    assert bare == "Could it? 0/yn"
    assert guided.endswith(f"\n\n{bare}")
    assert cot.startswith(f"{guided}\n\nReason step by step")


def test_any_table_with_an_image_column_sends_it(dataset_of):
    row = {"id": "a", "kind": "k", "question_type": "t", "prompt": "?", "answer": ["x"]}
    dataset = dataset_of({"blocks": [row | {"image": {"bytes": b"\x89PNG", "path": ""}}]})
    eval_set = EvaluationSet.of(dataset, RowSelection(), Settings())
    assert conversation(eval_set, next(eval_set.items()))[0].images == (b"\x89PNG",)
