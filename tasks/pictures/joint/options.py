"""The options of `joint`, and what each level asks for."""

from typing import NamedTuple

from pydantic import Field, field_validator

from roomspace.calculi.calculus import PointCalculus
from roomspace.calculi.grid import DEFAULT_TILES, side_of
from roomspace.calculi.registry import CALCULI, DEFAULT_CALCULUS, find_calculus
from roomspace.core.errors import BadInput
from roomspace.core.ranges import Numbers, Words
from roomspace.tasks.pictures.joint.solving import JointProblem, Tiles
from roomspace.tasks.pictures.levels import LevelOptions


class JointLevel(NamedTuple):
    chain: int
    """The left-out objects that the answer needs, the two that are asked about included."""
    landmarks: int
    """At least this many shown objects' tiles are needed too."""

    def is_met(self, problem: JointProblem, tiles: Tiles) -> bool:
        return (
            len(problem.landmarks(tiles)) >= self.landmarks
            and len(problem.chain(tiles)) == self.chain
        )


JOINT_LEVELS = {
    1: JointLevel(chain=2, landmarks=2),
    2: JointLevel(chain=3, landmarks=2),
    3: JointLevel(chain=4, landmarks=3),
    4: JointLevel(chain=5, landmarks=3),
    5: JointLevel(chain=6, landmarks=3),
}


class JointOptions(LevelOptions):
    per_split = (*LevelOptions.per_split, "calculus")

    calculus: Words = Field(
        (DEFAULT_CALCULUS.name,), description="Point calculi, each giving a room two questions"
    )
    d: Numbers = Field((DEFAULT_TILES,), description="Tiles in the grid: 36, 81, 144 … 1296")

    @field_validator("calculus")
    @classmethod
    def _point_calculi(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        try:
            return tuple(dict.fromkeys(point_calculus(name).name for name in names))
        except BadInput as error:
            raise ValueError(str(error)) from error

    @field_validator("d")
    @classmethod
    def _possible_d(cls, grids: tuple[int, ...]) -> tuple[int, ...]:
        try:
            return tuple(side_of(d) ** 2 for d in grids)
        except BadInput as error:
            raise ValueError(str(error)) from error


def point_calculus(name: str) -> PointCalculus:
    if not isinstance(calculus := find_calculus(name), PointCalculus):
        known = ", ".join(c.name for c in CALCULI.values() if isinstance(c, PointCalculus))
        raise BadInput(f"{calculus.name} does not relate two tiles; choose from {known}")
    return calculus
