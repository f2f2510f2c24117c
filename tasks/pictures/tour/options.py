"""The options of `tour`, and what each level sets."""

from typing import Annotated, NamedTuple

from pydantic import Field

from roomspace.core.ranges import Numbers
from roomspace.tasks.options import TaskOptions, within

MAX_FRAMES = 256


class TourLevel(NamedTuple):
    rooms: int
    frames: int
    most_alike: int
    """`count` is asked of 1 to so many things."""


LEVELS = {
    1: TourLevel(1, 8, 4),
    2: TourLevel(3, 22, 5),
    3: TourLevel(5, 36, 7),
    4: TourLevel(7, 50, 9),
    5: TourLevel(9, 64, 12),
}


class TourOptions(TaskOptions):
    level: Annotated[Numbers, within(1, 5)] = (1, 2, 3, 4, 5)
    frames: int | None = Field(None, ge=2, le=MAX_FRAMES)


def frames_for(options: TourOptions, level: int, rooms: int) -> int:
    return options.frames or min(1 + 7 * rooms, MAX_FRAMES)
