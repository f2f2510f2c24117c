"""Which room lies on each side of each wall."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from roomspace.scenes.footprints import Wall, turned, walls_of
from roomspace.scenes.scene import Opening, Point

_TOUCHING = 1e-4  # Metres.


class Boundary(NamedTuple):
    """A stretch of wall with the room `front` on its right. `back` is None for the outdoors."""

    wall: Wall
    front: int
    back: int | None


def boundaries(floors: Sequence[Sequence[Point]]) -> Iterator[Boundary]:
    """Every stretch of wall, once for each room that it bounds, room by room and clockwise."""
    walls = [
        (room, wall, _line(wall)) for room, floor in enumerate(floors) for wall in walls_of(floor)
    ]
    on_line: dict[tuple[float, float], list[tuple[int, Wall]]] = defaultdict(list)
    for room, wall, line in walls:
        on_line[line].append((room, wall))
    for room, wall, (yaw, offset) in walls:
        opposite = on_line[round((yaw + 180) % 360, 3), -offset]
        yield from _stretches(wall, room, [found for found in opposite if found[0] != room])


def _line(wall: Wall) -> tuple[float, float]:
    """The way that a wall faces, and how far that way it is from the origin."""
    yaw = wall.yaw
    east, north = turned(0.0, 1.0, yaw)
    return round(yaw, 3) % 360, round(east * wall.start[0] + north * wall.start[1], 4)


def _stretches(wall: Wall, room: int, opposite: list[tuple[int, Wall]]) -> Iterator[Boundary]:
    length = wall.length
    spans = [(wall.along(other.end), wall.along(other.start), back) for back, other in opposite]
    ends = {round(wall.along(end), 4): end for _, other in opposite for end in other}
    inner = sorted(item for item in ends.items() if _TOUCHING < item[0] < length - _TOUCHING)
    for (a, start), (b, end) in pairwise([(0.0, wall.start), *inner, (length, wall.end)]):
        behind = next((back for low, high, back in spans if low < (a + b) / 2 < high), None)
        yield Boundary(Wall(start, end), room, behind)


def passage_for(wall: Wall, inset: float, height: float) -> Opening:
    """The opening that leaves a wall out, from face to face of the walls at its ends."""
    x, z = wall.point(wall.length / 2)
    width = wall.length - 2 * inset
    return Opening("passage", x, height / 2, z, width, height, round(wall.yaw, 9) % 180).rounded()


def in_order(openings: Sequence[Opening]) -> tuple[Opening, ...]:
    """Doors, passages and then windows, which is how a house's file gives them back."""
    passages = sorted({o for o in openings if o.type == "passage"}, key=lambda o: (o.x, o.z))
    doors, windows = ([o for o in openings if o.type == kind] for kind in ("door", "window"))
    return *doors, *passages, *windows
