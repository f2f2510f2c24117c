"""The `frames` table: a row for each picture that a question lists."""

import pyarrow as pa

from roomspace.core.records import Row
from roomspace.output.schemas.columns import column, schema_of
from roomspace.output.schemas.scenes import OBJECT, picture_columns
from roomspace.render.cameras.camera import Camera

FRAMES_TABLE = "frames"
FRAMES = schema_of([
    column("frame_id", pa.string(), "Unique in the dataset"),
    column("scene_id", pa.int64(), "The room, in `scenes`"),
    *picture_columns(lambda part: part),
    column("x", pa.float64(), "The camera's place: metres east"),
    column("y", pa.float64(), "Metres up"),
    column("z", pa.float64(), "Metres north"),
    column("yaw", pa.float64(), "Degrees clockwise from north"),
    column("pitch", pa.float64(), "Degrees downwards"),
    column(
        "field_of_view",
        pa.float64(),
        "Degrees from the left edge to the right; null for an orthographic camera",
        optional=True,
    ),
    column(
        "span",
        pa.float64(),
        "For an orthographic camera, metres from the left edge to the right",
        optional=True,
    ),
    column(
        "changes",
        pa.list_(OBJECT),
        "Objects that this picture adds to its scene, or that replace the one with their `id`",
        optional=["parent"],
    ),
    column("hidden", pa.list_(pa.int32()), "The ids of objects that this picture leaves out"),
])  # fmt: skip


def camera_of(row: Row, shape: tuple[int, ...]) -> Camera:
    """`shape` is that of the row's mask."""
    lens = {name: row[name] for name in ("field_of_view", "span") if row[name] is not None}
    eye, (rows, columns) = (row["x"], row["y"], row["z"]), shape
    return Camera(eye, row["yaw"], row["pitch"], columns, rows, **lens)
