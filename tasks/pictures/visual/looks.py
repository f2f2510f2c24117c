"""What a reader can make of each category by its looks, and what its name gives away."""

from collections.abc import Iterable
from functools import cache


def _sets(*lines: str) -> tuple[frozenset[str], ...]:
    return tuple(frozenset(line.split()) for line in lines)


def _words(*lines: str) -> frozenset[str]:
    return frozenset().union(*_sets(*lines))


_ALWAYS_PLAIN = _words(
    "ArmChair Bed Box Chair CoffeeTable CounterTop Desk DiningTable DogBed Fridge",
    "GarbageCan HousePlant LaundryHamper Sink Sofa Toilet",
)
# Small things that can be told apart on top of furniture.
LOADS = _words(
    "AlarmClock BasketBall Book Bowl Box CoffeeMachine DeskLamp HousePlant Kettle Laptop Microwave",
    "Pillow Pot Statue TeddyBear Television Toaster Vase",
)
_PLAIN_FROM_THE_SIDE = _words(
    "Dresser FloorLamp GarbageBag Ottoman Painting Plunger Safe ShelvingUnit SideTable Stool",
    "TVStand Towel VacuumCleaner WashingMachine",
)
RECOGNISABLE: dict[str, frozenset[str]] = {
    "top_down": _ALWAYS_PLAIN,
    "north_facing": _ALWAYS_PLAIN | _PLAIN_FROM_THE_SIDE | LOADS,
}

# An object is named only if nothing else in the picture could go by that name.
_ALWAYS_ALIKE = _sets(
    "ClothesDryer WashingMachine",
    "Desk DiningTable",
    "HousePlant RoomDecor",
)
_ALIKE: dict[str, tuple[frozenset[str], ...]] = {
    "top_down": _ALWAYS_ALIKE + _sets("Desk Dresser TVStand"),
    "north_facing": _ALWAYS_ALIKE
    + _sets(
        "Dresser TVStand",
        "CoffeeTable SideTable",
        "SideTable Stool",
        "Ottoman Stool",
        "Bowl Pan Pot Vase",
        "Kettle Pot",
        "RoomDecor Vase",
        "Book Newspaper",
        "Microwave Safe",
    ),
}
# One way only: an armchair is a chair, but a chair is no armchair.
_PASSES_FOR = {"Chair": _words("ArmChair"), "GarbageBag": _words("GarbageCan")}
_PASSES_FROM_ABOVE_FOR = {
    "Chair": _words("Stool"),
    "GarbageCan": _words("GarbageBag Safe"),
    "Fridge": _words("ClothesDryer WashingMachine"),
}
# From above, these are bare slabs. Among others, a table is known only by the seat beside it.
SLABS = _words("CoffeeTable Desk DiningTable Dresser ShelvingUnit SideTable TVStand")
SEAT_OF = {"CoffeeTable": "Sofa", "Desk": "Chair", "DiningTable": "Chair"}

# From behind, these are bare boxes.
KNOWN_BY_FRONT = _words(
    "AlarmClock CoffeeMachine Desk Dresser Fridge Laptop Microwave Painting Safe ShelvingUnit",
    "TVStand Television Towel WashingMachine",
)
# From above, it is plain which way these face.
FRONTED = _words("ArmChair Bed Chair Sofa Toilet")
# These fill little of their box, so its edges say little of theirs.
LOOSE = _words("FloorLamp GarbageBag HousePlant Plunger RoomDecor")

# These are usually found together, so their names alone tell how they stand to each other.
_COMPANIONS = _sets(
    "ArmChair CoffeeTable SideTable Sofa TVStand Television",
    "Bed Pillow SideTable",
    "Chair Desk DiningTable",
    "CoffeeMachine CounterTop Fridge Microwave Stool Toaster",
    "ArmChair FloorLamp",
    "Plunger Toilet",
)
# These stand out in the room, and these keep to its far end. The rest may be anywhere by a wall.
CENTRAL = _words("CoffeeTable DiningTable DogBed Ottoman Sofa")
DISTANT = _words("CounterTop FloorLamp Fridge ShelvingUnit TVStand")


def _fellows(category: str, sets: Iterable[frozenset[str]]) -> frozenset[str]:
    return frozenset([category]).union(*(members for members in sets if category in members))


@cache
def mistaken_for(category: str, view: str) -> frozenset[str]:
    """The categories that a reader might take for this one, itself included."""
    found = _fellows(category, _ALIKE[view]).union(_PASSES_FOR.get(category, ()))
    return found.union(_PASSES_FROM_ABOVE_FOR.get(category, ())) if view == "top_down" else found


@cache
def companions(category: str) -> frozenset[str]:
    return _fellows(category, _COMPANIONS)
