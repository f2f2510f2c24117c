"""A dataset's rows as chunks that a page can load a few at a time.

The index has an entry for each room, or where there are no rooms for each run of questions, with
a count of its questions by facet: enough to filter and page without loading a chunk.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from PIL import Image
from shapely import Polygon
from shapely.ops import polylabel

from roomspace.core.errors import BadInput
from roomspace.core.progress import report
from roomspace.core.records import Row
from roomspace.output.dataset import FIXED_SCHEMAS, SCENES_TABLE, Dataset
from roomspace.output.schemas.columns import picture_column_names, pictures_of
from roomspace.output.schemas.frames import FRAMES_TABLE
from roomspace.output.schemas.scenes import STORED_VIEWS
from roomspace.output.viewer.files import SiteFiles, mask_url, png_of
from roomspace.output.viewer.ids import IdIndex
from roomspace.output.viewer.relations import Relations

ROOMS_PER_CHUNK, QUESTIONS_PER_CHUNK = 10, 200

Drawers = Mapping[str, Callable[[Row], Image.Image]]
"""By table, what draws a row with its answer."""

_FACETS = ("table", "kind", "question_type", "level", "hops")
_ROOM_COLUMNS = ("scene_id", "room_type", "width", "depth", "source")
_PLAN_COLUMNS = ("floor", "rooms", "openings", "objects")
_FRAME_COLUMNS = (
    "frame_id", "scene_id", "mask", "x", "y", "z", "yaw", "field_of_view", "changes", "hidden",
)  # fmt: skip


@dataclass(slots=True)
class _Entry:
    number: int
    split: str
    chunk: str
    room: Row | None = None
    counts: Counter[int] = field(default_factory=Counter)


def write_contents(dataset: Dataset, folder: Path, drawers: Drawers) -> None:
    writer = _Writer(dataset, SiteFiles(folder), drawers)
    tables = [*(t for t in FIXED_SCHEMAS if t in dataset.tables), *dataset.question_tables]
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
    def __init__(self, dataset: Dataset, files: SiteFiles, drawers: Drawers) -> None:
        self._dataset, self._files, self._drawers = dataset, files, drawers
        self._entries: dict[object, _Entry] = {}
        self._facets: dict[tuple[object, ...], int] = {}
        self._has_rooms = SCENES_TABLE in dataset.tables
        self._relations = Relations(dataset.manifest.config)
        rows = dataset.manifest.rows
        self._ids = IdIndex(files, sum(rows.get(table, 0) for table in dataset.question_tables))

    def add(self, table: str, split: str) -> Iterator[int]:
        """Write a table's rows, yielding how many after each chunk."""
        read = {SCENES_TABLE: self._rooms, FRAMES_TABLE: self._frames}.get(table, self._questions)
        for chunk, members in groupby(read(table, split), key=lambda pair: pair[0]):
            payload = [row for _, row in members]
            self._files.append(chunk, {"table": table, "rows": payload})
            yield len(payload)

    def add_index(self) -> None:
        entries = self._entries.values()
        index = {
            "hasRooms": self._has_rooms,
            "idChunks": self._ids.chunks,
            "relations": self._relations.by_view(),
            "facets": [dict(zip(_FACETS, values, strict=True)) for values in self._facets],
            "entries": [(e.split, e.chunk, e.room, list(e.counts.items())) for e in entries],
        }
        self._ids.write()
        self._files.append("index", index)

    def _rooms(self, table: str, split: str) -> Iterator[tuple[str, Row]]:
        has_plans = FRAMES_TABLE in self._dataset.tables
        masks = (f"{view}_mask" for view in STORED_VIEWS)
        columns = [*_ROOM_COLUMNS, *_PLAN_COLUMNS, *STORED_VIEWS, *masks]
        for row in self._dataset.rows(table, columns, split):
            number = row["scene_id"]
            views = [view for view in STORED_VIEWS if row[view]]
            pictures = {view: self._files.picture(row[view]["bytes"]) for view in views}
            summary = {"id": number, "type": row["room_type"], "pictures": pictures}
            chunk = f"{split}-{number // ROOMS_PER_CHUNK}"
            self._entries[split, number] = _Entry(len(self._entries), split, chunk, summary)
            room = {name: row.get(name) for name in (*_ROOM_COLUMNS, *_PLAN_COLUMNS)}
            if has_plans:
                room["rooms"] = [part | _middle(part["floor"]) for part in row["rooms"]]
            else:
                room["objects"] = [{"id": o["id"], "name": o["name"]} for o in row["objects"]]
            yield chunk, room | {"masks": {view: mask_url(row[f"{view}_mask"]) for view in views}}

    def _frames(self, table: str, split: str) -> Iterator[tuple[str, Row]]:
        """A room may have hundreds, so its frames are a chunk of their own."""
        for row in self._dataset.rows(table, _FRAME_COLUMNS, split):
            room = self._entries[split, row["scene_id"]].room
            assert room
            chunk = room.setdefault("frameChunk", f"frames.{split}-{room['id']}")
            yield chunk, row | {"mask": mask_url(row["mask"])}

    def _questions(self, table: str, split: str) -> Iterator[tuple[str, Row]]:
        schema = self._dataset.schema(table)
        images = picture_column_names(schema)
        # A question about one of its room's stored pictures is shown beside those.
        shares_picture = self._has_rooms and "view" in schema.names
        columns = [name for name in schema.names if not (shares_picture and name == "image")]
        for number, row in enumerate(self._dataset.rows(table, columns, split)):
            if self._has_rooms:
                entry = self._entries[split, row["scene_id"]]
            else:
                chunk = f"{table}-{split}-{number // QUESTIONS_PER_CHUNK}"
                entry = self._entries.setdefault(chunk, _Entry(len(self._entries), split, chunk))
            if draw := self._drawers.get(table):
                row["_drawing"] = self._files.picture(png_of(draw(row)))
            row["_pictures"] = [self._files.picture(cell["bytes"]) for cell in pictures_of(row)]
            for name in images:
                row.pop(name, None)
            values = table, *map(row.get, _FACETS[1:])
            row["_facet"] = self._facets.setdefault(values, len(self._facets))
            entry.counts[row["_facet"]] += 1
            self._ids.add(row["id"], entry.number)
            self._relations.add(row)
            yield entry.chunk, row


def _middle(floor: list[Row]) -> Row:
    """Where a room's name goes. The centre of an L may lie outside it."""
    point = polylabel(Polygon([(corner["x"], corner["z"]) for corner in floor]), 0.1)
    return {"middle": {"x": point.x, "z": point.y}}
