"""The `scenes` table: a row for each room, or each house."""

from collections.abc import Callable, Iterator
from functools import partial

import pyarrow as pa

from roomspace.output.schemas.columns import IMAGE, column, schema_of

STORED_VIEWS = ("top_down", "north_facing")
"""The named cameras whose pictures it holds."""
PICTURE_PARTS = ("image", "mask", "camera", "depth")


def _numbers(*names: str) -> list[tuple[str, pa.DataType]]:
    return [(name, pa.float64()) for name in names]


OBJECT = pa.struct([
    ("id", pa.int32()),
    *((name, pa.string()) for name in ("name", "category", "asset_id", "placement")),
    ("parent", pa.int32()),
    *_numbers("x", "y", "z", "size_x", "size_y", "size_z", "yaw"),
])  # fmt: skip
_OPENING = pa.struct([
    ("type", pa.string()),
    *_numbers("x", "y", "z", "size_x", "size_y", "yaw"),
    ("asset_id", pa.string()),
])  # fmt: skip
_FLOOR = pa.list_(pa.struct(_numbers("x", "z")))
_ROOM = pa.struct([
    ("room_type", pa.string()),
    ("floor", _FLOOR),
    ("objects", pa.list_(pa.int32())),
    *_numbers("wall_inset"),
])  # fmt: skip

GEOMETRY = (
    column("scene_id", pa.int64(), "Counts from 0 in each split"),
    column("room_type", pa.string(), "`kitchen`, `living_room`, `bedroom`, `bathroom` or `house`"),
    column("width", pa.float64(), "Metres from west to east (x)"),
    column("depth", pa.float64(), "Metres from south to north (z)"),
    column("height", pa.float64(), "Metres from floor to ceiling (y)"),
    column("floor", _FLOOR, "The floor's corners"),
    column("source", pa.string(), "`builtin`, or the file and room that it was read from"),
    column(
        "house",
        pa.string(),
        "The ProcTHOR JSON of a room that was read, cut to that room",
        optional=True,
    ),
    column(
        "house_id",
        pa.string(),
        "The same for all rooms of a house, which no two splits share",
        optional=True,
    ),
    column(
        "objects",
        pa.list_(OBJECT),
        "Each object's name, type, box centre, size and yaw",
        optional=["parent"],
    ),
    column("openings", pa.list_(_OPENING), "Doors and windows", optional=["asset_id"]),
    column(
        "rooms",
        pa.list_(_ROOM),
        "Each room's type, floor and objects' ids, and how far inside the floor its walls stand",
        since=2,
    ),
)


def view_column(view: str, part: str) -> str:
    return view if part == "image" else f"{view}_{part}"


def picture_columns(name: Callable[[str], str], optional: bool = False) -> Iterator[pa.Field]:
    """`name` gives the column for each of `PICTURE_PARTS`."""
    yield column(name("image"), IMAGE, "The picture, as JPEG", optional=optional)
    yield column(name("mask"), IMAGE, "Each pixel's object `id`, or 0, as PNG", optional=optional)
    yield column(
        name("camera"),
        pa.list_(pa.float64()),
        "The 3×4 matrix, by rows, from (x, y, z, 1) to a positive multiple of (column, row, 1)",
        optional=optional,
    )
    yield column(name("depth"), IMAGE, "With `--depth`: millimetres, as 16-bit PNG", optional=True)


SCENES_TABLE = "scenes"
SCENES = schema_of([
    *GEOMETRY,
    *(f for view in STORED_VIEWS for f in picture_columns(partial(view_column, view), True)),
])  # fmt: skip
