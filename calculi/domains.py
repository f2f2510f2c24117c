"""What a calculus takes an object to be. The domain picks the solver."""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Domain:
    name: str
    plural: str
    """For messages: "cardinal is about points"."""
    on_grid: bool
    """Whether objects stand on tiles. The room is then the grid, and not one more thing."""
    includes: tuple["Domain", ...] = ()
    """The domains whose calculi its solver also takes."""
    premise: str = ""
    """What a prompt says of objects in this domain, beyond the grid."""


TILE = Domain("tile", "points", on_grid=True)
POSE = Domain(
    "pose",
    "poses",
    on_grid=True,
    includes=(TILE,),
    premise=(
        "An object with a front faces due north, east, south or west. Unless the story settles "
        "which, it may face any of the four, whatever stands near it."
    ),
)
BOX = Domain(
    "box",
    "boxes",
    on_grid=False,
    premise=(
        "Each thing stands for the smallest upright box around it whose sides face north, east, "
        "south and west, so a thing that is turned at an angle has a box wider than itself. Assume "
        "nothing else about the boxes: each may have any size above zero and be anywhere, in "
        "mid-air or passing through another box, and the floor, the walls and what is usual for "
        "such things play no part."
    ),
)
REGION = Domain("region", "regions", on_grid=False)
