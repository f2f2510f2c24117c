"""Write a dataset's questions for TRL, verl, EasyR1 or LLaMA-Factory."""

import json
import logging
from collections.abc import Callable, Collection, Iterator
from itertools import chain
from pathlib import Path

import yaml

from roomspace.core.errors import BadInput
from roomspace.core.records import Row
from roomspace.evaluation.trainers import layouts
from roomspace.evaluation.trainers.layouts import Layout
from roomspace.output.export import Selection, Target
from roomspace.output.schemas.columns import pictures_of
from roomspace.output.shards import write_parquet
from roomspace.tasks.rewards import answer_key

_REWARD_FILE = '''\
"""Written by `roomspace export`. It needs roomspace installed beside the trainer."""

from roomspace.api.training import {name}_reward as compute_score  # noqa: F401
'''

_log = logging.getLogger(__name__)


def write_trl(selection: Selection, out: Target) -> None:
    """Two configs for `datasets.load_dataset`."""
    configs = []
    for name, layout in ("sft", layouts.TRL_SUPERVISED), ("prompts", layouts.TRL_PROMPTS):
        splits = _write_splits(selection, layout, out.folder / name)
        files = [{"split": split, "path": f"{name}/{split}.parquet"} for split in splits]
        configs.append({"config_name": name, "data_files": files})
    # `datasets` keys its cache on the description, and not on the files' contents.
    content = f"{selection.dataset.manifest.fingerprint} {' '.join(selection.tables)}"
    header = yaml.safe_dump({"configs": [config | {"description": content} for config in configs]})
    (out.folder / "README.md").write_text(f"---\n{header}---\nWritten by `roomspace export`.\n")


def write_verl(selection: Selection, out: Target) -> None:
    _write_splits(selection, layouts.VERL, out.folder)
    (out.folder / "reward.py").write_text(_REWARD_FILE.format(name="verl"))


def write_easyr1(selection: Selection, out: Target) -> None:
    _write_splits(selection, layouts.EASYR1, out.folder)
    source = (
        _REWARD_FILE.format(name="easyr1") + '\nREWARD_NAME, REWARD_TYPE = "roomspace", "batch"\n'
    )
    (out.folder / "reward.py").write_text(source)


def write_sharegpt(selection: Selection, out: Target) -> None:
    info, pictured = {}, has_pictures(selection)
    for split in selection.splits:
        for row in question_rows(selection, split):
            turns = ("human", layouts.with_placeholders(row)), ("gpt", layouts.model_reply(row))
            record: Row = {
                "id": row["id"],
                "conversations": [{"from": who, "value": text} for who, text in turns],
                "answer_key": answer_key(row),
            }
            images = {"images": out.pictures(pictures_of(row))} if pictured else {}
            out.line(f"{split}.jsonl", record | images)
            info[f"roomspace_{split}"] = {
                "file_name": f"{split}.jsonl",
                "formatting": "sharegpt",
                "columns": {"messages": "conversations"} | {name: name for name in images},
            }
    (out.folder / "dataset_info.json").write_text(json.dumps(info, indent=1))


def _for_training(
    write: Callable[[Selection, Target], None],
) -> Callable[[Selection, Target], None]:
    def checked(selection: Selection, out: Target) -> None:
        if out.only_file:
            raise BadInput(f"{out.only_file}: this format has several files, so give a folder")
        if not any(next(question_rows(selection, split), None) for split in selection.splits):
            raise BadInput(f"{selection.dataset.folder.name}: these options leave no question")
        write(selection, out)
        warn_of_test(selection.splits)

    return checked


def warn_of_test(splits: Collection[str]) -> None:
    if "test" in splits:
        _log.warning(
            "Warning: this holds the split 'test', and a model that is trained on it cannot be "
            "scored on it. For training, use the split 'train'."
        )


def question_rows(selection: Selection, split: str) -> Iterator[Row]:
    dataset = selection.dataset
    for table in (table for table in selection.tables if table in dataset.question_tables):
        task = {"task": dataset.manifest.tables[table].task}  # Format 1 has no such column.
        yield from (task | row for row in dataset.rows(table, split=split))


def has_pictures(selection: Selection) -> bool:
    tables = (table for table in selection.tables if table in selection.dataset.question_tables)
    shown = ((table, selection.picture_columns(table)) for table in tables)
    return any(
        pictures_of(row)
        for table, names in shown
        if names
        for _, row in selection.rows(table, names)
    )


def _write_splits(selection: Selection, layout: Layout, folder: Path) -> list[str]:
    """Returns the splits that have rows."""
    written, pictured = [], has_pictures(selection)
    folder.mkdir(exist_ok=True)
    for split in selection.splits:
        rows = (layout.of(row, pictured) for row in question_rows(selection, split))
        if first := next(rows, None):
            write_parquet(
                chain([first], rows), layout.schema(pictured), folder / f"{split}.parquet"
            )
            written.append(split)
    return written


TRAINER_WRITERS = {
    "trl": _for_training(write_trl),
    "verl": _for_training(write_verl),
    "easyr1": _for_training(write_easyr1),
    "sharegpt": _for_training(write_sharegpt),
}
