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


TILE = Domain("tile", "points", on_grid=True)
REGION = Domain("region", "regions", on_grid=False)
