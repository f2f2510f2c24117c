"""The floor that walls and furniture leave free, for a person who is an upright cylinder."""

import math
from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray
from shapely.geometry.base import BaseGeometry

from roomspace.scenes.footprints import covered_floor, turned
from roomspace.scenes.layout import doorways, interior
from roomspace.scenes.scene import Point, Scene, SceneObject
from roomspace.scenes.walking.compiled import (
    Floats,
    Integers,
    gaps,
    lower_to_gaps,
    ray_lengths,
    search,
)

# Metres. The body is that of AI2-THOR's default agent.
RADIUS = 0.2
BODY = (0.05, 1.6)  # It walks over what is lower, and under what is higher.
CELL = 0.1
AMPLE = 1.0  # Clearances are measured up to this.

# Then a step between two neighbouring cells, even a diagonal one, touches nothing.
_CELL_CLEARANCE = math.hypot(RADIUS, CELL / math.sqrt(2)) + 1e-6
_COMFORTABLE = 0.45  # A path keeps this far from things where it can.
_NEAR_CELLS = 3


def solids(scene: Scene) -> Iterator[SceneObject]:
    """The objects that a person could walk into."""
    low, high = BODY
    return (t for t in scene.objects if t.y + t.size_y / 2 > low and t.y - t.size_y / 2 < high)


def between_walls(scene: Scene) -> BaseGeometry:
    """The floors of the rooms, and of the doorways that join them."""
    parts = [shapely.Polygon(interior(room)) for room in scene.rooms]
    for way, front, back in doorways(scene):
        half = way.size_x / 2
        ahead, behind = (scene.rooms[room].wall_inset + 1e-6 for room in (front, back))
        steps = (-half, -behind), (-half, ahead), (half, ahead), (half, -behind)
        parts.append(shapely.Polygon(np.add([turned(*s, way.yaw) for s in steps], (way.x, way.z))))
    return shapely.union_all(parts)


def _edges_of(shapes: Iterable[BaseGeometry]) -> Floats:
    rings = shapely.get_rings(shapely.get_parts(np.array(list(shapes), object)))
    points, ring = shapely.get_coordinates(rings, return_index=True)
    return np.compress(ring[:-1] == ring[1:], np.hstack([points[:-1], points[1:]]), axis=0)


class FreeFloor:
    """Points are (x, z), and come as arrays of shape (n, 2)."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.outline = scene, between_walls(scene)
        self._solids = shapely.STRtree([covered_floor(thing) for thing in solids(scene)])
        self._walls = _edges_of([self.outline])
        self._edges = np.vstack([self._walls, _edges_of(self._solids.geometries)])
        shapely.prepare(self.outline)

    def clearance(self, points: ArrayLike) -> Floats:
        """Metres to the nearest wall or object, up to `AMPLE`; 0 inside one, or outdoors."""
        places = np.reshape(points, (-1, 2)).astype(np.float64)
        found = gaps(np.hstack([places, places]), self._edges, AMPLE)
        found[~shapely.contains_xy(self.outline, places)] = 0
        found[self._solids.query(shapely.points(places), "intersects")[0]] = 0
        return found

    def can_stand(self, points: ArrayLike) -> NDArray[np.bool_]:
        return self.clearance(points) > RADIUS

    def is_clear(self, starts: ArrayLike, ends: ArrayLike, spare: float = 0) -> NDArray[np.bool_]:
        """Whether each straight move, from where one can stand, misses everything by `spare`."""
        return self._gaps(starts, ends, 2 * RADIUS + spare) > RADIUS + spare

    def to_walls(self, points: ArrayLike, yaws: ArrayLike) -> Floats:
        """How far one sees from each point along each of its yaws, over any furniture."""
        places = np.reshape(points, (-1, 2)).astype(np.float64)
        angles = np.radians(yaws) + np.zeros((len(places), 1))
        return ray_lengths(places, np.sin(angles), np.cos(angles), self._walls)

    def reachable(self, start: Point) -> tuple[Floats, Floats]:
        """The points of a grid that can be walked to from `start`, and the clearance of each."""
        came_from = self._search(start, None)
        cells = np.flatnonzero(came_from >= 0)
        return self._points(cells), self._grid.ravel()[cells]

    def path(self, start: Point, end: Point) -> list[Point] | None:
        """The corners of a short way that keeps well clear where it can; None if there is none."""
        if not self.can_stand([start, end]).all() or (goal := self._cell_near(end)) is None:
            return None
        came_from, cells = self._search(start, goal), [goal]
        if came_from[goal] < 0:
            return None
        while came_from[cells[-1]] != cells[-1]:
            cells.append(int(came_from[cells[-1]]))
        return self._straightened(np.vstack([start, self._points(np.array(cells[::-1])), end]))

    def _gaps(self, starts: ArrayLike, ends: ArrayLike, most: float) -> Floats:
        moves = np.hstack(np.broadcast_arrays(np.atleast_2d(starts), np.atleast_2d(ends)))
        return gaps(np.ascontiguousarray(moves, np.float64), self._edges, most)

    @cached_property
    def _grid(self) -> Floats:
        """Each cell's distance from the nearest edge, on whichever side of it."""
        cells = (math.ceil(side / CELL) + 1 for side in (self.scene.width, self.scene.depth))
        grid = np.zeros(tuple(cells))
        grid[1:-1, 1:-1] = AMPLE
        lower_to_gaps(grid, CELL, self._edges, AMPLE)
        return grid

    @cached_property
    def _costs(self) -> Floats:
        squeeze = np.maximum(1 - self._grid / _COMFORTABLE, 0)
        return np.where(self._grid >= _CELL_CLEARANCE, 1 + 8 * squeeze, np.inf)

    def _points(self, cells: Integers) -> Floats:
        return np.stack(np.divmod(cells, self._grid.shape[1]), axis=-1, dtype=np.float64) * CELL

    def _cell_near(self, point: Point) -> int | None:
        """The nearest open cell that is a clear step away."""
        steps = np.arange(-_NEAR_CELLS, _NEAR_CELLS + 1)
        around = (steps + round(value / CELL) for value in point)
        cells = np.ravel_multi_index(np.ix_(*around), self._grid.shape, mode="clip").ravel()
        cells = cells[np.isfinite(self._costs.ravel()[cells])]
        cells = cells[self.is_clear(point, self._points(cells))]
        apart = np.linalg.norm(self._points(cells) - point, axis=1)
        return int(cells[apart.argmin()]) if len(cells) else None

    def _search(self, start: Point, goal: int | None) -> Integers:
        came_from = np.full(self._grid.size, -1)
        if self.can_stand(start)[0] and (first := self._cell_near(start)) is not None:
            search(self._costs, first, -1 if goal is None else goal, came_from)
        return came_from

    def _straightened(self, points: Floats) -> list[Point]:
        """Skip each run of points that a straight move can replace, and come hardly any nearer."""
        own, kept = self._gaps(points, points, _COMFORTABLE), [0]
        while (here := kept[-1]) < len(points) - 1:
            least = np.maximum(0.92 * np.minimum.accumulate(own[here:])[1:], RADIUS)
            good = self._gaps(points[here], points[here + 1 :], _COMFORTABLE) > least
            kept.append(here + 1 + int(np.flatnonzero(good).max(initial=0)))
        return [(x, z) for x, z in points[kept].tolist()]
