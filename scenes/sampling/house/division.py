"""Divide a rectangle among a house's zones, by their areas. Lengths are decimetres."""

import math
from random import Random

from roomspace.scenes.sampling.house.plots import (
    PER_METRE,
    RoomPlot,
    cut_bathroom,
    cut_corner,
    is_roomy,
)
from roomspace.scenes.sampling.house.zones import Zone, in_wings
from roomspace.scenes.sampling.pieces import Rect
from roomspace.scenes.scene import RoomType

DOOR_WALL = 15  # What a door needs.
SHARED: tuple[RoomType, ...] = ("living_room", "kitchen")  # Rooms that one may walk through.

_TRIES = 10
_CORNER_CUT_CHANCE = 0.6
_SNAP = 4  # A wall this near to the line of another is put on that line.


def divide(rng: Random, zones: list[Zone]) -> list[RoomPlot] | None:
    """Wing by wing, each tried again by itself. None where one found no good division."""
    area = sum(zone.area for zone in zones) * PER_METRE**2
    wings = in_wings(rng, zones)
    long = round(math.sqrt(area * rng.uniform(1.0, 1.5 + 0.15 * len(wings))))
    width, depth = rng.sample([long, round(area / long)], 2)
    whole, plots = Rect(0, width, 0, depth), list[RoomPlot]()
    parts = _shares(rng, whole, [sum(zone.area for zone in wing) for wing in wings], [])
    for wing, part in zip(wings, parts, strict=True):
        tries = (_wing(rng, wing, part, whole, plots) for _ in range(_TRIES))
        if not (found := next(filter(None, tries), None)):
            return None
        plots += found
    at_corners = [(p, i) for p in plots for i in range(4) if p.rect.corners[i] == whole.corners[i]]
    for plot, index in at_corners:
        if rng.random() < _CORNER_CUT_CHANCE:
            cut_corner(rng, plot, index)
    return plots


def _wing(
    rng: Random, zones: list[Zone], part: Rect, whole: Rect, built: list[RoomPlot]
) -> list[RoomPlot]:
    """Rooms that can be entered from a living room or a kitchen, or none."""
    zones = rng.sample(zones, len(zones))
    rects = _shares(rng, part, [zone.area for zone in zones], [plot.rect for plot in built])
    plots = [RoomPlot(zone.room_type, rect) for zone, rect in zip(zones, rects, strict=True)]
    if not all(is_roomy(plot.room_type, plot.rect) for plot in plots):
        return []
    earlier = [plot.rect for plot in built if plot.room_type in SHARED]
    halls = [plot.rect for plot in built + plots if plot.room_type == "living_room"]
    shared = [plot.rect for plot in built + plots if plot.room_type in SHARED]
    for plot in plots:
        outer = any(a == b for a, b in zip(plot.rect, whole, strict=True))
        ways_in = {"living_room": earlier, "kitchen": halls}.get(plot.room_type, shared)
        if (ways_in and not _touches(plot.rect, ways_in)) or not (
            outer or plot.room_type in SHARED
        ):
            return []
    for zone, host in zip(zones, list(plots), strict=True):
        if zone.has_bathroom:
            # The first bathroom is for everyone, and so lies by a living room.
            first = all(plot.room_type != "bathroom" for plot in built + plots)
            for _ in range(_TRIES):
                rest = RoomPlot(host.room_type, host.rect)
                bathroom = cut_bathroom(rng, rest)
                if bathroom and _leaves_ways_in(host, bathroom, halls * first, shared):
                    host.rect, host.notches = rest.rect, rest.notches
                    plots.append(RoomPlot("bathroom", bathroom, host=host))
                    break
            else:
                return []
    return plots


def _leaves_ways_in(host: RoomPlot, bathroom: Rect, halls: list[Rect], shared: list[Rect]) -> bool:
    """Whether the bathroom lies by one of `halls`, and its bedroom still by a shared room."""
    if host.room_type != "bedroom" or not shared:
        return True
    left = max(_contact(host.rect, rect) - _contact(bathroom, rect) for rect in shared)
    return left >= DOOR_WALL and (not halls or _touches(bathroom, halls))


def _contact(a: Rect, b: Rect) -> float:
    """The length of wall between two rectangles."""
    across = min(a.max_x, b.max_x) - max(a.min_x, b.min_x)
    along = min(a.max_z, b.max_z) - max(a.min_z, b.min_z)
    return max(across, along) if min(across, along) == 0 else 0


def _touches(rect: Rect, others: list[Rect]) -> bool:
    return any(_contact(rect, other) >= DOOR_WALL for other in others)


def _shares(rng: Random, rect: Rect, areas: list[float], built: list[Rect]) -> list[Rect]:
    """A rectangle for each area. The list is cut in two, and the rectangle across its length."""
    if len(areas) == 1:
        return [rect]
    first = rng.choice((len(areas) // 2, (len(areas) + 1) // 2, rng.randrange(1, len(areas))))
    northwards = rect.depth > rect.width * rng.uniform(0.75, 1.33)
    (low, high), *others = (r[2:] if northwards else r[:2] for r in (rect, *built))
    cut: float = round(low + (high - low) * sum(areas[:first]) / sum(areas))
    cut = next((line for ends in others for line in ends if abs(line - cut) <= _SNAP), cut)
    a, b = (
        (rect._replace(max_z=cut), rect._replace(min_z=cut))
        if northwards
        else (rect._replace(max_x=cut), rect._replace(min_x=cut))
    )
    rects = _shares(rng, a, areas[:first], built)
    return rects + _shares(rng, b, areas[first:], built + rects)
