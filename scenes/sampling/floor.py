"""Stand furniture on the floor of a room."""

from random import Random

from roomspace.scenes.catalogue import categories
from roomspace.scenes.sampling import groups
from roomspace.scenes.sampling.groups import WALL_GAP, Group, Recipe, alone
from roomspace.scenes.sampling.pieces import Piece, Rect, enclosing
from roomspace.scenes.sampling.site import Site
from roomspace.scenes.scene import RoomType

SPACING = 0.15

_PLACEMENTS_PER_METRE = 1.35  # Of the side. ProcTHOR makes seven, whatever the size.
_TRIES = 30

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


class _Furniture:
    """The furniture so far, and the floor that must stay clear around it."""

    def __init__(self, rng: Random, site: Site) -> None:
        self.pieces: list[Piece] = []
        self._rng, self._site = rng, site
        self._taken: list[Rect] = []
        self._clear: list[Rect] = []

    def has(self, category: str) -> bool:
        return any(piece.asset.category == category for piece in self.pieces)

    def add(self, group: Group) -> bool:
        bounds = enclosing([piece.bounds for piece in group.pieces])
        for _ in range(_TRIES):
            pose = self._draw_pose(bounds, group.middle)
            if not pose or not self._site.holds(bounds.moved(*pose), 0.0):
                continue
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
            and self._site.allows(piece)
        )

    def _draw_pose(self, bounds: Rect, middle: float) -> tuple[float, float, float] | None:
        """In the middle, in a corner, or well clear of a wall's ends; None by too short a wall."""
        rng = self._rng
        side, inset, margin = self._site.draw_side(rng), WALL_GAP - bounds.min_z, 0.3
        if rng.random() < middle:
            margin, depth = 0.5, self._site.depth_from(side)
            inset = rng.uniform(margin - bounds.min_z, depth - margin - bounds.max_z)
        elif rng.random() < 0.3:
            margin = WALL_GAP
        ends = margin - bounds.min_x, side.length - margin - bounds.max_x
        offset = rng.choice(ends) if margin == WALL_GAP else rng.uniform(*ends)
        return (*side.point(offset, inset), side.yaw) if bounds.width <= side.length else None


def furnish(rng: Random, room_type: RoomType, site: Site, at_least: int = 0) -> list[Piece] | None:
    """The floor furniture, or None if something essential found no place."""
    floor, span = _Furniture(rng, site), min(site.bounds.width, site.bounds.depth)
    for recipes in _ESSENTIAL[room_type]:
        group = rng.choice(recipes)(rng, span)
        if not floor.has(group.pieces[0].asset.category) and not floor.add(group):
            return None
    placed = len(_ESSENTIAL[room_type])
    for recipe, chance in _USUAL[room_type]:
        placed += rng.random() < chance and floor.add(recipe(rng, span))
    placements = round(_PLACEMENTS_PER_METRE * site.size)
    for category in _odds_and_ends(rng, room_type):
        if placed >= placements and len(floor.pieces) >= at_least:
            break
        if category in _COME_IN_NUMBERS or not floor.has(category):
            placed += floor.add(alone(category)(rng, span))
    return floor.pieces


def _odds_and_ends(rng: Random, room_type: RoomType) -> list[str]:
    """What else belongs in the room, in a random order that favours what is most at home."""
    weights = {name: categories()[name].weights[room_type] for name in _ODDS_AND_ENDS}
    weights["Chair"] //= 2  # Most come with a table.
    weights["HousePlant"] = 2  # ProcTHOR adds floor plants by a rule of their own.
    waits = {name: rng.expovariate(weight**2) for name, weight in weights.items() if weight}
    return sorted(waits, key=waits.__getitem__)
