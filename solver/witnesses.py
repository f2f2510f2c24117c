"""An arrangement that shows that facts can hold together. Each domain has its own form."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass

from roomspace.calculi.calculus import StoryView
from roomspace.core.compass import CARDINALS
from roomspace.core.records import Row
from roomspace.solver.facts import Triple, listed, stated

FACES = ("west", "east", "bottom", "top", "south", "north")
NO_ARRANGEMENT: Row = {"tiles": [], "scenario": [], "poses": [], "boxes": []}
"""A stored witness fills one of these. The last two are absent from the oldest datasets."""

Extent = tuple[int, int]


class Witness(ABC):
    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def to_json(self) -> object:
        """As `roomspace solve` prints it."""

    @abstractmethod
    def to_cell(self) -> Row:
        """As a dataset stores it."""

    @abstractmethod
    def described(self, view: StoryView, aliases: Mapping[str, str]) -> str:
        """A clause of English, without its full stop."""


@dataclass(frozen=True)
class TileWitness(Witness):
    tiles: dict[str, tuple[int, int]]
    """Each object's (column, row)."""

    def __len__(self) -> int:
        return len(self.tiles)

    def to_json(self) -> object:
        return {name: list(tile) for name, tile in self.tiles.items()}

    def to_cell(self) -> Row:
        tiles = [{"name": name, "column": c, "row": r} for name, (c, r) in self.tiles.items()]
        return NO_ARRANGEMENT | {"tiles": tiles}

    def described(self, view: StoryView, aliases: Mapping[str, str]) -> str:
        places = [
            f"the {aliases.get(name, name)} on ({column}, {row})"
            for name, (column, row) in self.tiles.items()
        ]
        return f"put {listed(places)}, as (column, row) from 0 in the south-west"


@dataclass(frozen=True)
class PoseWitness(Witness):
    poses: dict[str, tuple[int, int, int]]
    """Each object's (column, row, heading)."""

    def __len__(self) -> int:
        return len(self.poses)

    def to_json(self) -> object:
        return {name: list(pose) for name, pose in self.poses.items()}

    def to_cell(self) -> Row:
        poses = [
            {"name": name, "column": column, "row": row, "heading": heading}
            for name, (column, row, heading) in self.poses.items()
        ]
        return NO_ARRANGEMENT | {"poses": poses}

    def described(self, view: StoryView, aliases: Mapping[str, str]) -> str:
        places = [
            f"the {aliases.get(name, name)} on {column, row} facing {CARDINALS[heading]}"
            for name, (column, row, heading) in self.poses.items()
        ]
        return f"put {listed(places)}, as (column, row) from 0 in the south-west"


@dataclass(frozen=True)
class BoxWitness(Witness):
    boxes: dict[str, tuple[Extent, Extent, Extent]]
    """Each object's extent on x, y and z. Only the order of the numbers means anything."""

    def __len__(self) -> int:
        return len(self.boxes)

    def to_json(self) -> object:
        return {name: [list(extent) for extent in box] for name, box in self.boxes.items()}

    def to_cell(self) -> Row:
        boxes = [
            {"name": name} | dict(zip(FACES, (*x, *y, *z), strict=True))
            for name, (x, y, z) in self.boxes.items()
        ]
        return NO_ARRANGEMENT | {"boxes": boxes}

    def described(self, view: StoryView, aliases: Mapping[str, str]) -> str:
        places = [
            f"the {aliases.get(name, name)} at ({', '.join(f'{a}–{b}' for a, b in (x, z, y))})"
            for name, (x, y, z) in self.boxes.items()
        ]
        return f"put {listed(places)}, as (west to east, south to north, bottom to top)"


@dataclass(frozen=True)
class RegionWitness(Witness):
    scenario: tuple[Triple, ...]
    """One relation for each pair, closed under composition, which shows that such regions exist."""

    def __len__(self) -> int:
        return len(self.scenario)

    def to_json(self) -> object:
        return [list(fact) for fact in self.scenario]

    def to_cell(self) -> Row:
        facts = [{"subject": a, "relation": code, "object": b} for a, code, b in self.scenario]
        return NO_ARRANGEMENT | {"scenario": facts}

    def described(self, view: StoryView, aliases: Mapping[str, str]) -> str:
        facts = [(aliases.get(a, a), code, aliases.get(b, b)) for a, code, b in self.scenario]
        return f"it may be that {stated(facts, view)}"


def witness_in(cell: Row) -> Witness:
    """The witness that `to_cell` stored."""
    if poses := cell.get("poses"):
        return PoseWitness({p["name"]: (p["column"], p["row"], p["heading"]) for p in poses})
    if boxes := cell.get("boxes"):
        return BoxWitness({box["name"]: _extents(box) for box in boxes})
    if cell["scenario"]:
        facts = ((fact["subject"], fact["relation"], fact["object"]) for fact in cell["scenario"])
        return RegionWitness(tuple(facts))
    return TileWitness({tile["name"]: (tile["column"], tile["row"]) for tile in cell["tiles"]})


def _extents(box: Row) -> tuple[Extent, Extent, Extent]:
    west, east, bottom, top, south, north = (box[face] for face in FACES)
    return (west, east), (bottom, top), (south, north)
