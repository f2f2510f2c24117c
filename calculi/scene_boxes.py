"""The box around each of a scene's objects, with ends that nearly agree made equal.

As with regions, the ends move once, and every relation is then read exactly from the same boxes.
"""

from bisect import bisect, insort

import numpy as np
import shapely
from numpy.typing import NDArray

from roomspace.calculi.regions import THINNEST, exact_regions
from roomspace.scenes.scene import Scene

TOLERANCE = 0.01  # Metres.


def exact_boxes(scene: Scene) -> NDArray[np.float64]:
    """`[object, axis, end]`. Seen from above, each is the bounding box of the object's region."""
    boxes = np.empty((len(scene.objects), 3, 2))
    west, south, east, north = shapely.bounds(exact_regions(scene))[1:].T
    middles = np.array([thing.y for thing in scene.objects])
    reaches = np.array([max(thing.size_y, THINNEST) / 2 for thing in scene.objects])
    largest_first = np.argsort((west - east) * (north - south), kind="stable").tolist()
    extents = (west, east), (middles - reaches, middles + reaches), (south, north)
    for axis, (lows, highs) in enumerate(extents):
        fixed: list[float] = []
        for i in largest_first:
            low, high = float(lows[i]), float(highs[i])
            start = _snapped(low, fixed)
            end = _snapped(high, fixed)
            # A card on a table keeps its thickness, though its top is near the table's too.
            boxes[i, axis] = start, end if end > start else start + (high - low)
    return boxes


def _snapped(end: float, fixed: list[float]) -> float:
    """The nearest of the fixed ends, if one is near enough. Otherwise this end joins them."""
    place = bisect(fixed, end)
    near = [at for at in fixed[max(place - 1, 0) : place + 1] if abs(at - end) <= TOLERANCE]
    if near:
        return min(near, key=lambda at: abs(at - end))
    insort(fixed, end)
    return end
