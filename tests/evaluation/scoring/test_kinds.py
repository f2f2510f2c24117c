from roomspace.api import score


def test_kinds_of_one_name_in_two_tasks_are_not_pooled(dataset_of, replies_file):
    row = {"kind": "count", "question_type": "count", "answer": ["2"], "frame_ids": ["f"]}
    dataset = dataset_of({table: [row | {"id": table}] for table in ("mine", "yours")})
    lines = [{"id": "mine", "reply": "Answer: 2"}, {"id": "yours", "reply": "Answer: 3"}]
    by_kind = score(dataset, replies_file(lines)).models[0].by["kind"]
    assert {kind: one.accuracy for kind, one in by_kind.items()} == {
        "mine count": 1,
        "yours count": 0,
    }
