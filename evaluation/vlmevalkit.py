"""Write a dataset's questions as VLMEvalKit's TSV files."""

import base64
import csv
import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product
from string import ascii_uppercase
from typing import NamedTuple

from roomspace.core.errors import BadInput
from roomspace.core.records import Row
from roomspace.evaluation.trainers.exports import question_rows
from roomspace.output.export import Selection, Target
from roomspace.output.schemas.columns import pictures_of
from roomspace.tasks.answers.writing import LABEL, SET_TYPES
from roomspace.tasks.rewards import answer_key


class _FileForm(NamedTuple):
    """It treats all rows of a file alike, and drops any that lacks a picture where others have."""

    lettered: bool
    pictured: bool

    @classmethod
    def of(cls, row: Row) -> "_FileForm":
        # It knows only one right letter, and that a set has one member would be a hint.
        single = len(row["answer"]) == 1 and row["question_type"] not in SET_TYPES
        lettered = single and 1 < len(row["choices"]) <= len(ascii_uppercase)
        return cls(lettered, bool(pictures_of(row)))

    @property
    def name(self) -> str:
        """Its models are prompted for a letter unless the name says `openended`."""
        return ("choice" if self.lettered else "openended") + "_pictures" * self.pictured

    @property
    def picture_columns(self) -> list[str]:
        """An open question must have a list of pictures, if only an empty one."""
        return ["image"] * self.pictured + ["image_path"] * (self.pictured or not self.lettered)


def write_vlmevalkit(selection: Selection, out: Target) -> None:
    if out.only_file:
        raise BadInput(f"{out.only_file}: this format has several files, so give a folder")
    tables = [table for table in selection.tables if table in selection.dataset.question_tables]
    for table, split in product(tables, selection.splits):
        one = replace(selection, tables=[table], splits=[split])
        most_choices: dict[_FileForm, int] = {}
        for row in question_rows(one, split):
            form = _FileForm.of(row)
            most_choices[form] = max(most_choices.get(form, 0), len(row["choices"]) * form.lettered)
        for form, count in most_choices.items():
            names = ["index", "id", "category", "question", *ascii_uppercase[:count], "answer"]
            names += ["answer_key", *form.picture_columns]
            rows = (row for row in question_rows(one, split) if _FileForm.of(row) == form)
            path = out.folder / f"roomspace_{table}_{split}_{form.name}.tsv"
            with path.open("w", encoding="utf-8", newline="") as file:
                writer = csv.DictWriter(file, names, delimiter="\t", extrasaction="ignore")
                writer.writeheader()
                writer.writerows(_records(rows, form))


def _records(rows: Iterable[Row], form: _FileForm) -> Iterator[Row]:
    first_with: dict[str, int] = {}
    for index, row in enumerate(rows):
        record = {
            "index": index,
            "id": row["id"],
            "category": row["kind"],
            "question": row["prompt"],
            "answer": ", ".join(row["answer"]),
            "answer_key": answer_key(row),
        }
        if form.lettered:
            body, _, ending = row["prompt"].rpartition("\n\n")
            record["question"] = body if body and LABEL.strip() in ending else row["prompt"]
            record["answer"] = ascii_uppercase[row["choices"].index(row["answer"][0])]
            record |= zip(ascii_uppercase, row["choices"], strict=False)
        pictures = [picture["bytes"] for picture in pictures_of(row)]
        # It unpacks pictures under these names and keeps them, so one name must mean one picture.
        names = _cell([f"{hashlib.sha256(picture).hexdigest()[:20]}.png" for picture in pictures])
        first = first_with.setdefault(names, index)  # A short cell names a row with the same.
        image = first if first < index else _cell([base64.b64encode(p).decode() for p in pictures])
        yield record | {"image": image, "image_path": names}


def _cell(values: list[str]) -> str:
    return values[0] if len(values) == 1 else str(values)
