import pickle

import pytest

from roomspace.api import BadInput
from roomspace.api.training import register_reasoning_gym
from roomspace.tasks.registry import tasks_of
from roomspace.tasks.task import Suite

gym = pytest.importorskip("reasoning_gym", reason="needs the extra reasoning-gym")
LIGHT = {"kinds": "o2", "views": "top_down"}


def dataset(size=6, seed=1, **options):
    register_reasoning_gym()
    return gym.create_dataset("roomspace", size=size, seed=seed, options=options)


@pytest.mark.parametrize("task", ["text", *(name for name in tasks_of(Suite) if name != "blocks")])
def test_the_answer_earns_all_and_tricks_nothing(task):
    made = dataset(size=3, tasks=task)
    for entry in made:
        answer = entry["answer"]
        for reply in answer, f"Answer: {answer}", f"I see.\n<answer>{answer}</answer>":
            assert made.score_answer(reply, entry) == 1
        assert {made.score_answer(reply, entry) for reply in (None, "", entry["question"])} == {0}


@pytest.mark.parametrize("options", [LIGHT, {"tasks": "stepgame"}])
def test_an_item_depends_only_on_the_seed_and_its_index(options):
    made = dataset(**options)
    entries = list(made)
    assert len({entry["question"] for entry in entries}) == len(made) == 6
    assert dataset(**options)[4] == pickle.loads(pickle.dumps(made))[4] == entries[4]
    assert dataset(seed=2, **options)[3] not in entries


def test_a_finite_suite_fills_any_size():
    assert len(list(dataset(size=1200, tasks="rcc8"))) == 1200


def test_in_a_composite():
    register_reasoning_gym()
    spec = gym.composite.DatasetSpec
    parts = [spec("roomspace", 1, {"options": LIGHT}), spec("shortest_path", 1, {})]
    made = gym.create_dataset("composite", size=10, seed=1, datasets=parts)
    entries = list(made)
    assert {e["metadata"]["source_dataset"] for e in entries} == {"roomspace", "shortest_path"}
    for entry in entries:
        score = gym.get_score_answer_fn(entry["metadata"]["source_dataset"])
        assert made.score_answer(entry["answer"], entry) == score(entry["answer"], entry) == 1


def test_pictures_are_refused():
    with pytest.raises(BadInput, match="no place for pictures"):
        dataset(tasks="visual")
