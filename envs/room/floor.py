"""Where an agent who came in by the door can stand and walk."""

import math
from collections import deque
from collections.abc import Iterable, Iterator

import numpy as np
import shapely

from roomspace.core.compass import STRAIGHT_STEPS
from roomspace.scenes.footprints import covered_floor
from roomspace.scenes.layout import room_at, sides_of
from roomspace.scenes.scene import Opening, Point, Scene, SceneObject
from roomspace.scenes.walking.floor import RADIUS, FreeFloor, solids

Cell = tuple[int, int]
"""Steps east and north of the spot inside the door."""

STEP = 0.25  # Metres, as AI2-THOR's default agent takes them.
WALL_RANGE = 0.5
MAX_SIDE = 50.0
HEADINGS: tuple[Cell, ...] = STRAIGHT_STEPS
"""Clockwise from north."""
START: Cell = (0, 0)

_INSIDE_DOOR = 0.3


class WalkableFloor:
    """The cells that can be reached from `START`. A move sweeps the body, so no corner is cut."""

    def __init__(self, free: FreeFloor, origin: Point, heading: int) -> None:
        self.scene, self.outline = free.scene, free.outline
        self.origin, self.first_heading = origin, heading
        self.first_room = room_at(free.scene, origin)
        self._links = _links(free, origin)
        self.moves_from_door = self.moves_from([START])
        self.cells = list(self.moves_from_door)
        self.points = np.array([self.point(cell) for cell in self.cells])
        walls, spots = self.outline.boundary, shapely.points(self.points)
        self.against_wall = np.asarray(shapely.dwithin(walls, spots, WALL_RANGE))
        """For each of `cells`."""

    def point(self, cell: Cell) -> Point:
        return self.origin[0] + STEP * cell[0], self.origin[1] + STEP * cell[1]

    def ahead(self, cell: Cell, heading: int) -> Cell | None:
        """Where a step leads, or None if it is blocked."""
        return self._links.get((cell, heading))

    def moves_from(self, cells: Iterable[Cell]) -> dict[Cell, int]:
        """The fewest moves to each cell from the nearest of these."""
        moves = dict.fromkeys(cells, 0)
        queue = deque(moves)
        while queue:
            cell = queue.popleft()
            for heading in range(len(HEADINGS)):
                if (to := self._links.get((cell, heading))) and to not in moves:
                    moves[to] = moves[cell] + 1
                    queue.append(to)
        return moves

    def obstacle(self, cell: Cell, heading: int) -> SceneObject | None:
        """The object that blocks a step, if any does."""
        east, north = HEADINGS[heading]
        step = shapely.LineString([self.point(cell), self.point((cell[0] + east, cell[1] + north))])
        hit = (thing for thing in solids(self.scene) if covered_floor(thing).dwithin(step, RADIUS))
        return next(hit, None)


def entrances(scene: Scene, rng: np.random.Generator) -> Iterator[WalkableFloor]:
    """The floor from each outside door that is not blocked, in random order."""
    doors = [o for o in scene.openings if o.type == "door" and sides_of(scene, o)[1] is None]
    if max(scene.width, scene.depth) > MAX_SIDE:
        return
    free = FreeFloor(scene)
    for door in (doors[i] for i in rng.permutation(len(doors))):
        if spot := next((spot for spot in _spots_inside(door) if free.can_stand(spot)[0]), None):
            yield WalkableFloor(free, spot, round(door.yaw / 90) % len(HEADINGS))


def _spots_inside(door: Opening) -> Iterator[Point]:
    """From the middle of the doorway outwards."""
    sin, cos = math.sin(math.radians(door.yaw)), math.cos(math.radians(door.yaw))
    most = max(int((min(door.size_x, MAX_SIDE) / 2 - RADIUS) / STEP), 0)
    for steps in sorted(range(-most, most + 1), key=abs):
        aside = steps * STEP
        yield door.x + _INSIDE_DOOR * sin + aside * cos, door.z + _INSIDE_DOOR * cos - aside * sin


def _links(free: FreeFloor, origin: Point) -> dict[tuple[Cell, int], Cell]:
    """Every clear step, in or out of the room: only those that join up with the door matter."""
    low, high = np.floor((np.reshape(free.outline.bounds, (2, 2)) - origin) / STEP).astype(int)
    cells = np.mgrid[low[0] : high[0] + 1, low[1] : high[1] + 1].reshape(2, -1).T
    links = {}
    for heading in 0, 1:
        ends = np.stack([cells, cells + HEADINGS[heading]], axis=1)
        clear = free.is_clear(*(ends * STEP + origin).swapaxes(0, 1))
        for (a, b), (c, d) in ends[clear].tolist():
            links[(a, b), heading], links[(c, d), heading + 2] = (c, d), (a, b)
    return links
