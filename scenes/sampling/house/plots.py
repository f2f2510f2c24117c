"""The shape of one room in a floor plan, and what is cut from it.

Lengths are whole decimetres, so that the walls of neighbours meet exactly.
"""

from dataclasses import dataclass, field
from random import Random

from roomspace.scenes.sampling.pieces import Rect
from roomspace.scenes.scene import Point, RoomType

PER_METRE = 10

_NARROWEST: dict[RoomType, int] = {"living_room": 40, "kitchen": 32, "bedroom": 33, "bathroom": 20}
_LONGEST_SHAPE = 1.9  # A zone's length over its width.
_NARROWEST_ARM = 16
_BATHROOM_SIDES = (22, 28)


@dataclass
class RoomPlot:
    """A room's floor: a rectangle, less a notch at some of its corners."""

    room_type: RoomType
    rect: Rect
    notches: dict[int, tuple[int, int]] = field(default_factory=dict)
    """The width and depth of each, by its index in `Rect.corners`."""
    host: "RoomPlot | None" = None
    """The room that a bathroom was cut from."""

    @property
    def corners(self) -> tuple[Point, ...]:
        """Clockwise."""
        points: list[Point] = []
        for index, (x, z) in enumerate(self.rect.corners):
            if index not in self.notches:
                points.append((x, z))
                continue
            inner_x, inner_z = _inner_corner(self.rect, index, *self.notches[index])
            notch = [(inner_x, z), (inner_x, inner_z), (x, inner_z)]
            points += notch[::-1] if index % 2 else notch
        return tuple(points)


def is_roomy(room_type: RoomType, rect: Rect) -> bool:
    short, long = sorted((rect.width, rect.depth))
    return short >= _NARROWEST[room_type] and long <= _LONGEST_SHAPE * short


def _inner_corner(rect: Rect, index: int, width: float, depth: float) -> Point:
    x = rect.min_x + width if index < 2 else rect.max_x - width
    return x, rect.min_z + depth if index in (0, 3) else rect.max_z - depth


def _corner_rect(rect: Rect, index: int, width: float, depth: float) -> Rect:
    return Rect.between(rect.corners[index], _inner_corner(rect, index, width, depth))


def _without_strip(rect: Rect, index: int, width: float, depth: float) -> Rect:
    """What is left once a strip is taken from the sides that meet at a corner."""
    return _corner_rect(rect, (index + 2) % 4, rect.width - width, rect.depth - depth)


def cut_bathroom(rng: Random, host: RoomPlot) -> Rect | None:
    """From a corner of a wide room, or right across one end of a narrow one."""
    rect, index = host.rect, rng.randrange(4)
    width, depth = (rng.randint(*_BATHROOM_SIDES) for _ in range(2))
    left = sorted((rect.width - width, rect.depth - depth))
    if left[0] >= _NARROWEST_ARM and left[1] >= 0.9 * _NARROWEST[host.room_type]:
        host.notches[index] = width, depth
        return _corner_rect(rect, index, width, depth)
    strip = _NARROWEST["bathroom"] + rng.randrange(3)
    wide = rect.width > rect.depth
    host.rect = _without_strip(rect, index, strip * wide, strip * (not wide))
    bathroom = _corner_rect(rect, index, *((strip, rect.depth) if wide else (rect.width, strip)))
    fits = is_roomy(host.room_type, host.rect) and min(rect.width, rect.depth) <= 2.1 * strip
    return bathroom if fits else None


def cut_corner(rng: Random, plot: RoomPlot, index: int) -> None:
    """Take a notch out of a large room, or else set one of its outer walls back."""
    rect, narrowest = plot.rect, _NARROWEST[plot.room_type]
    if plot.notches or plot.room_type == "bathroom":
        return
    width, depth = (round(side * rng.uniform(0.2, 0.4)) for side in (rect.width, rect.depth))
    left = sorted((rect.width - width, rect.depth - depth))
    if left[0] >= 0.75 * narrowest and left[1] >= 0.9 * narrowest:
        plot.notches[index] = width, depth
        return
    step, wide = rng.randint(6, 10), rect.width > rect.depth
    smaller = _without_strip(rect, index, step * wide, step * (not wide))
    if is_roomy(plot.room_type, smaller) and smaller.area >= 1.15 * narrowest**2:
        plot.rect = smaller
