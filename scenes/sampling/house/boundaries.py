"""Which room lies on each side of each wall of a floor plan."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from roomspace.scenes.footprints import Wall, walls_of
from roomspace.scenes.sampling.house.plots import Plot


class Boundary(NamedTuple):
    """A stretch of wall with the room `front` on its right. `back` is None for the outdoors."""

    wall: Wall
    front: int
    back: int | None


def boundaries(plots: list[Plot]) -> Iterator[Boundary]:
    """Every stretch of wall, once for each room that it bounds."""
    on_line: dict[tuple[int, float], list[tuple[int, Wall]]] = defaultdict(list)
    for number, plot in enumerate(plots):
        for wall in walls_of(plot.corners):
            axis = int(wall.start[0] == wall.end[0])  # That along which it runs.
            on_line[axis, wall.start[1 - axis]].append((number, wall))
    for (axis, _), walls in on_line.items():
        for number, wall in walls:
            yield from _stretches(wall, number, [w for w in walls if w[0] != number], axis)


def _stretches(
    wall: Wall, room: int, others: list[tuple[int, Wall]], axis: int
) -> Iterator[Boundary]:
    def holds(wall: Wall, place: float) -> bool:
        return (wall.start[axis] - place) * (wall.end[axis] - place) < 0

    ends = {end for _, other in others for end in other if holds(wall, end[axis])}
    points = sorted({*wall, *ends}, reverse=wall.start > wall.end)
    for start, end in pairwise(points):
        middle = (start[axis] + end[axis]) / 2
        behind = next((number for number, other in others if holds(other, middle)), None)
        yield Boundary(Wall(start, end), room, behind)
