"""Task files for lm-eval and lmms-eval, and the hooks that those files call.

Both import this module in their own environments, so it needs neither of them.
"""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import yaml

from roomspace.core.errors import BadInput, unknown
from roomspace.core.records import Row
from roomspace.output.dataset import Dataset
from roomspace.output.manifest import task_key
from roomspace.output.schemas.columns import picture_column_names, pictures_of
from roomspace.tasks.answers.writing import right_reply
from roomspace.tasks.registry import find_task
from roomspace.tasks.task import Task

HARNESSES = ("lm-eval", "lmms-eval")
_MAX_TOKENS = 1024
_METRICS = {"accuracy": True, "unparsed": False}
_HOOKS = '''\
"""Written by `roomspace export`. It needs roomspace installed beside the harness."""

from roomspace.evaluation.harnesses import Hooks

_hooks = Hooks({origin}, {table})
{names}
'''


class Hooks:
    """Files already exported call these, so their names and arguments must stay."""

    def __init__(self, origin: str, table: str) -> None:
        self._mark = (find_task(task_key(origin, table)) or Task(name=table)).mark

    def doc_to_text(self, doc: Row, lmms_eval_specific_kwargs: object = None) -> str:
        return str(doc["prompt"])

    def doc_to_target(self, doc: Row) -> str:
        return right_reply(doc)

    def doc_to_visual(self, doc: Row, lmms_eval_specific_kwargs: object = None) -> list[Any]:
        return [picture.convert("RGB") for picture in pictures_of(doc)]

    def doc_to_image(self, doc: Row) -> list[Any]:
        return self.doc_to_visual(doc)

    def doc_to_messages(self, doc: Row, lmms_eval_specific_kwargs: object = None) -> list[Row]:
        pictures = [{"type": "image", "url": picture} for picture in self.doc_to_visual(doc)]
        return [{"role": "user", "content": [*pictures, {"type": "text", "text": doc["prompt"]}]}]

    def process_results(self, doc: Row, results: Sequence[str | None]) -> dict[str, float]:
        mark = self._mark(doc, results[0] or "")
        return {"accuracy": float(mark.right), "unparsed": float(mark.answer is None)}


class _Function(str):
    """YAML's `!function module.name`."""


class _Dumper(yaml.SafeDumper):
    pass


_Dumper.add_representer(_Function, lambda dumper, name: dumper.represent_scalar("!function", name))


def write_task_files(dataset: Dataset, out: Path, harness: str) -> list[str]:
    """Write a task for each question table into the folder `out`, and return their names."""
    if harness not in HARNESSES:
        raise BadInput(unknown("harness", harness, HARNESSES))
    if not dataset.folder.is_local:
        raise BadInput(f"{dataset.folder.name}: {harness} needs the dataset in a local folder")
    if not dataset.question_tables:
        raise BadInput(f"{dataset.folder.name}: the dataset has no questions")
    out.mkdir(parents=True, exist_ok=True)
    names = []
    for table in dataset.question_tables:
        task = _task(dataset, table, harness)
        hooks = [key for key, value in task.items() if isinstance(value, _Function)]
        source = _hooks_source(dataset.manifest.origin, table, hooks)
        (out / f"{task['task']}.py").write_text(source, "utf-8")
        (out / f"{task['task']}.yaml").write_text(yaml.dump(task, Dumper=_Dumper, sort_keys=False))
        names.append(task["task"])
    return names


def _hooks_source(origin: str, table: str, hooks: Iterable[str]) -> str:
    names = "\n".join(f"{hook} = _hooks.{hook}" for hook in hooks)
    return _HOOKS.format(origin=json.dumps(origin), table=json.dumps(table), names=names)


def _task(dataset: Dataset, table: str, harness: str) -> Row:
    name, hooks = f"roomspace_{table}", ["doc_to_text", "doc_to_target", "process_results"]
    # Left to itself, either harness would stop a reply at its first blank line.
    generation: Row = {"until": [], "do_sample": False}
    if harness == "lmms-eval":
        hooks += ["doc_to_visual", "doc_to_messages"]
        own: Row = {"generation_kwargs": generation | {"max_new_tokens": _MAX_TOKENS}}
    else:
        own = {"generation_kwargs": generation | {"max_gen_toks": _MAX_TOKENS}}
        pictures = picture_column_names(dataset.schema(table))
        # lm-eval refuses a text model for a task that has this key, even with no picture in it.
        if pictures and any(map(pictures_of, dataset.rows(table, pictures))):
            own["doc_to_image"] = pictures
            hooks += ["doc_to_image"] * ("images" in pictures)
    return {
        "task": name,
        "dataset_path": dataset.location,
        "dataset_name": table,
        "test_split": dataset.main_split,
        "output_type": "generate_until",
        **own,
        **{hook: _Function(f"{name}.{hook}") for hook in hooks},
        "metric_list": [
            {"metric": metric, "aggregation": "mean", "higher_is_better": better}
            for metric, better in _METRICS.items()
        ],
        "metadata": {"version": dataset.manifest.tables[table].version},
    }
