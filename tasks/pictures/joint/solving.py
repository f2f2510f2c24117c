"""What a story allows, alone or with the tiles that a picture fixes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from roomspace.calculi.calculus import PlaceCalculus, PointCalculus
from roomspace.solver.facts import Triple
from roomspace.solver.interface import ROOM_INDEX
from roomspace.solver.registry import domain_solver

Tiles = Mapping[str, tuple[int, int]]
"""By name, a column and a row."""


@dataclass(frozen=True)
class JointProblem:
    """All that twins share."""

    calculus: PointCalculus
    side: int
    facts: tuple[Triple, ...]
    subject: str
    object: str

    @property
    def names(self) -> list[str]:
        """The subject, the object, and the others as the story brings them in."""
        told = (name for a, _, b in self.facts for name in (a, b))
        return list(dict.fromkeys((self.subject, self.object, *told)))

    def gold(self, tiles: Tiles) -> list[str]:
        """Every code that can hold from the subject to the object, given these tiles."""
        axes = _axes(self.side)
        solver = domain_solver((self.calculus, *axes), self.side)
        index = {name: number for number, name in enumerate(self.names)}
        rows = [
            (index[name], solver.number[axis.codes[place]], ROOM_INDEX)
            for name in index
            if name in tiles
            for axis, place in zip(axes, tiles[name], strict=True)
        ]
        rows += [(index[a], solver.number[code], index[b]) for a, code, b in self.facts]
        facts = np.array(rows, np.int64).reshape(-1, 3)
        return self.calculus.codes_in(solver.solve(facts, len(index), 0, 1, self.calculus).gold)

    def is_settled(self, tiles: Tiles) -> bool:
        return len(self.gold(tiles)) == 1

    def with_facts(self, facts: Sequence[Triple]) -> "JointProblem":
        return JointProblem(self.calculus, self.side, tuple(facts), self.subject, self.object)

    def landmarks(self, tiles: Tiles) -> list[str]:
        """The objects without whose tile the question would be open."""
        return [
            name
            for name in self.names
            if name in tiles and not self.is_settled({n: tiles[n] for n in tiles if n != name})
        ]

    def chain(self, tiles: Tiles) -> list[str]:
        """The objects that have no tile, and without whose facts the question would be open."""
        return [
            name
            for name in self.names
            if name not in tiles
            and not self.with_facts([f for f in self.facts if name not in f[::2]]).is_settled(tiles)
        ]


@cache
def _axes(side: int) -> tuple[PlaceCalculus, PlaceCalculus]:
    """To the solver, a tile is two facts about the room: a column and a row."""

    def axis(name: str, index: int) -> PlaceCalculus:
        return PlaceCalculus(
            name=name,
            relations={str(place): f"in {name} {place} of" for place in range(side)},
            relate=lambda tiles, side: tiles[..., index],
            convention="",
        )

    # No plug-in's name has a space.
    return axis("grid column", 0), axis("grid row", 1)
