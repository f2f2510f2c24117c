"""Write a dataset's questions as VLMEvalKit's TSV files."""

import base64
import csv
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from string import ascii_uppercase

from roomspace.core.errors import BadInput
from roomspace.core.records import Row
from roomspace.evaluation.trainers.exports import has_pictures, question_rows
from roomspace.output.export import Selection, Target
from roomspace.output.schemas.columns import pictures_of
from roomspace.tasks.answers.writing import LABEL
from roomspace.tasks.rewards import answer_key

_SETS = ("fr", "set")  # It knows only one right letter, and that there is one would be a hint.


def write_vlmevalkit(selection: Selection, out: Target) -> None:
    """It takes a whole file as multiple choice or as open questions, so a table may give two."""
    if out.only_file:
        raise BadInput(f"{out.only_file}: this format has several files, so give a folder")
    dataset = selection.dataset
    tables = [table for table in selection.tables if table in dataset.question_tables]
    for table, split in product(tables, selection.splits):
        one = replace(selection, tables=[table], splits=[split])
        keys = dataset.rows(table, ["question_type", "choices", "answer"], split)
        counts = {len(row["choices"]) * _is_lettered(row) for row in keys}
        for form, letters in ("choice", ascii_uppercase[: max(counts, default=0)]), ("open", ""):
            if not (letters if form == "choice" else 0 in counts):
                continue
            rows = (row for row in question_rows(one, split) if _is_lettered(row) == bool(letters))
            names = ["index", "id", "category", "question", *letters, "answer", "answer_key"]
            path = out.folder / f"roomspace_{table}_{split}_{form}.tsv"
            with path.open("w", encoding="utf-8", newline="") as file:
                names += ["image"] * has_pictures(one)
                writer = csv.DictWriter(file, names, delimiter="\t", extrasaction="ignore")
                writer.writeheader()
                writer.writerows(_records(rows))


def _is_lettered(row: Row) -> bool:
    single = len(row["answer"]) == 1 and row["question_type"] not in _SETS
    return single and 0 < len(row["choices"]) <= len(ascii_uppercase)


def _records(rows: Iterator[Row]) -> Iterator[Row]:
    last: tuple[list[Row], int] | None = None
    for index, row in enumerate(rows):
        record = {
            "index": index,
            "id": row["id"],
            "category": row["kind"],
            "question": row["prompt"],
            "answer": ", ".join(row["answer"]),
            "answer_key": answer_key(row),
        }
        if _is_lettered(row):
            body, _, ending = row["prompt"].rpartition("\n\n")
            record["question"] = body if body and LABEL.strip() in ending else row["prompt"]
            record["answer"] = ascii_uppercase[row["choices"].index(row["answer"][0])]
            record |= zip(ascii_uppercase, row["choices"], strict=False)
        if last and last[0] == pictures_of(row):
            record["image"] = last[1]  # A short cell names the row that has the same pictures.
        elif pictures := pictures_of(row):
            cells = [base64.b64encode(picture["bytes"]).decode() for picture in pictures]
            record["image"], last = cells[0] if len(cells) == 1 else str(cells), (pictures, index)
        yield record
