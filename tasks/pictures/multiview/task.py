"""The task `multiview`."""

import pyarrow as pa

from roomspace.core.seeding import generator
from roomspace.output.schemas.columns import column
from roomspace.output.schemas.scenes import OBJECT
from roomspace.scenes.sampling.sampler import sample_room
from roomspace.tasks.pictures.blind import blind_baselines
from roomspace.tasks.pictures.multiview.asking import ask_multiview
from roomspace.tasks.pictures.multiview.checking import multiview_faults
from roomspace.tasks.pictures.multiview.options import MultiviewOptions
from roomspace.tasks.pictures.multiview.spots import Spots
from roomspace.tasks.room_task import RoomTask

_MARK = pa.struct([
    ("picture", pa.int32()),
    ("label", pa.string()),
    ("object", pa.string()),
    ("x", pa.float64()),
    ("z", pa.float64()),
])  # fmt: skip

_COLUMNS = (
    column(
        "marks",
        pa.list_(_MARK),
        "What is drawn on `images`: the picture's index, the label, and the name of the object "
        "that is outlined or else the spot of the floor that is crossed",
        optional=("object", "x", "z"),
    ),
    column(
        "witness",
        pa.list_(OBJECT),
        'Where the answer is "cannot tell", the changes that give a second room with the same '
        "pictures and another answer; else empty",
        optional=("parent",),
    ),
    column(
        "region",
        pa.string(),
        "Where a point is right in the first picture: `WIDTHxHEIGHT:`, then the lengths of runs "
        "of pixels in reading order, outside and inside by turns",
        optional=True,
    ),
    column("point_units", pa.string(), "How the prompt asks for a point", optional=True),
    column("camera_facts", pa.string(), "What a metric prompt says of the cameras", optional=True),
    column("look_alikes", pa.int32(), "How many identical objects were added to the room"),
    column(
        "overlap",
        pa.float64(),
        "Of the objects that either of two of its pictures shows, the share that both do, "
        "averaged over all pairs",
    ),
)

_SPARE_FRAMES = 4  # That some question of a room shows, beyond those of any one.
_CARD = """Each room is given a few extra objects, which `frames` lists under `changes`. A row's \
`evidence` is the pictures that settle it, and "cannot tell" is right only where `witness` gives a \
second room with the same pictures and another answer. The baselines of lengths, positions, maps \
and points are mean credit, and `majority` is that of the best constant guess."""


def _warm_up(options: MultiviewOptions) -> None:
    Spots.of(sample_room(0, generator()), generator())


MULTIVIEW: RoomTask[MultiviewOptions] = RoomTask(
    name="multiview",
    summary="Questions across several pictures of a room. Each row lists the pictures that "
    "settle its answer.",
    options=MultiviewOptions,
    columns=_COLUMNS,
    ask=ask_multiview,
    check=multiview_faults,
    baselines=blind_baselines,
    card=lambda config: _CARD,
    warm_ups=(_warm_up,),
    needs_pictures=True,
    frames_per_room=lambda options: options.in_default_frames(options.most_frames + _SPARE_FRAMES),
)
