"""How an object lies from where the agent stands. Tasks and descriptions both go by these."""

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from roomspace.calculi.cone import CONE
from roomspace.calculi.grid import Integers
from roomspace.scenes.footprints import covered_floor
from roomspace.scenes.scene import SceneObject

Points = NDArray[np.float64]

RANGES = ("within reach", "near", "far")
WITHIN_REACH, NEAR, FAR = range(len(RANGES))
LIMITS = (0.75, 1.5)
"""Metres from the agent's middle to the object's footprint, for the first two ranges."""


def directions_from(thing: SceneObject, points: Points) -> Integers:
    """The cone relation of each point to the object's centre, as an index in `CONE.codes`."""
    offsets = np.rint((points - (thing.x, thing.z)) * 1000).astype(np.int64)
    return CONE.relate(offsets, np.zeros_like(offsets), 0)


def ranges_to(thing: SceneObject, points: Points, outline: BaseGeometry) -> Integers:
    """Indices in `RANGES`. What lies behind a wall is far, however close it is."""
    lines = np.asarray(
        shapely.shortest_line(shapely.points(points), covered_floor(thing) & outline)
    )
    ranges = np.searchsorted(LIMITS, shapely.length(lines))
    close = ranges < FAR
    ranges[close] = np.where(shapely.covers(outline.buffer(1e-6), lines[close]), ranges[close], FAR)
    return ranges
