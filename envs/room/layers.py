"""The floor around the agent as layers of 0 and 1, turned so that the agent faces up."""

import numpy as np
import shapely
from numpy.typing import NDArray

from roomspace.envs.room.floor import STEP, Cell
from roomspace.envs.room.tasks import NavigationTask
from roomspace.scenes.footprints import covered_floor

LAYERS = ("walkable", "against_wall", "target")
RADIUS = 26  # Cells: from any corner of the largest sampled room to the far walls.
SHAPE = (len(LAYERS), 2 * RADIUS + 1, 2 * RADIUS + 1)


class LocalMap:
    def __init__(self, task: NavigationTask) -> None:
        floor = task.floor
        cells = np.array(task.floor.cells)
        self._low, high = cells.min(axis=0) - RADIUS, cells.max(axis=0) + RADIUS
        everywhere = np.mgrid[self._low[0] : high[0] + 1, self._low[1] : high[1] + 1]
        east, north = (cells - self._low).T
        self._layers = np.zeros((len(LAYERS), *everywhere.shape[1:]), np.uint8)
        self._layers[0, east, north] = 1
        self._layers[1, east, north] = floor.against_wall
        # Widened to the cells' corners, so that a thin object covers at least one.
        target = covered_floor(task.target).buffer(0.75 * STEP)
        xs, zs = (floor.origin[axis] + STEP * everywhere[axis] for axis in (0, 1))
        self._layers[2] = shapely.contains_xy(target, xs, zs)

    def around(self, cell: Cell, heading: int) -> NDArray[np.uint8]:
        east, north = cell[0] - self._low[0] - RADIUS, cell[1] - self._low[1] - RADIUS
        window = self._layers[:, east : east + SHAPE[1], north : north + SHAPE[2]]
        # One quarter turn makes [east, north] a north-up map.
        return np.rot90(window, 1 + heading, axes=(1, 2)).copy()
