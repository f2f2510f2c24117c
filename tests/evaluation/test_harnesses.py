import runpy

import pytest
import yaml
from PIL import Image

from roomspace.evaluation.harnesses import HARNESSES, write_task_files


@pytest.mark.parametrize("harness", HARNESSES)
def test_a_task_files_hooks_exist_and_mark_with_our_reader(toy, tmp_path, harness):
    assert write_task_files(toy, tmp_path, harness) == ["roomspace_text"]
    hooks = runpy.run_path(tmp_path / "roomspace_text.py")

    class Loader(yaml.SafeLoader):
        pass

    Loader.add_constructor("!function", lambda _, n: hooks[n.value.removeprefix("roomspace_text.")])
    task = yaml.load((tmp_path / "roomspace_text.yaml").read_text(), Loader)
    assert (task["dataset_path"], task["dataset_name"]) == (toy.location, "text")
    doc = list(toy.rows("text"))[3]
    assert task["doc_to_text"](doc) == doc["prompt"]
    marks = [task["process_results"](doc, [r]) for r in ("**Answer:** East, N", "north", None)]
    assert [(m["accuracy"], m["unparsed"]) for m in marks] == [(1, 0), (0, 0), (0, 1)]
    assert [metric["metric"] for metric in task["metric_list"]] == list(marks[0])
    if harness == "lmms-eval":
        (message,) = task["doc_to_messages"](doc | {"image": Image.new("L", (2, 2))}, {})
        assert [part["type"] for part in message["content"]] == ["image", "text"]
