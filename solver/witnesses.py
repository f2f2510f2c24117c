"""An arrangement that shows that facts can hold together. Each domain has its own form."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass

from roomspace.calculi.calculus import StoryView
from roomspace.core.records import Row
from roomspace.solver.facts import Fact, Triple, listed, stated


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
        return {"tiles": tiles, "scenario": []}

    def described(self, view: StoryView, aliases: Mapping[str, str]) -> str:
        places = [f"the {aliases.get(name, name)} on {tile}" for name, tile in self.tiles.items()]
        return f"put {listed(places)}, as (column, row) from 0 in the south-west"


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
        return {"tiles": [], "scenario": facts}

    def described(self, view: StoryView, aliases: Mapping[str, str]) -> str:
        facts = [Fact(aliases.get(a, a), code, aliases.get(b, b)) for a, code, b in self.scenario]
        return f"it may be that {stated(facts, view)}"


def witness_in(cell: Row) -> Witness:
    """The witness that `to_cell` stored."""
    if cell["scenario"]:
        facts = ((fact["subject"], fact["relation"], fact["object"]) for fact in cell["scenario"])
        return RegionWitness(tuple(facts))
    return TileWitness({tile["name"]: (tile["column"], tile["row"]) for tile in cell["tiles"]})
