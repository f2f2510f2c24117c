"""Networks of named facts, checked and handed to the solver that suits them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from roomspace.calculi.calculus import (
    ROOM,
    Calculus,
    GridCalculus,
    PlaceCalculus,
    PointCalculus,
    Rules,
)
from roomspace.calculi.grid import DEFAULT_TILES, Integers, numbered_tile, side_of
from roomspace.calculi.rcc8 import RegionCalculus
from roomspace.calculi.registry import find_relation
from roomspace.calculi.zone import ANYWHERE
from roomspace.core.errors import BadInput, quoted, unknown
from roomspace.solver.algebraic import AlgebraicSolver, algebraic_solver
from roomspace.solver.grid import ROOM_INDEX, Claim, Disjunction, GridSolver, grid_solver
from roomspace.solver.limits import MAX_DISJUNCTIONS, MAX_FACTS, MAX_OBJECTS


class Fact(NamedTuple):
    """Reads "subject is relation of object". Several codes mean any one of them."""

    subject: str
    relation: str | Sequence[str]
    object: str


Placement = dict[str, tuple[int, int]]


def _options_of(fact: Fact) -> Disjunction:
    """The relations of which one holds. Empty for a fact that only says "in the room"."""
    a, relation, b = fact
    if a == b:
        raise BadInput(f"{quoted(a)} is related to itself")
    if isinstance(relation, str):
        return _option(a, relation, b)
    if not relation:
        raise BadInput("the list of relations is empty")
    each = {_option(a, code, b) for code in relation}
    options = (option for single in each for option in single)
    return () if () in each else tuple(sorted(options, key=lambda o: (o[0].name, o[1])))


def _option(a: str, code: str, b: str) -> Disjunction:
    if code.strip().upper() == ANYWHERE:
        _check_ends(ANYWHERE, True, a, b)
        return ()
    calculus, _ = option = find_relation(code)
    if isinstance(calculus, GridCalculus):
        _check_ends(code, isinstance(calculus, PlaceCalculus), a, b)
    return (option,)


def _check_ends(what: str, to_room: bool, a: str, b: str) -> None:
    if to_room and b != ROOM:
        raise BadInput(f"{what} relates an object to {ROOM!r}, not to {quoted(b)}")
    if not to_room and ROOM in (a, b):
        raise BadInput(f"{what} relates two objects, and {ROOM!r} is not one")


class Network:
    """Facts about named things, and the calculus that questions about them are in.

    Bad facts raise `BadInput`, and a search that runs out of steps raises `SearchLimit`.
    """

    def __init__(
        self,
        facts: Iterable[tuple[str, str | Sequence[str], str]],
        calculus: Calculus | None = None,
        d: int = DEFAULT_TILES,
        rules: Rules = "standard",
    ) -> None:
        self.facts = [Fact(*fact) for fact in facts]
        self.calculus, self.side = calculus, side_of(d)
        if len(self.facts) > MAX_FACTS:
            raise BadInput(f"{len(self.facts):,} facts, and the limit is {MAX_FACTS:,}")
        stated = [self._options(number) for number in range(len(self.facts))]
        calculi = {c for options in stated for c, _ in options} | (
            {calculus} if calculus else set()
        )
        regions = self._region_calculus(calculi)
        names = dict.fromkeys(name for a, _, b in self.facts for name in (a, b))
        self.names = [name for name in names if regions or name != ROOM]
        if len(self.names) > MAX_OBJECTS:
            raise BadInput(f"{len(self.names):,} objects, and the limit is {MAX_OBJECTS}")
        self._index = {name: i for i, name in enumerate(self.names)}
        if not regions:
            self._index[ROOM] = ROOM_INDEX
        self._n = max(len(self.names), 1)
        self._solver: AlgebraicSolver | GridSolver = (
            algebraic_solver(regions.algebra)
            if regions
            else _grid_solver(calculi, stated, self.side, rules)
        )
        rows = [self._row(fact, options) for fact, options in zip(self.facts, stated, strict=True)]
        self._rows: Integers = np.array(rows, np.int64).reshape(-1, 3)

    def _options(self, number: int) -> Disjunction:
        try:
            return _options_of(self.facts[number])
        except BadInput as error:
            raise BadInput(f"fact {number + 1}: {error}") from error

    def _region_calculus(self, calculi: set[Calculus]) -> RegionCalculus | None:
        regions = next((c for c in calculi if isinstance(c, RegionCalculus)), None)
        if regions and len(calculi) > 1:
            other = min(c.name for c in calculi - {regions})
            raise BadInput(
                f"{other} is about points and {regions.name} about regions; "
                "a network's facts and its calculus cannot mix the two"
            )
        return regions

    def _row(self, fact: Fact, options: Disjunction) -> Claim:
        if isinstance(self._solver, GridSolver):
            relation = self._solver.numbers[options]
        elif options:
            relation = sum(1 << index for _, index in options)
        else:
            raise BadInput(f"{ANYWHERE} is about points, and cannot be mixed with regions")
        return self._known(fact.subject), relation, self._known(fact.object)

    def _known(self, name: str) -> int:
        if name not in self._index:
            raise BadInput(f"the query is about an {unknown('object', name, self.names)}")
        return self._index[name]

    def _claim(self, claim: tuple[str, str, str] | None) -> Claim | None:
        return None if claim is None else self._row(Fact(*claim), _options_of(Fact(*claim)))

    def gold(self, a: str, b: str) -> list[str]:
        """Every code of the network's calculus that can hold from a to b."""
        assert self.calculus is not None
        i, j = self._known(a), self._known(b)
        if a == b:
            raise BadInput(f"the query relates {quoted(a)} to itself")
        if isinstance(self._solver, AlgebraicSolver):
            return self.calculus.codes_in(self._solver.gold(self._rows, self._n, i, j))
        _check_ends(self.calculus.name, isinstance(self.calculus, PlaceCalculus), a, b)
        solution = self._solver.solve(self._rows, self._n, i, j, self.calculus)
        return self.calculus.codes_in(solution.gold)

    def possible(self, claim: tuple[str, str, str] | None = None) -> bool:
        """Whether the facts can hold together, with a claim in the network's calculus."""
        return self._solver.possible(self._rows, self._n, self._claim(claim))

    def witness(self, claim: tuple[str, str, str] | None = None) -> Placement | list[Fact] | None:
        """How they can: each object's (column, row), or for regions a fact for every pair."""
        found = self._solver.witness(self._rows, self._n, self._claim(claim))
        if found is None:
            return None
        if isinstance(self._solver, GridSolver):
            tiles = (numbered_tile(number, self.side) for number in found.tolist())
            return dict(zip(self.names, tiles, strict=False))
        codes, names = self._solver.algebra.codes, list(enumerate(self.names))
        return [Fact(a, codes[found[i, j]], b) for i, a in names for j, b in names[i + 1 :]]

    def core(self, claim: tuple[str, str, str] | None = None) -> list[Fact]:
        """Why they cannot: facts that rule it out, of which none can be spared."""
        return [self.facts[i] for i in self._solver.core(self._rows, self._n, self._claim(claim))]


def _grid_solver(
    calculi: set[Calculus], stated: list[Disjunction], side: int, rules: Rules
) -> GridSolver:
    lists = [options for options in dict.fromkeys(stated) if len(options) > 1]
    if len(lists) > MAX_DISJUNCTIONS:
        raise BadInput(
            f"{len(lists):,} different lists of relations, and the limit is {MAX_DISJUNCTIONS}"
        )
    if not lists:
        return grid_solver(calculi, side, rules)
    points = sorted((c for c in calculi if isinstance(c, PointCalculus)), key=lambda c: c.name)
    return GridSolver(points, side, rules, lists)
