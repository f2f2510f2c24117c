"""What can be seen from places on the floor plan, worked out from the walls without drawing."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from roomspace.scenes.walking.compiled import Floats
from roomspace.scenes.walking.floor import FreeFloor
from roomspace.tasks.pictures.viewpoint import turn_between

FIELD_OF_VIEW = 90.0
RAYS = np.arange(0, 360, 5, dtype=np.float64)
YAW_STEP = 15
YAWS = np.arange(0, 360, YAW_STEP, dtype=np.float64)


def bearing_of(steps: Floats) -> Floats:
    """The yaw of each step, given as (..., 2) metres east and north."""
    return np.asarray(np.degrees(np.arctan2(steps[..., 0], steps[..., 1])), np.float64)


def in_view(yaws: Floats, bearings: Floats, margin: float = 0.0) -> NDArray[np.bool_]:
    return np.abs(turn_between(yaws, bearings)) <= FIELD_OF_VIEW / 2 - margin


class Lookouts:
    """Some places, and the walls round each. `phase` turns all rays by some degrees."""

    def __init__(self, floor: FreeFloor, points: Floats, phase: float = 0.0) -> None:
        self.points, self.rays, self._floor = points, RAYS + phase, floor

    @cached_property
    def reach(self) -> Floats:
        """How far each ray goes, by place and ray."""
        return self._floor.to_walls(self.points, self.rays)

    @property
    def wall_points(self) -> Floats:
        """Where each ray ends, by place and ray."""
        angles = np.radians(self.rays)
        directions = np.column_stack([np.sin(angles), np.cos(angles)])
        return np.asarray(self.points[:, None] + self.reach[..., None] * directions)

    def see(self, targets: Floats) -> tuple[NDArray[np.bool_], Floats, Floats]:
        """By place and target: whether no wall is between, its bearing, and its distance.

        `targets` has the shape (targets, 2), or (places, targets, 2).
        """
        steps = targets - self.points[:, None]
        bearings, distances = bearing_of(steps), np.hypot(steps[..., 0], steps[..., 1])
        return distances <= self._floor.to_walls(self.points, bearings) + 1e-6, bearings, distances
