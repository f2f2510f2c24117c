"""What a calculus is. Facts, solver tables and tightness all come from its `relate`."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from roomspace.calculi.domains import TILE, Domain
from roomspace.calculi.geometry import SceneGeometry
from roomspace.calculi.grid import Booleans, Integers, all_tiles, tile_numbers
from roomspace.core.errors import BadInput

StoryView = Literal["top_down", "north_facing", "east_facing", "south_facing", "west_facing"]
RelationTable = NDArray[np.unsignedinteger]

ROOM = "room"
OTHER = "{b}"
_ROWS_AT_ONCE = 36  # Keeps the temporary arrays of the finest grid in the processor's cache.


class RelationWords(NamedTuple):
    choice: str
    phrase: str  # Reads "the A is PHRASE the B", unless it has `OTHER` in the place of "the B".


def split_phrase(phrase: str) -> tuple[str, str]:
    """The words that come before "the B", and all that follows it."""
    before, _, after = phrase.partition(f" {OTHER}")
    return before, after


def phrase_about(phrase: str, other: str) -> str:
    """A relation's phrase, with the words for its second object, such as "the sofa"."""
    before, after = split_phrase(phrase)
    return f"{before} {other}{after}"


@dataclass(frozen=True, kw_only=True, eq=False)
class Calculus:
    """`relations` maps each relation's name to its phrase. Its place there is its index."""

    domain: ClassVar[Domain]
    to_room: ClassVar[bool] = False
    """Whether a story relates each of its objects to the room in this calculus."""
    between_objects: ClassVar[bool] = True

    name: str
    relations: Mapping[str, str]
    convention: str | Callable[[int, StoryView], str]
    choices: Mapping[str, str] = field(default_factory=dict)
    alias: str = ""
    view: StoryView = "top_down"
    prefixed: bool = True
    parts: tuple["Calculus", ...] = ()
    """Where the relations are too many to offer as choices: one axis or one side of them."""
    guides: tuple[Literal["line of sight", "range"], ...] = ()
    """What a diagram must add to the grid, where the relations depend on an observer."""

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
        """The codes that can occur, on a grid of this side if the calculus has a grid."""
        return self.codes

    def tightness(self, side: int) -> list[float] | None:
        """For each relation, the share of placements that it forbids, where they can be counted."""
        return None

    def read(self, geometry: SceneGeometry, side: int) -> Integers:
        """The facts of a scene: `[a, b]` is the index of what a is to b, or `UNSTATED`."""
        raise NotImplementedError

    def words(self, code: str, view: StoryView = "top_down") -> RelationWords:
        relation = code.rpartition(":")[2]
        return RelationWords(self.choices.get(relation, relation), self.relations[relation])

    def conventions(self, side: int, view: StoryView = "top_down") -> str:
        """What a reader must be told, so as to assume just what the solver does."""
        return self.convention(side, view) if callable(self.convention) else self.convention


def joint_domain(calculi: Iterable[Calculus]) -> Domain:
    """The domain in which calculi can be solved together. `BadInput` if there is none."""
    ordered = sorted(calculi, key=lambda c: (-len(c.domain.includes), c.name))
    joint = ordered[0].domain if ordered else TILE
    for other in ordered:
        if other.domain not in (joint, *joint.includes):
            raise BadInput(
                f"{ordered[0].name} is about {joint.plural} and {other.name} about "
                f"{other.domain.plural}; a network cannot mix the two"
            )
    return joint


@dataclass(frozen=True, kw_only=True, eq=False)
class GridCalculus(Calculus):
    """A calculus of objects that stand on tiles."""

    domain = TILE

    _tables: dict[int, RelationTable] = field(default_factory=dict, init=False, repr=False)
    _shares: dict[int, list[float]] = field(default_factory=dict, init=False, repr=False)

    def table(self, side: int) -> RelationTable:
        """The index of the relation that holds, by tile number: `[a]` or `[a, b]`."""
        if side not in self._tables:
            table = self._tabulate(side)
            table.flags.writeable = False
            self._tables[side] = table
        return self._tables[side]

    def extent(self, index: int, side: int) -> Booleans:
        """Where in the table a relation holds."""
        holds: Booleans = self.table(side) == index
        return holds

    def tightness(self, side: int) -> list[float]:
        if side not in self._shares:
            extents = (self.extent(index, side) for index in range(len(self.codes)))
            self._shares[side] = [1 - int(np.count_nonzero(e)) / e.size for e in extents]
        return self._shares[side]

    def codes_on(self, side: int) -> tuple[str, ...]:
        return tuple(c for c, p in zip(self.codes, self.tightness(side), strict=True) if p < 1)

    def _tabulate(self, side: int) -> RelationTable:
        raise NotImplementedError

    def _empty_table(self, *shape: int) -> RelationTable:
        return np.empty(shape, np.min_scalar_type(len(self.relations) - 1))

    def _pairwise(
        self, relate: Callable[..., Integers], firsts: Integers, seconds: Integers, side: int
    ) -> RelationTable:
        table = self._empty_table(len(firsts), len(seconds))
        for start in range(0, len(firsts), _ROWS_AT_ONCE):
            rows = slice(start, start + _ROWS_AT_ONCE)
            shape = len(firsts[rows]), *seconds.shape
            a, b = np.broadcast_to(firsts[rows, None], shape), np.broadcast_to(seconds, shape)
            table[rows] = relate(a, b, side)
        return table


@dataclass(frozen=True, kw_only=True, eq=False)
class PlaceCalculus(GridCalculus):
    """Relates one tile to the room."""

    to_room = True
    between_objects = False

    relate: Callable[[Integers, int], Integers]

    def read(self, geometry: SceneGeometry, side: int) -> Integers:
        facts = geometry.no_facts()
        facts[:-1, -1] = self.table(side)[geometry.form(tile_numbers, side)]
        return facts

    def _tabulate(self, side: int) -> RelationTable:
        return self.relate(all_tiles(side), side).astype(np.uint8)


@dataclass(frozen=True, kw_only=True, eq=False)
class PointCalculus(GridCalculus):
    """Relates two tiles.

    `relate(a, b, side)` takes integer arrays of (column, row), both of shape (..., 2), and gives
    the index in `relations` of what a is to b. It need not be symmetric, nor the same all over
    the grid.
    """

    relate: Callable[[Integers, Integers, int], Integers]

    def read(self, geometry: SceneGeometry, side: int) -> Integers:
        facts, tiles = geometry.no_facts(), geometry.form(tile_numbers, side)
        facts[:-1, :-1] = self.table(side)[tiles[:, None], tiles]
        return facts

    def _tabulate(self, side: int) -> RelationTable:
        return self._pairwise(self.relate, all_tiles(side), all_tiles(side), side)
