"""Which categories a reader can recognise in a picture, from above and from the side.

`verify` applies these lists to stored rows, so making one stricter faults older datasets.
"""

import math
from functools import cache

from roomspace.scenes.footprints import to_room, turned
from roomspace.scenes.scene import Point, SceneObject

_MIN_FRONT = 0.3  # The cosine between its front and the way to the viewer.
_MIN_BED_FRONT = -0.7  # From straight behind, a bed is only a headboard.
_MIN_FRIDGE_FRONT = -0.5  # Its sides show its doors' edges and its magnets.
_MIN_SOFA_LENGTH = 0.4  # From one end, it is an armchair.


def _sets(*lines: str) -> tuple[frozenset[str], ...]:
    return tuple(frozenset(line.split()) for line in lines)


def _words(*lines: str) -> frozenset[str]:
    return frozenset().union(*_sets(*lines))


_ALWAYS_PLAIN = _words(
    "ArmChair Bed Box Chair CoffeeTable CounterTop Desk DiningTable DogBed Fridge",
    "GarbageCan HousePlant LaundryHamper Sink Sofa Toilet",
)
# Small things that can be told apart on top of furniture.
TABLETOP = _words(
    "AlarmClock BasketBall Book Bowl Box CoffeeMachine DeskLamp HousePlant Kettle Laptop Microwave",
    "Pillow Pot Statue TeddyBear Television Toaster Vase",
)
_PLAIN_FROM_THE_SIDE = _words(
    "Dresser FloorLamp GarbageBag Ottoman Painting Plunger Safe ShelvingUnit SideTable Stool",
    "TVStand Towel VacuumCleaner WashingMachine",
)

# An object is named only if nothing else in the picture could go by that name.
_ALWAYS_ALIKE = _sets(
    "ClothesDryer WashingMachine",
    "Desk DiningTable",
    "HousePlant RoomDecor",
)
_ALIKE_FROM_ABOVE = _ALWAYS_ALIKE + _sets("Desk Dresser TVStand")
_ALIKE_FROM_THE_SIDE = _ALWAYS_ALIKE + _sets(
    "Dresser TVStand",
    "CoffeeTable SideTable",
    "SideTable Stool",
    "Ottoman Stool",
    "Bowl Pan Pot Vase",
    "Kettle Pot",
    "RoomDecor Vase",
    "Book Newspaper",
    "Microwave Safe",
)
# One way only: an armchair is a chair, but a chair is no armchair.
_PASSES_FOR = {"Chair": _words("ArmChair"), "GarbageBag": _words("GarbageCan")}
_PASSES_FROM_ABOVE_FOR = {
    "Chair": _words("Stool"),
    "GarbageCan": _words("GarbageBag Safe"),
    "Fridge": _words("ClothesDryer WashingMachine"),
}
# From above, these are bare tops. Among others, a table is known only by the seat beside it.
BARE_TOPS = _words("CoffeeTable Desk DiningTable Dresser ShelvingUnit SideTable TVStand")
SEAT_OF = {"CoffeeTable": "Sofa", "Desk": "Chair", "DiningTable": "Chair"}

# From the side or from behind, these are hard to tell.
KNOWN_BY_FRONT = _words(
    "AlarmClock CoffeeMachine Desk Dresser Fridge Laptop Microwave Painting Safe ShelvingUnit",
    "TVStand Television Towel WashingMachine",
)
# From above, it is plain which way these face.
PLAIN_FRONT_FROM_ABOVE = _words("ArmChair Bed Chair Sofa Toilet")
# These fill little of their box, so its edges say little of theirs.
IRREGULAR = _words("FloorLamp GarbageBag HousePlant Plunger RoomDecor")


def is_recognisable(category: str, overhead: bool) -> bool:
    from_the_side = category in _PLAIN_FROM_THE_SIDE or category in TABLETOP
    return category in _ALWAYS_PLAIN or (from_the_side and not overhead)


@cache
def mistaken_for(category: str, overhead: bool) -> frozenset[str]:
    """The categories that a reader might take for this one, itself included."""
    groups = _ALIKE_FROM_ABOVE if overhead else _ALIKE_FROM_THE_SIDE
    found = {category}.union(_PASSES_FOR.get(category, ()), *(g for g in groups if category in g))
    return frozenset(found.union(_PASSES_FROM_ABOVE_FOR.get(category, ())) if overhead else found)


def shows_telling_side(thing: SceneObject, viewer: Point) -> bool:
    """Whether it turns to the viewer a side by which it can be told, in a room's stored views."""
    if thing.category in KNOWN_BY_FRONT:
        return _facing(thing, viewer) >= _MIN_FRONT
    return thing.category != "Bed" or _facing(thing, viewer) >= _MIN_BED_FRONT


def can_be_told_from(thing: SceneObject, viewer: Point) -> bool:
    """The same for a free camera, which may be close, and sees every side."""
    if thing.category == "Sofa":
        return abs(_facing(thing, viewer, 0)) >= _MIN_SOFA_LENGTH
    if thing.category == "Fridge":
        return _facing(thing, viewer) >= _MIN_FRIDGE_FRONT
    return shows_telling_side(thing, viewer)


def _facing(thing: SceneObject, viewer: Point, forward: float = 0.5) -> float:
    """The cosine between its front and the way to the viewer, from this share of its depth."""
    x, z = to_room(thing, 0, forward * thing.size_z)
    right, ahead = turned(viewer[0] - x, viewer[1] - z, -thing.yaw)
    return ahead / distance if (distance := math.hypot(right, ahead)) else 1.0
