"""What a calculus is. Facts, solver tables and tightness all come from its `relate`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from roomspace.calculi.grid import Booleans, Integers, all_tiles

View = Literal["top_down", "north_facing", "east_facing", "south_facing", "west_facing"]
Rules = Literal["standard", "original"]
Table = NDArray[np.uint8]

ROOM = "room"
MAX_RELATIONS = 62  # A set of relations is the bits of one signed 64-bit number.
_ROWS_AT_ONCE = 36  # Keeps the temporary arrays of the finest grid in the processor's cache.


class Words(NamedTuple):
    choice: str
    phrase: str  # Reads "the A is PHRASE the B".


@dataclass(frozen=True, kw_only=True, eq=False)
class Calculus:
    """`relations` maps each relation's name to its phrase. Its place there is its index."""

    name: str
    relations: Mapping[str, str]
    convention: str | Callable[[int, View], str]
    choices: Mapping[str, str] = field(default_factory=dict)
    alias: str = ""
    view: View = "top_down"
    prefixed: bool = True

    @property
    def short_name(self) -> str:
        return self.alias or self.name

    @cached_property
    def codes(self) -> tuple[str, ...]:
        return tuple(f"{self.name}:" * self.prefixed + relation for relation in self.relations)

    def codes_in(self, mask: int) -> list[str]:
        """The codes whose indices are the bits of `mask`."""
        return [code for index, code in enumerate(self.codes) if mask >> index & 1]

    def codes_on(self, side: int) -> tuple[str, ...]:
        """The codes that can occur on a grid."""
        return self.codes

    def words(self, code: str, view: View = "top_down") -> Words:
        relation = code.rpartition(":")[2]
        return Words(self.choices.get(relation, relation), self.relations[relation])

    def conventions(self, side: int, view: View = "top_down") -> str:
        """What a reader must be told, so as to assume just what the solver does."""
        return self.convention(side, view) if callable(self.convention) else self.convention


@dataclass(frozen=True, kw_only=True, eq=False)
class GridCalculus(Calculus):
    """A calculus of objects that stand on tiles."""

    _tables: dict[int, Table] = field(default_factory=dict, init=False, repr=False)
    _shares: dict[tuple[int, Rules], list[float]] = field(
        default_factory=dict, init=False, repr=False
    )

    def table(self, side: int) -> Table:
        """The index of the relation that holds, by tile number: `[a]` or `[a, b]`."""
        if side not in self._tables:
            table = self._tabulate(side)
            table.flags.writeable = False
            self._tables[side] = table
        return self._tables[side]

    def extent(self, index: int, side: int, rules: Rules = "standard") -> Booleans:
        """Where in the table a relation holds."""
        holds: Booleans = self.table(side) == index
        return holds

    def tightness(self, side: int, rules: Rules = "standard") -> list[float]:
        """For each relation, the share of tiles, or of pairs of tiles, that it forbids."""
        key = side, rules
        if key not in self._shares:
            extents = (self.extent(index, side, rules) for index in range(len(self.codes)))
            self._shares[key] = [1 - int(np.count_nonzero(e)) / e.size for e in extents]
        return self._shares[key]

    def codes_on(self, side: int) -> tuple[str, ...]:
        return tuple(c for c, p in zip(self.codes, self.tightness(side), strict=True) if p < 1)

    def _tabulate(self, side: int) -> Table:
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True, eq=False)
class PlaceCalculus(GridCalculus):
    """Relates one tile to the room."""

    relate: Callable[[Integers, int], Integers]

    def _tabulate(self, side: int) -> Table:
        return self.relate(all_tiles(side), side).astype(np.uint8)


@dataclass(frozen=True, kw_only=True, eq=False)
class PointCalculus(GridCalculus):
    """Relates two tiles.

    `relate(a, b, side)` takes integer arrays of (column, row), both of shape (..., 2), and gives
    the index in `relations` of what a is to b. It need not be symmetric, nor the same all over
    the grid.
    """

    relate: Callable[[Integers, Integers, int], Integers]

    def _tabulate(self, side: int) -> Table:
        return self._related(side, side)

    def _related(self, side: int, scale: int) -> Table:
        tiles = all_tiles(side)
        table = np.empty((len(tiles), len(tiles)), np.uint8)
        for start in range(0, len(tiles), _ROWS_AT_ONCE):
            rows = slice(start, start + _ROWS_AT_ONCE)
            shape = len(tiles[rows]), len(tiles), 2
            a, b = np.broadcast_to(tiles[rows, None], shape), np.broadcast_to(tiles, shape)
            table[rows] = self.relate(a, b, scale)
        return table
