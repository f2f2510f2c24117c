"""What each level of `tour` sets."""

import math
from typing import NamedTuple

from roomspace.scenes.sampling.house.zones import MAX_ROOMS
from roomspace.tasks.pictures.levels import FrameOptions


class TourLevel(NamedTuple):
    rooms: int
    """Where `--rooms` and `--source` are left out."""
    most_alike: int
    """`count` is asked of 1 to so many things."""


TOUR_LEVELS = {
    1: TourLevel(1, 4),
    2: TourLevel(3, 5),
    3: TourLevel(5, 7),
    4: TourLevel(7, 9),
    5: TourLevel(9, 12),
}


def frames_for(options: FrameOptions, rooms: int) -> int:
    """8 for one room, and 64 for nine."""
    return options.frames or 1 + 7 * min(rooms, MAX_ROOMS)


def shard_weight(options: FrameOptions) -> int:
    """The most frames that a house may have, counted in frames of the default size."""
    default = FrameOptions.model_validate({})
    pixels, usual = (math.prod(found.columns_and_rows) for found in (options, default))
    return math.ceil(frames_for(options, MAX_ROOMS) * max(pixels / usual, 1))
