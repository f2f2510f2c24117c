"""Where things rest on furniture. The sampler puts them there, and the models are built to match.

Everything is in the furniture's own frame: x and z from the centre of its box, +z to its front,
and heights from the bottom of its box.
"""

import math
from dataclasses import dataclass

from roomspace.core.seeding import stable_hash
from roomspace.scenes.catalogue import Asset
from roomspace.scenes.scene import SceneObject

Boxed = Asset | SceneObject

BOARD = 0.025  # The thickness of a shelf, and of a shelving unit's sides and back.
COUNTER_DEPTH = 0.61
CISTERN_DEPTH = 0.24
HEADBOARD_DEPTH = 0.08
HUTCH_DEPTH = 0.22
SINK_LEDGE_DEPTH = 0.14
TABLE_TOP_THICKNESS = 0.1  # With its apron. A chair's seat may reach this near the top.

_DESK_HEIGHT = 0.75
_SHELF_SPACING = 0.38
_MAY_BE_ROUND = {"CoffeeTable", "DiningTable", "SideTable", "Stool"}
_FLAT_TOPPED = _MAY_BE_ROUND | {
    "ClothesDryer", "Desk", "Dresser", "Ottoman", "Safe", "TVStand", "WashingMachine",
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Surface:
    """A level rectangle that is free to carry things."""

    height: float
    min_x: float
    max_x: float
    min_z: float
    max_z: float
    headroom: float = math.inf


def is_round(thing: Boxed) -> bool:
    """Whether the top is a disc. Half of the tables and stools with a square box are."""
    square = abs(thing.size_x - thing.size_z) < 0.04 * thing.size_x
    return thing.category in _MAY_BE_ROUND and square and stable_hash(thing.asset_id) % 2 == 0


def has_hutch(thing: Boxed) -> bool:
    """A desk too tall for its box to end at the work top has shelves along its back."""
    return thing.category == "Desk" and thing.size_y > 0.95


def rest_height(thing: Boxed) -> float:
    """The height of the mattress, the seat or the work top; for the rest, of the box."""
    if thing.category == "Bed":
        return min(0.6, 0.62 * thing.size_y)
    if thing.category in ("ArmChair", "Chair", "Sofa"):
        return min(0.45, 0.52 * thing.size_y)
    return _DESK_HEIGHT if has_hutch(thing) else thing.size_y


def arm_width(seat: Boxed) -> float:
    """Of a sofa or an armchair."""
    return min(0.2, 0.17 * seat.size_x)


def back_depth(seat: Boxed) -> float:
    """How much of the box's depth the back of a seat takes, cushions included."""
    return seat.size_z * (0.2 if seat.category == "Chair" else 0.33)


def shelf_heights(unit: Boxed) -> tuple[float, ...]:
    """The upper face of each board of a shelving unit, from the lowest to the top of its box."""
    lowest = 2 * BOARD
    gaps = max(1, round((unit.size_y - lowest) / _SHELF_SPACING))
    return tuple(lowest + (unit.size_y - lowest) * board / gaps for board in range(gaps + 1))


def counter_runs(counter: Boxed) -> tuple[Surface, ...]:
    """The rectangles that make a counter: its back, an L's arm at +x, a C's other arm at -x."""
    x, z, top = counter.size_x / 2, counter.size_z / 2, counter.size_y
    arms = 1 if "_L_" in counter.asset_id else 2 if "_C_" in counter.asset_id else 0
    inner = COUNTER_DEPTH - z if arms else z
    return (
        Surface(top, -x, x, -z, inner),
        Surface(top, x - COUNTER_DEPTH, x, inner, z),
        Surface(top, -x, COUNTER_DEPTH - x, inner, z),
    )[: 1 + arms]


def surfaces(thing: Boxed) -> tuple[Surface, ...]:
    """Every place on a piece of furniture where something may be put."""
    x, z, height = thing.size_x / 2, thing.size_z / 2, rest_height(thing)
    match thing.category:
        case "CounterTop":
            return counter_runs(thing)
        case "ShelvingUnit":
            return _shelves(thing)
        case "Bed":
            return (Surface(height, 0.05 - x, x - 0.05, HEADBOARD_DEPTH - z, z - 0.1),)
        case "ArmChair" | "Sofa":
            inner = x - arm_width(thing)
            return (Surface(height, -inner, inner, back_depth(thing) - z, z - 0.03),)
        case "Toilet":
            return (Surface(height, -0.8 * x, 0.8 * x, -z, CISTERN_DEPTH - z),)
        case "Sink":
            return (Surface(height, -0.9 * x, 0.9 * x, -z, SINK_LEDGE_DEPTH - z),)
    if thing.category not in _FLAT_TOPPED:
        return ()
    if is_round(thing):
        x, z = x * math.sqrt(0.5), z * math.sqrt(0.5)
    return (Surface(height, -x, x, HUTCH_DEPTH * has_hutch(thing) - z, z),)


def _shelves(unit: Boxed) -> tuple[Surface, ...]:
    x, z = unit.size_x / 2, unit.size_z / 2
    *inner, top = heights = shelf_heights(unit)
    headroom = heights[1] - heights[0] - BOARD
    shelves = (Surface(height, BOARD - x, x - BOARD, BOARD - z, z, headroom) for height in inner)
    return (*shelves, Surface(top, -x, x, -z, z))
