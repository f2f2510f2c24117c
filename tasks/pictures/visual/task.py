"""The task `visual`: questions about the two pictures that `scenes` stores."""

from collections.abc import Iterator, Sequence

import pyarrow as pa

from roomspace.core.records import Row
from roomspace.output.schemas.columns import IMAGE, STRINGS, column
from roomspace.tasks.options import TaskOptions
from roomspace.tasks.pictures.visual.asking import ask_visual
from roomspace.tasks.pictures.visual.checking import visual_faults
from roomspace.tasks.pictures.visual.kinds import ABOVE, SIDE
from roomspace.tasks.pictures.visual.versions import VERSION
from roomspace.tasks.room_task import Faults, RoomTask
from roomspace.tasks.sample import Sample


def _generate(sample: Sample, options: TaskOptions) -> Iterator[Row]:
    for row in ask_visual(sample.scene, sample.views, sample.seed) if sample.views else ():
        yield row | {"image": sample.view_cells(row["view"])["image"]}


def _check(rows: Sequence[Row], sample: Sample, options: TaskOptions, version: int) -> Faults:
    yield from visual_faults(rows, sample.scene, sample.views, version)
    for row in rows:
        if row["image"] != sample.view_cells(row["view"]).get("image"):
            yield row["id"], "its image is not its room's picture"


VISUAL: RoomTask[TaskOptions] = RoomTask(
    name="visual",
    version=VERSION,
    summary="Questions about one picture of a room, with answers from the room's geometry.",
    columns=(
        column("scene_id", pa.int64(), "The room, in `scenes`"),
        column("view", pa.string(), f"Which picture is asked about: `{ABOVE}` or `{SIDE}`"),
        column("image", IMAGE, "That picture"),
        column("question", pa.string(), "The bare question"),
        column("objects", STRINGS, "The scene's names for the objects that the question relies on"),
    ),
    generate=_generate,
    check=_check,
    needs_pictures=True,
)
