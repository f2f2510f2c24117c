import re

import pytest

from roomspace.api import load, score
from roomspace.evaluation.circular import rotations
from roomspace.evaluation.methods.method import Item


@pytest.mark.parametrize(
    ("choices", "prompts"),
    [
        (
            ["a", "b", "c"],
            ["a, b, c? Of: a, b, c.", "a, b, c? Of: b, c, a.", "a, b, c? Of: c, a, b."],
        ),
        (["x (1)", "y"], ["Are:\n- x (1)\n- y\n\nSay.", "Are:\n- y\n- x (1)\n\nSay."]),
        (["in", "out"], ["Of: in (near), out (far).", "Of: out (far), in (near)."]),
        (["Yes", "No"], ['"Answer: Yes" or "Answer: No"', '"Answer: No" or "Answer: Yes"']),
        (["north", "east"], ["Of: north, east-ish."]),
        ([], ["How many?"]),
    ],
)
def test_only_the_list_of_choices_turns(choices, prompts):
    item = Item("t", {"choices": choices}, prompts[0])
    assert [one.prompt for one in rotations(item)] == prompts


def test_every_room_question_lists_its_choices(small_dataset):
    dataset = load(small_dataset)
    for table in dataset.question_tables:
        for row in dataset.rows(table, ["id", "prompt", "choices"]):
            prompts = {one.prompt for one in rotations(Item(table, row, row["prompt"]))}
            assert len(prompts) == max(1, len(row["choices"])), row["id"]


@pytest.mark.parametrize(("knows", "accuracy", "stored_order"), [(True, 1, 1), (False, 0, 1)])
def test_a_liking_for_the_first_choice_earns_nothing(
    dataset_of, scripted, roomspace, knows, accuracy, stored_order
):
    row = {"id": "1", "prompt": "Of: bed, desk, sofa.", "choices": ["bed", "desk", "sofa"]}
    dataset = dataset_of({"text": [row | {"answer": ["bed"]}]})
    sent = scripted(lambda said, _: "bed" if knows else re.search(r"Of: (\w+)", said[0].text)[1])
    roomspace("eval", dataset.location, "--model", "mockllm/model", "--circular")
    (model,) = score(dataset, "made-replies.jsonl").models
    assert (len(sent), model.accuracy) == (3, accuracy)
    assert model.measures["accuracy in the stored order"] == stored_order


def test_rotations_are_marked_against_what_each_one_showed(roomspace, tmp_path, replies_file):
    def accuracy(folder, replies_to):
        table = load(folder).question_tables[0]
        lines = [
            {"id": row["id"], "reply": texts[0], "details": {"rotations": texts[1:]}}
            for row in load(folder).rows(table)
            if (texts := replies_to(row))
        ]
        return score(folder, replies_file(lines)).accuracy

    roomspace("suite", "rcc8", "--size", 20, "--out", tmp_path / "rcc8")
    assert accuracy(tmp_path / "rcc8", lambda row: [f"Answer: {', '.join(row['answer'])}"] * 8) == 1
    (tmp_path / "own.csv").write_text("question,A,B,answer\nCapital of Italy?,Rome,Oslo,A\n")
    roomspace("import", "questions", tmp_path / "own.csv", "--out", tmp_path / "own")
    assert accuracy(tmp_path / "own", lambda row: ["Answer: A", "Answer: B"]) == 1
    assert accuracy(tmp_path / "own", lambda row: ["Answer: A", "Answer: A"]) == 0
