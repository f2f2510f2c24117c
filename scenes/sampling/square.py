"""The shape of a room that is sampled alone: a square, seen from a door in its south wall."""

from roomspace.scenes.footprints import walls_of
from roomspace.scenes.sampling.pieces import Rect
from roomspace.scenes.sampling.site import Side, Site

_DOOR_CLEARANCE = 1.2
_WAIST_HIGH = 0.9
_TALL = 1.25
# By the yaw of what stands against each: south, west, north, east. The door sees little of its own.
_WALL_WEIGHTS = {0: 1.0, 90: 3.0, 180: 4.0, 270: 3.0}


def square_site(side: float) -> Site:
    """Nothing may stand before the door, or be so tall and near as to hide the room from it."""
    corners, middle = ((0.0, 0.0), (0.0, side), (side, side), (side, 0.0)), side / 2
    by_yaw = {found.yaw: found for found in map(Side.of, walls_of(corners))}
    sides = {by_yaw[yaw]: weight for yaw, weight in _WALL_WEIGHTS.items()}
    keep_clear = (
        (0.0, Rect(middle - 0.8, middle + 0.8, 0.0, _DOOR_CLEARANCE)),
        (_WAIST_HIGH, Rect(middle - 1.6, middle + 1.6, 0.0, 0.4)),
        (_TALL, Rect(1.0, side - 1.0, 0.0, middle)),
    )
    return Site(corners, sides, sides, keep_clear)
