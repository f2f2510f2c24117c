"""Stand furniture on the floor of a square room whose door is in the middle of the south wall."""

from random import Random

from roomspace.scenes.catalogue import categories
from roomspace.scenes.sampling import groups
from roomspace.scenes.sampling.groups import WALL_GAP, Group, Recipe, alone
from roomspace.scenes.sampling.pieces import Piece, Rect, enclosing
from roomspace.scenes.scene import Point, RoomType

SPACING = 0.15

_DOOR_CLEARANCE = 1.2
_PLACEMENTS_PER_METRE = 1.35  # Of the side. ProcTHOR makes seven, whatever the size.
_TRIES = 30
_WAIST_HIGH = 0.9
_TALL = 1.25
# By the yaw of what stands against each: south, west, north, east. The door sees little of its own.
_WALL_WEIGHTS = {0: 1, 90: 3, 180: 4, 270: 3}

# What makes a room its type, then what it often has. One recipe is drawn from each tuple.
_ESSENTIAL: dict[RoomType, list[tuple[Recipe, ...]]] = {
    "bedroom": [(groups.bed,), (groups.dresser,)],
    "living_room": [(groups.lounge, groups.lounge, groups.lounge, groups.sofa_corner)],
    "kitchen": [(groups.counter, groups.counter_and_fridge), (alone("Fridge"),)],
    "bathroom": [(groups.toilet,), (groups.sink,)],
}
_USUAL: dict[RoomType, list[tuple[Recipe, float]]] = {
    "bedroom": [(groups.desk, 0.55), (groups.reading_corner, 0.3)],
    "living_room": [(groups.dining_set, 0.5), (groups.reading_corner, 0.45)],
    "kitchen": [(groups.dining_set, 0.8), (groups.island, 0.3)],
    "bathroom": [(groups.laundry, 0.55), (alone("LaundryHamper"), 0.5)],
}
_ODDS_AND_ENDS = (
    "ArmChair", "Box", "Chair", "DogBed", "Dresser", "FloorLamp", "GarbageBag", "GarbageCan",
    "HousePlant", "LaundryHamper", "Ottoman", "Plunger", "RoomDecor", "Safe", "ShelvingUnit",
    "SideTable", "Stool", "VacuumCleaner",
)  # fmt: skip
# ProcTHOR repeats more, but a picture question cannot name a twin.
_COME_IN_NUMBERS = {"ArmChair", "Chair"}


def along_wall(side: float, yaw: float, offset: float, inset: float) -> Point:
    """A point by the wall at the back of things with this yaw, `offset` from its left end."""
    far = side - inset
    return {
        0: (offset, inset),
        90: (inset, side - offset),
        180: (side - offset, far),
        270: (far, offset),
    }[int(yaw)]


def draw_wall(rng: Random) -> int:
    return rng.choices(list(_WALL_WEIGHTS), list(_WALL_WEIGHTS.values()))[0]


def is_allowed(piece: Piece, side: float) -> bool:
    """Inside the room, clear of the door, and not so tall and near as to hide the room from it."""
    bounds, middle = piece.bounds, side / 2
    keep_clear = (
        (0.0, Rect(middle - 0.8, middle + 0.8, 0.0, _DOOR_CLEARANCE)),
        (_WAIST_HIGH, Rect(middle - 1.6, middle + 1.6, 0.0, 0.4)),
        (_TALL, Rect(1.0, side - 1.0, 0.0, middle)),
    )
    return bounds.within(WALL_GAP - 1e-9, side - WALL_GAP + 1e-9) and not any(
        bounds.meets(rect) and piece.top > height for height, rect in keep_clear
    )


class Floor:
    """The furniture so far, and the floor that must stay clear around it."""

    def __init__(self, rng: Random, side: float) -> None:
        self.pieces: list[Piece] = []
        self._rng, self._side = rng, side
        self._taken: list[Rect] = []
        self._clear: list[Rect] = []

    def has(self, category: str) -> bool:
        return any(piece.asset.category == category for piece in self.pieces)

    def add(self, group: Group) -> bool:
        bounds = enclosing([piece.bounds for piece in group.pieces])
        for _ in range(_TRIES):
            pose = self._draw_pose(bounds, group.middle)
            clear = group.clear.moved(*pose)
            if any(map(clear.meets, self._taken)):
                continue
            pieces = [piece.moved(*pose) for piece in group.pieces]
            if all(map(self._has_room_for, pieces)):
                self.pieces += pieces
                self._taken += [piece.bounds for piece in pieces]
                self._clear.append(clear)
                return True
        return False

    def _has_room_for(self, piece: Piece) -> bool:
        bounds = piece.bounds
        return (
            not any(map(bounds.meets, self._clear))
            and not any(bounds.meets(other, SPACING) for other in self._taken)
            and is_allowed(piece, self._side)
        )

    def _draw_pose(self, bounds: Rect, middle: float) -> tuple[float, float, float]:
        """In the middle, in a corner, or along a wall and well clear of its ends."""
        rng, side = self._rng, self._side
        yaw, inset, margin = draw_wall(rng), WALL_GAP - bounds.min_z, 0.3
        if rng.random() < middle:
            margin = 0.5
            inset = rng.uniform(margin - bounds.min_z, side - margin - bounds.max_z)
        elif rng.random() < 0.3:
            offset = rng.choice((WALL_GAP - bounds.min_x, side - WALL_GAP - bounds.max_x))
            return (*along_wall(side, yaw, offset, inset), yaw)
        offset = rng.uniform(margin - bounds.min_x, side - margin - bounds.max_x)
        return (*along_wall(side, yaw, offset, inset), yaw)


def furnish(rng: Random, room_type: RoomType, side: float, at_least: int) -> list[Piece] | None:
    """The floor furniture, or None if something essential found no place."""
    floor = Floor(rng, side)
    for recipes in _ESSENTIAL[room_type]:
        group = rng.choice(recipes)(rng, side)
        if not floor.has(group.pieces[0].asset.category) and not floor.add(group):
            return None
    placed = len(_ESSENTIAL[room_type])
    for recipe, chance in _USUAL[room_type]:
        placed += rng.random() < chance and floor.add(recipe(rng, side))
    placements = round(_PLACEMENTS_PER_METRE * side)
    for category in _odds_and_ends(rng, room_type):
        if placed >= placements and len(floor.pieces) >= at_least:
            break
        if category in _COME_IN_NUMBERS or not floor.has(category):
            placed += floor.add(alone(category)(rng, side))
    return floor.pieces


def _odds_and_ends(rng: Random, room_type: RoomType) -> list[str]:
    """What else belongs in the room, in a random order that favours what is most at home."""
    weights = {name: categories()[name].weights[room_type] for name in _ODDS_AND_ENDS}
    weights["Chair"] //= 2  # Most come with a table.
    weights["HousePlant"] = 2  # ProcTHOR adds floor plants by a rule of their own.
    waits = {name: rng.expovariate(weight**2) for name, weight in weights.items() if weight}
    return sorted(waits, key=waits.__getitem__)
