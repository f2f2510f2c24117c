"""A dataset as plain files, for tools that do not read Parquet."""

import gzip
import hashlib
import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TypeVar

from shapely.errors import ShapelyError

from roomspace.core.errors import BadInput
from roomspace.core.records import Row
from roomspace.core.writing import staged
from roomspace.output.dataset import FIXED_SCHEMAS, SCENES_TABLE, Dataset
from roomspace.output.schemas.columns import picture_column_names, pictures_of
from roomspace.output.schemas.scenes import GEOMETRY
from roomspace.scenes.procthor.exporting import house_of
from roomspace.scenes.scene import Scene

T = TypeVar("T")

_ONE_FILE = re.compile(r"\.jsonl(\.gz)?$", re.IGNORECASE)


@dataclass(frozen=True)
class Selection:
    dataset: Dataset
    tables: Sequence[str]
    splits: Sequence[str]

    def rows(self, table: str, columns: Sequence[str] | None = None) -> Iterator[tuple[str, Row]]:
        for split in self.splits:
            yield from ((split, row) for row in self.dataset.rows(table, columns, split))

    def picture_columns(self, table: str) -> list[str]:
        return picture_column_names(self.dataset.schema(table))


class Target:
    """Where the files go: a folder of several, or one file with its pictures beside it."""

    def __init__(self, folder: Path, only_file: str | None, stack: ExitStack) -> None:
        self.folder, self.only_file, self._stack = folder, only_file, stack
        self._pictures = f"{_ONE_FILE.sub('', only_file)}-images" if only_file else "images"
        self._open: dict[str, IO[str]] = {}

    def line(self, name: str, record: Row) -> None:
        name = self.only_file or name
        if name not in self._open:
            opener = gzip.open if name.lower().endswith(".gz") else open
            stream = opener(self.folder / name, "wt", encoding="utf-8")
            self._open[name] = self._stack.enter_context(stream)
        try:
            self._open[name].write(json.dumps(record) + "\n")
        except TypeError as error:
            raise BadInput(f"{name}: a column of the dataset cannot be JSON ({error})") from error

    def document(self, name: str, record: Row) -> None:
        """A file to itself, where there is a folder."""
        if self.only_file:
            self.line(name, record)
        else:
            (self.folder / name).write_text(json.dumps(record), encoding="utf-8")

    def pictures(self, cells: Row | list[Row] | None) -> str | list[str | None] | None:
        return list(map(self.picture, cells)) if isinstance(cells, list) else self.picture(cells)

    def picture(self, cell: Row | None) -> str | None:
        """Named by its content, so that a picture which many rows share is written once."""
        if cell is None:
            return None
        digest = hashlib.sha256(cell["bytes"]).hexdigest()
        suffix = "png" if cell["bytes"].startswith(b"\x89PNG") else "jpg"
        name = f"{self._pictures}/{digest[:2]}/{digest[2:24]}.{suffix}"
        if not (path := self.folder / name).exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(cell["bytes"])
        return name


@contextmanager
def target(out: Path, overwrite: bool) -> Iterator[Target]:
    one_file = bool(_ONE_FILE.search(out.name))
    with staged(out, overwrite=overwrite, beside=one_file) as folder, ExitStack() as stack:
        yield Target(folder, out.name if one_file else None, stack)


def write_jsonl(selection: Selection, out: Target) -> None:
    """Every column. A picture becomes its file's path, relative to the lines."""
    tables = selection.tables
    if out.only_file and len(tables) > 1:
        tables = [table for table in tables if table not in FIXED_SCHEMAS]
    for table in tables:
        pictures = selection.picture_columns(table)
        for split, row in selection.rows(table):
            row |= {name: out.pictures(row[name]) for name in pictures}
            out.line(f"{table}-{split}.jsonl", row | {"table": table, "split": split})


def write_golem(selection: Selection, out: Target) -> None:
    """Golem sends only `messages`, so questions about pictures get a file of their own."""
    dataset = selection.dataset
    tables = [table for table in selection.tables if table in dataset.question_tables]
    for table in tables:
        pictures = selection.picture_columns(table)
        for _, row in selection.rows(table, ["id", "prompt", "answer", *pictures]):
            # A suite's picture only illustrates its story.
            apart = bool(pictures_of(row)) and dataset.manifest.origin != "suite"
            if apart and out.only_file and len(tables) > 1:
                continue
            prompt = {"id": row["id"], "messages": [{"role": "user", "content": row["prompt"]}]}
            prompt |= {name: out.pictures(row[name]) for name in pictures if row[name]}
            out.line("picture-prompts.jsonl" if apart else "prompts.jsonl", prompt)
            if not out.only_file:
                key = {"id": row["id"], "question": row["prompt"]}
                out.line("questions.jsonl", key | {"answer": ", ".join(row["answer"])})


def write_houses(selection: Selection, out: Target) -> None:
    """ProcTHOR 1.0.0 JSON, a house for each scene."""
    for split in selection.splits:
        for name, house in _converted_scenes(selection, split, house_of):
            out.document(f"{name}.json", house)


def write_gltf(selection: Selection, out: Target) -> None:
    """A binary glTF file for each scene."""
    from roomspace.output.gltf_export import GltfExporter  # It loads numba.

    if out.only_file:
        raise BadInput(f"{out.only_file}: gltf writes a file for each room; give --out a folder")
    for split in selection.splits:
        exporter = GltfExporter(selection.dataset, split)
        for name, file in _converted_scenes(selection, split, exporter.glb):
            (out.folder / f"{name}.glb").write_bytes(file)


def _converted_scenes(
    selection: Selection, split: str, convert: Callable[[Scene], T]
) -> Iterator[tuple[str, T]]:
    """Each with the stem of its file's name."""
    dataset = selection.dataset
    if SCENES_TABLE not in selection.tables:
        raise BadInput(f"{dataset.folder.name}: this format needs the table {SCENES_TABLE}")
    for row in dataset.rows(SCENES_TABLE, [field.name for field in GEOMETRY], split):
        try:
            converted = convert(Scene.from_row(row))
        except (ArithmeticError, LookupError, TypeError, ValueError, ShapelyError) as error:
            room = f"{dataset.folder.name}, {split} room {row['scene_id']}"
            raise BadInput(f"{room}: not a room that roomspace could have written") from error
        yield f"{split}-{row['scene_id']:07d}", converted


WRITERS: dict[str, Callable[[Selection, Target], None]] = {
    "houses": write_houses,
    "gltf": write_gltf,
    "jsonl": write_jsonl,
    "golem": write_golem,
}
