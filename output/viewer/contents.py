"""A dataset's rows as files that a page can load from disk, a few at a time.

A page opened from a file may not fetch, but may load scripts. So each chunk is a script that hands
over deflated JSON in base64, which also keeps the dataset's text from ever being read as code.
The index has an entry for each room, or where there are no rooms for each run of questions, with
a count of its questions by facet: enough to filter and page without loading a chunk.
"""

import base64
import hashlib
import io
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

import numpy as np
from PIL import Image
from pydantic_core import to_json

from roomspace.core.errors import BadInput
from roomspace.core.progress import report
from roomspace.core.records import Row
from roomspace.output.dataset import SCENES_TABLE, Dataset
from roomspace.output.schemas.columns import picture_column_names, pictures_of
from roomspace.output.schemas.scenes import STORED_VIEWS

ROOMS_PER_CHUNK, QUESTIONS_PER_CHUNK = 10, 200

_FACETS = ("table", "kind", "question_type", "hops")
_ROOM_COLUMNS = ("scene_id", "room_type", "width", "depth", "source", "objects")
_BIT_DEPTH = 24  # Its place in a PNG file.


@dataclass(slots=True)
class _Entry:
    split: str
    chunk: str
    room: Row | None = None
    counts: Counter[int] = field(default_factory=Counter)


def write_contents(dataset: Dataset, folder: Path) -> None:
    writer = _Writer(dataset, folder)
    tables = [SCENES_TABLE] * writer.has_rooms + list(dataset.question_tables)
    done, total = 0, sum(dataset.manifest.rows.get(table, 0) for table in tables)
    for split in dataset.splits:
        for table in tables:
            try:
                for count in writer.add(table, split):
                    report(done := done + count, total)
            except (KeyError, TypeError) as error:
                cause = f"table {table} is not as roomspace writes it; try roomspace verify"
                raise BadInput(f"{dataset.folder.name}: {cause}") from error
    writer.add_index()


class _Writer:
    def __init__(self, dataset: Dataset, folder: Path) -> None:
        self._dataset, self._folder = dataset, folder
        self._entries: dict[object, _Entry] = {}
        self._facets: dict[tuple[object, ...], int] = {}
        self.has_rooms = SCENES_TABLE in dataset.tables
        (folder / "chunks").mkdir(parents=True)

    def add(self, table: str, split: str) -> Iterator[int]:
        """Write a table's rows, yielding how many after each chunk."""
        rows = self._rooms(split) if table == SCENES_TABLE else self._questions(table, split)
        for chunk, members in groupby(rows, key=lambda pair: pair[0].chunk):
            payload = [row for _, row in members]
            self._append(chunk, {"table": table, "rows": payload})
            yield len(payload)

    def add_index(self) -> None:
        entries = self._entries.values()
        index = {
            "rows": self._dataset.manifest.rows,
            "hasRooms": self.has_rooms,
            "facets": [dict(zip(_FACETS, values, strict=True)) for values in self._facets],
            "entries": [(e.split, e.chunk, e.room, list(e.counts.items())) for e in entries],
        }
        self._append("index", index)

    def _rooms(self, split: str) -> Iterator[tuple[_Entry, Row]]:
        columns = [*_ROOM_COLUMNS, *STORED_VIEWS, *(f"{view}_mask" for view in STORED_VIEWS)]
        for row in self._dataset.rows(SCENES_TABLE, columns, split):
            number = row["scene_id"]
            views = [view for view in STORED_VIEWS if row[view]]
            pictures = {view: self._picture(row[view]) for view in views}
            summary = {"id": number, "type": row["room_type"], "pictures": pictures}
            entry = _Entry(split, f"{split}-{number // ROOMS_PER_CHUNK}", summary)
            self._entries[split, number] = entry
            room = {name: row[name] for name in _ROOM_COLUMNS}
            room["objects"] = [{"id": o["id"], "name": o["name"]} for o in row["objects"]]
            yield entry, room | {"masks": {v: _mask_url(row[f"{v}_mask"]["bytes"]) for v in views}}

    def _questions(self, table: str, split: str) -> Iterator[tuple[_Entry, Row]]:
        schema = self._dataset.schema(table)
        images = picture_column_names(schema)
        # A question about one of its room's stored pictures is shown beside those.
        columns = [name for name in schema.names if not (self.has_rooms and name == "image")]
        for number, row in enumerate(self._dataset.rows(table, columns, split)):
            if self.has_rooms:
                entry = self._entries[split, row["scene_id"]]
            else:
                chunk = f"{table}-{split}-{number // QUESTIONS_PER_CHUNK}"
                entry = self._entries.get(chunk) or self._entries.setdefault(
                    chunk, _Entry(split, chunk)
                )
            row["_pictures"] = [self._picture(cell) for cell in pictures_of(row)]
            for name in images:
                row.pop(name, None)
            values = table, *map(row.get, _FACETS[1:])
            row["_facet"] = self._facets.setdefault(values, len(self._facets))
            entry.counts[row["_facet"]] += 1
            yield entry, row

    def _picture(self, cell: Row) -> str:
        """Named by its content, so that nothing in a dataset chooses a path."""
        digest = hashlib.sha256(cell["bytes"]).hexdigest()
        suffix = "png" if cell["bytes"].startswith(b"\x89PNG") else "jpg"
        name = f"{digest[:2]}/{digest[2:16]}.{suffix}"
        path = self._folder / "pictures" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(cell["bytes"])
        return name

    def _append(self, chunk: str, value: Row) -> None:
        text = to_json(value, inf_nan_mode="null", bytes_mode="base64", fallback=str)
        with (self._folder / "chunks" / f"{chunk}.js").open("ab") as file:
            file.write(b'receive("%b");\n' % base64.b64encode(zlib.compress(text, 1)))


def _mask_url(png: bytes) -> str:
    """A canvas may read a data URL, but not a file. An id is red + 256·(green − red), in bytes."""
    if png[_BIT_DEPTH : _BIT_DEPTH + 1] == b"\x10":  # Browsers keep only the top 8 bits of 16.
        high, low = np.divmod(np.asarray(Image.open(io.BytesIO(png))), 256)
        file = io.BytesIO()
        Image.fromarray(np.dstack([low, low + high, low]).astype(np.uint8)).save(file, "PNG")
        png = file.getvalue()
    return f"data:image/png;base64,{base64.b64encode(png).decode()}"
