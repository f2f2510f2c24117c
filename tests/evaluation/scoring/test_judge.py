import json


def test_free_answers_are_graded_once_and_called_model_labelled(
    dataset_of, replies_file, scripted, roomspace
):
    said = {"a": "full", "b": "half", "c": "none", "d": "puzzling", "e": "<think>full"}
    shared = {"kind": "k", "question_type": "free", "prompt": "Why?", "answer": ["Because."]}
    rows = [shared | {"id": name, "choices": []} for name in said]
    rows.append(shared | {"id": "f", "choices": ["Because.", "Not."]})
    dataset = dataset_of({"questions": rows}, "import")
    replies = replies_file([{"id": i, "reply": r} for i, r in (said | {"f": "Because."}).items()])
    grades = {"full": "Answer: 2", "half": "1 of 2.\nAnswer: 1", "none": "0", "puzzling": "Hm."}
    sent = scripted(lambda messages, _: grades[messages[0].text.split("<reply>")[1].split()[0]])
    command = "score", dataset.location, replies, "--no-report"

    scores = json.loads(roomspace(*command, "--judge", "mockllm/judge", "--json").stdout)
    assert (scores["n"], scores["accuracy"], scores["unparsed"]) == (5, 2 / 5, 1 / 5)
    assert scores["models"][0]["measures"]["weighted accuracy"] == 2.5 / 5
    assert (scores["unscored"]["ungraded"], len(sent)) == (1, 4)

    printed = " ".join(roomspace(*command, "--judge", "mockllm/judge").stdout.split())
    assert "model-labelled, by mockllm/judge" in printed
    assert len(sent) == 5  # Only the one that got no grade is asked again.
    assert "--judge" in roomspace(*command).stdout
