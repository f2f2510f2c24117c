"""A scene's footprints, with the small gaps between them closed.

A tolerance applied to each pair could give relations that no regions have together. So the
outlines are moved once, and every relation is then read exactly from the same outlines.
"""

import math
from dataclasses import replace

import numpy as np
import shapely

from roomspace.scenes.footprints import corners, floor_outline
from roomspace.scenes.scene import Point, Scene, SceneObject

TOLERANCE = 0.06  # Metres: a little more than the gap that ProcTHOR leaves behind furniture.
_SQUARE_WITHIN = 0.005  # A footprint this near to its bounding box is that box.
THINNEST = 0.002

Box = list[float]  # West, south, east, north.


def exact_regions(scene: Scene) -> list[shapely.Polygon]:
    """The floor, then each object's footprint. Smaller footprints move to meet larger ones."""
    outlines = [_outline(thing) for thing in scene.objects]
    boxes = [_bounds(outline) for outline in outlines]
    square = [_is_square(outline) for outline in outlines]
    walls = zip(scene.floor, scene.floor[1:] + scene.floor[:1], strict=True)
    fixed = [_bounds([p, q]) for p, q in walls if p[0] == q[0] or p[1] == q[1]]
    areas = [thing.size_x * thing.size_z for thing in scene.objects]
    for i in sorted(range(len(outlines)), key=lambda i: (not square[i], -areas[i])):
        box = west, south, east, north = _snapped(boxes[i], fixed)
        if square[i]:
            fixed.append(box)
            outlines[i] = [(west, south), (west, north), (east, north), (east, south)]
        else:
            outlines[i] = [
                (_stretched(x, boxes[i][0::2], box[0::2]), _stretched(z, boxes[i][1::2], box[1::2]))
                for x, z in outlines[i]
            ]
    footprints = np.asarray(shapely.polygons(np.reshape(outlines, (-1, 4, 2))))
    return [floor_outline(scene), *footprints]


def _outline(thing: SceneObject) -> list[Point]:
    if min(thing.size_x, thing.size_z) < THINNEST:
        sizes = max(thing.size_x, THINNEST), max(thing.size_z, THINNEST)
        thing = replace(thing, size_x=sizes[0], size_z=sizes[1])
    return corners(thing)


def _bounds(points: list[Point]) -> Box:
    xs, zs = zip(*points, strict=True)
    return [min(xs), min(zs), max(xs), max(zs)]


def _is_square(outline: list[Point]) -> bool:
    """Whether its sides run along the axes."""
    (ax, az), (bx, bz), (cx, cz), _ = outline
    return max(min(abs(ax - bx), abs(az - bz)), min(abs(bx - cx), abs(bz - cz))) < _SQUARE_WITHIN


def _snapped(box: Box, fixed: list[Box]) -> Box:
    """Move each side to the nearest parallel side of a neighbour, if one is near enough."""
    west, south = box[0] - TOLERANCE, box[1] - TOLERANCE
    east, north = box[2] + TOLERANCE, box[3] + TOLERANCE
    near = [b for b in fixed if b[0] <= east and west <= b[2] and b[1] <= north and south <= b[3]]
    moved = box.copy()
    for axis in (0, 1):
        low, high = box[axis], box[axis + 2]
        inward = min(TOLERANCE, (high - low) / 3)  # A small thing must keep some area.
        lowest = highest = math.inf, 0.0
        for neighbour in near:
            for at in neighbour[axis::2]:
                if -TOLERANCE <= at - low <= inward:
                    _, moved[axis] = lowest = min(lowest, (abs(at - low), at))
                if -inward <= at - high <= TOLERANCE:
                    _, moved[axis + 2] = highest = min(highest, (abs(at - high), at))
    return moved


def _stretched(value: float, old: list[float], new: list[float]) -> float:
    """Map one interval onto another, so that its ends land exactly."""
    share = (value - old[0]) / (old[1] - old[0])
    return (1 - share) * new[0] + share * new[1]
