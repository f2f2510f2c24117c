"""Networks of named facts, checked and handed to the solver of their domain."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from roomspace.calculi.calculus import ROOM, Calculus, joint_domain
from roomspace.calculi.grid import DEFAULT_TILES, Integers, side_of
from roomspace.calculi.registry import find_relation
from roomspace.core.errors import BadInput, quoted, unknown
from roomspace.solver.facts import Fact, Triple
from roomspace.solver.interface import ROOM_INDEX, Claim, Disjunction
from roomspace.solver.limits import MAX_DISJUNCTIONS, MAX_FACTS, MAX_OBJECTS
from roomspace.solver.registry import domain_solver
from roomspace.solver.witnesses import Witness


class ConstraintNetwork:
    """Facts about named things, and the calculus that questions about them are in.

    `substitute` gives the calculus to be used in place of each. Bad facts raise `BadInput`, and a
    search that runs out of steps raises `SearchLimit`.
    """

    def __init__(
        self,
        facts: Iterable[tuple[str, str | Sequence[str], str]],
        calculus: Calculus | None = None,
        d: int = DEFAULT_TILES,
        substitute: Callable[[Calculus], Calculus] = lambda calculus: calculus,
    ) -> None:
        self.facts, self._substitute = [Fact(*fact) for fact in facts], substitute
        self.calculus, self.side = calculus and substitute(calculus), side_of(d)
        if len(self.facts) > MAX_FACTS:
            raise BadInput(f"{len(self.facts):,} facts, and the limit is {MAX_FACTS:,}")
        stated = [self._stated(number) for number in range(len(self.facts))]
        calculi = {c for options in stated for c, _ in options} | {*filter(None, [self.calculus])}
        on_grid = joint_domain(calculi).on_grid
        names = dict.fromkeys(name for a, _, b in self.facts for name in (a, b))
        self.names = [name for name in names if name != ROOM or not on_grid]
        if len(self.names) > MAX_OBJECTS:
            raise BadInput(f"{len(self.names):,} objects, and the limit is {MAX_OBJECTS}")
        lists = [options for options in dict.fromkeys(stated) if len(options) > 1]
        if on_grid and len(lists) > MAX_DISJUNCTIONS:
            raise BadInput(
                f"{len(lists):,} different lists of relations, and the limit is {MAX_DISJUNCTIONS}"
            )
        self._index = {name: i for i, name in enumerate(self.names)}
        if on_grid:
            self._index[ROOM] = ROOM_INDEX
        self._n = max(len(self.names), 1)
        self._solver = domain_solver(calculi, self.side * on_grid, lists)
        rows = [self._row(fact, options) for fact, options in zip(self.facts, stated, strict=True)]
        self._rows: Integers = np.array(rows, np.int64).reshape(-1, 3)

    def _stated(self, number: int) -> Disjunction:
        try:
            return self._options(self.facts[number])
        except BadInput as error:
            raise BadInput(f"fact {number + 1}: {error}") from error

    def _options(self, fact: Fact) -> Disjunction:
        """The relations of which one holds."""
        a, relation, b = fact
        if a == b:
            raise BadInput(f"{quoted(a)} is related to itself")
        if isinstance(relation, str):
            return (self._option(a, relation, b),)
        if not relation:
            raise BadInput("the list of relations is empty")
        options = {self._option(a, code, b) for code in relation}
        return tuple(sorted(options, key=lambda option: (option[0].name, option[1])))

    def _option(self, a: str, code: str, b: str) -> tuple[Calculus, int]:
        calculus, index = find_relation(code)
        _check_ends(code, calculus, a, b)
        return self._substitute(calculus), index

    def _row(self, fact: Fact, options: Disjunction) -> Claim:
        return self._known(fact.subject), self._solver.numbers[options], self._known(fact.object)

    def _known(self, name: str) -> int:
        if name not in self._index:
            raise BadInput(f"the query is about an {unknown('object', name, self.names)}")
        return self._index[name]

    def _claim(self, claim: Triple | None) -> Claim | None:
        return None if claim is None else self._row(Fact(*claim), self._options(Fact(*claim)))

    def gold(self, a: str, b: str) -> list[str]:
        """Every code of the network's calculus that can hold from a to b."""
        assert self.calculus is not None
        i, j = self._known(a), self._known(b)
        if a == b:
            raise BadInput(f"the query relates {quoted(a)} to itself")
        _check_ends(self.calculus.name, self.calculus, a, b)
        solution = self._solver.solve(self._rows, self._n, i, j, self.calculus)
        return self.calculus.codes_in(solution.gold)

    def possible(self, claim: Triple | None = None) -> bool:
        """Whether the facts can hold together, with a claim in the network's calculus."""
        return self._solver.possible(self._rows, self._n, self._claim(claim))

    def witness(self, claim: Triple | None = None, order: Sequence[str] = ()) -> Witness | None:
        """How they can. The objects that `order` names come first."""
        found = self._solver.witness(self._rows, self._n, self._claim(claim))
        objects = {name: self._index[name] for name in (*order, *self.names)}
        return None if found is None else self._solver.named(found, objects)

    def core(self, claim: Triple | None = None) -> list[Fact]:
        """Why they cannot: facts that rule it out, of which none can be spared."""
        return [self.facts[i] for i in self._solver.core(self._rows, self._n, self._claim(claim))]


def _check_ends(what: str, calculus: Calculus, a: str, b: str) -> None:
    if not calculus.between_objects and b != ROOM:
        raise BadInput(f"{what} relates an object to {ROOM!r}, not to {quoted(b)}")
    if calculus.between_objects and calculus.domain.on_grid and ROOM in (a, b):
        raise BadInput(f"{what} relates two objects, and {ROOM!r} is not one")
