"""The options of `tour`, and what each level asks for."""

from typing import NamedTuple

from roomspace.scenes.sampling.house.zones import MAX_ROOMS
from roomspace.tasks.pictures.levels import FrameOptions


class TourLevel(NamedTuple):
    rooms: int
    """Where `--rooms` and `--source` are left out."""
    most_counted: int
    """`count` is asked of 1 to so many things."""


TOUR_LEVELS = {
    1: TourLevel(1, 4),
    2: TourLevel(3, 5),
    3: TourLevel(5, 7),
    4: TourLevel(7, 9),
    5: TourLevel(9, 12),
}


class TourOptions(FrameOptions):
    def frames_for(self, rooms: int) -> int:
        """By default 8 for one room, and 64 for nine."""
        return self.frames or 1 + 7 * min(rooms, MAX_ROOMS)

    @property
    def most_frames(self) -> int:
        return self.frames_for(MAX_ROOMS)
