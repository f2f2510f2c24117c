"""The floors that are accepted from users, and their one tidy form."""

import math
from collections.abc import Sequence
from itertools import pairwise

import shapely
from shapely import Polygon

from roomspace.core.errors import BadInput
from roomspace.scenes.scene import Point

SIDE_LIMITS = (0.5, 100.0)
HEIGHT_LIMITS = (1.8, 20.0)
MAX_CORNERS = 200
STRAY = 0.5  # Metres by which a user's house may put an object or an opening outside its room.

_OVERLAP = 0.01  # Square metres.
_SAME_PLACE = 1e-6  # Metres.


def checked_outline(points: list[Point], room: str) -> Polygon:
    """Corners that differ only by rounding become one. `room` is what a message calls it."""
    kept = [a for a, b in pairwise([*points, points[0]]) if math.dist(a, b) > _SAME_PLACE]
    outline = Polygon(kept if len(kept) > 2 else None)
    is_sound = outline.is_valid and shapely.minimum_clearance(outline) > _SAME_PLACE
    if not is_sound or outline.area < SIDE_LIMITS[0] ** 2:
        raise BadInput(
            f"the floor of {room} crosses itself or has no area; list its corners in order"
        )
    check_sides(outline, room)
    return outline


def check_sides(outline: Polygon, name: str) -> None:
    (west, south, east, north), (low, high) = outline.bounds, SIDE_LIMITS
    if not all(low <= side <= high for side in (east - west, north - south)):
        raise BadInput(f"{name} is not between {low} and {high:g} m a side")


def corners_of(outline: Polygon) -> tuple[Point, ...]:
    """Clockwise, without the points at which a wall merely goes on."""
    ring = shapely.orient_polygons(outline, exterior_cw=True).exterior
    points = list(dict.fromkeys((x, z) for x, z in ring.coords))
    triples = zip(points[-1:] + points[:-1], points, points[1:] + points[:1], strict=True)
    return tuple(
        b
        for a, b, c in triples
        if abs((b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0]))
        > 1e-9 * math.dist(a, b) * math.dist(b, c)
    )


def outline_round(floors: Sequence[Polygon]) -> Polygon:
    """The outside of a house, with any courtyard filled in."""
    whole = shapely.union_all(floors)
    if sum(floor.area for floor in floors) - whole.area > _OVERLAP:
        raise BadInput("its rooms overlap")
    if not isinstance(whole, Polygon):
        raise BadInput("its rooms do not all adjoin one another")
    return Polygon(whole.exterior)
