"""The task, its columns, and what a dataset's card says of it."""

import pyarrow as pa

from roomspace.calculi.grid import side_of
from roomspace.output.schemas.columns import STRINGS, column
from roomspace.tasks.pictures.blind import blind_baselines
from roomspace.tasks.pictures.joint.asking import ask_joint
from roomspace.tasks.pictures.joint.checking import joint_faults
from roomspace.tasks.pictures.joint.options import JointOptions, point_calculus
from roomspace.tasks.pictures.joint.solving import JointProblem
from roomspace.tasks.room_task import RoomTask

_FACTS = pa.list_(
    pa.struct([("subject", pa.string()), ("relation", pa.string()), ("object", pa.string())])
)
_CARD = """\
- The picture is a plan with a grid. It fixes the tiles of the objects that have a lettered disc.
- The two rows of a `group` have one prompt and different answers, so without the picture at most
  one of them can be right."""


def _warm_up(options: JointOptions) -> None:
    calculus = point_calculus(options.calculus[0])
    JointProblem(calculus, side_of(options.d[0]), (), "a", "b").gold({})


JOINT = RoomTask(
    name="joint",
    summary="A picture leaves some objects out, and a story relates them to those that it shows. "
    "A solver proved that only the two together settle each answer.",
    options=JointOptions,
    columns=(
        column("story", pa.string(), "The bare story"),
        column("facts", _FACTS, "What the story says, in its order"),
        column("subject", pa.string(), "The object whose place is asked"),
        column("object", pa.string(), "The object that it is placed against"),
        column("calculus", pa.string(), "The calculus of the story and the question"),
        column("d", pa.int32(), "The number of tiles"),
        column("gold", STRINGS, "The one code that the story and the picture allow together"),
        column("truth", pa.string(), "The code that holds in the room, as the row's frame has it"),
        column("story_gold", STRINGS, "Every code that the story alone allows"),
        column("chain", STRINGS, "The left-out objects, all of which the answer needs"),
        column("landmarks", STRINGS, "The shown objects whose tiles the answer needs"),
    ),
    ask=ask_joint,
    check=joint_faults,
    warm_ups=(_warm_up,),
    baselines=blind_baselines,
    card=lambda config: _CARD,
    needs_pictures=True,
    frames_per_room=lambda options: 2 * len(options.calculus) * len(options.d),
)
