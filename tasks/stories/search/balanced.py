"""The balanced protocol: search a room for a story that has a Yes and a No, and toss a coin.

The story is chosen before the answer, so it says nothing alone. A pool of chains makes the two
questions as hard to tell apart as it can: by fitted weights where there are some, else by twins.
"""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from roomspace.calculi.domains import POSE, TILE
from roomspace.calculi.geometry import UNSTATED
from roomspace.calculi.grid import Integers
from roomspace.solver.interface import members
from roomspace.solver.limits import SearchLimit
from roomspace.tasks.stories.networks import OBJECT, SUBJECT, ConstraintGraph, StoryNetwork, chain
from roomspace.tasks.stories.relations import SceneRelations
from roomspace.tasks.stories.search.aims import aims_for
from roomspace.tasks.stories.search.compiled.offers import Floats
from roomspace.tasks.stories.search.graphs import draw_assignment, draw_graph
from roomspace.tasks.stories.search.pool import ChainPool, Offer
from roomspace.tasks.stories.search.priors import PriorPool, priors_for
from roomspace.tasks.stories.search.story_parts import parts_of
from roomspace.tasks.stories.search.twins import TwinPool
from roomspace.tasks.stories.settings import NetworkSpec
from roomspace.tasks.stories.solving import SolvedQuery, solver_for

_CHECKS = 24  # Stories that the solver may turn down in one round.
_SLACK = 1.0  # More than a No can lack of what it only may need, and less than of what it must.
_REDRAWS = 12  # Of the objects off the chain, to find a network that is admitted.

Admits = Callable[[StoryNetwork], bool]


class DrawnNetwork(NamedTuple):
    network: StoryNetwork
    asked: str
    solved: SolvedQuery


def draw_balanced(
    room: SceneRelations,
    spec: NetworkSpec,
    rng: np.random.Generator,
    closed: bool = False,
    admits: Admits | None = None,
) -> DrawnNetwork | None:
    """With `closed`, the question's own pair is stated too, and its fact is the asked one.

    What was solved is then the other facts.
    """
    is_no = int(rng.integers(2))
    for search in searches(room, spec, rng, priors_for(spec), closed, admits):
        if found := search.find():
            offer, solved = found
            return search.drawn(offer.row, offer.no if is_no else offer.yes, solved)
    return None


def searches(
    room: SceneRelations,
    spec: NetworkSpec,
    rng: np.random.Generator,
    priors: Floats | None,
    closed: bool = False,
    admits: Admits | None = None,
) -> Iterator["StorySearch"]:
    """Each asks less than the one before."""
    for aim in aims_for(room, spec, rng):
        where = room, spec, aim, rng
        pool = TwinPool(*where) if priors is None else PriorPool(*where, priors)
        yield StorySearch(room, spec, rng, pool, closed, admits)


def warm_up_search(room: SceneRelations, spec: NetworkSpec, rng: np.random.Generator) -> None:
    """Reach the search's compiled code and not the solver's, so that both can compile at once."""
    pool = next(searches(room, spec, rng, priors_for(spec))).pool
    pool.add(min(pool.aim.hops, 2))
    pool.best(pool.promising(min(pool.aim.hops, 2)), 0)


class _Story(NamedTuple):
    graph: ConstraintGraph
    assignment: Integers
    relations: Integers


class StorySearch:
    def __init__(
        self,
        room: SceneRelations,
        spec: NetworkSpec,
        rng: np.random.Generator,
        pool: ChainPool,
        closed: bool,
        admits: Admits | None,
    ) -> None:
        self._room, self._spec, self._rng, self.pool = room, spec, rng, pool
        self._closed, self._admits = closed, admits
        self._solver = solver_for(spec.kind, spec.side)
        self._stories: dict[int, _Story] = {}

    def find(self) -> tuple[Offer, SolvedQuery] | None:
        hops = self.pool.aim.hops
        for length in range(2, hops):
            self.pool.add(length)
        for turn in range(self.pool.aim.rounds):
            self.pool.add(hops)
            if found := self._confirmed(turn):
                return found
        return None

    def drawn(self, row: int, asked: int, solved: SolvedQuery) -> DrawnNetwork:
        story = self._stories[row]
        if self._closed:
            story.relations[_asked_link(story.graph)] = asked
        network = story.graph.filled(self._room, story.assignment, story.relations)
        return DrawnNetwork(network, self._spec.kind.asked.codes[asked], solved)

    def _confirmed(self, turn: int) -> tuple[Offer, SolvedQuery] | None:
        """One of the best offers that the solver confirms."""
        spec, pool = self._spec, self.pool
        rows = pool.candidates(turn)
        # Where a story has a cycle, its chain says too little of it.
        if spec.m >= spec.n or (self._closed and len(spec.kind.pairs) > 1):
            for row in rows.tolist():
                self._keeps_promise(Offer(row, 0, 0, row))
        for check in range(2 * _CHECKS):
            if check == _CHECKS:
                rows = np.array([row for row in rows if row in self._stories], np.int64)
            if not (offer := pool.best(rows, turn)):
                return None
            if self._keeps_promise(offer) and (solved := self._solved(offer)):
                return offer, solved
        return None

    def _keeps_promise(self, offer: Offer) -> bool:
        """Give a chain its story, and say whether the No needs as much of it as was expected."""
        if offer.row in self._stories:
            return True
        promised = self.pool.lack(offer)
        try:
            story = self._story(offer)
            if story and not self._is_told_by_its_chain:
                self._solve_parts(offer.row, story)
        except SearchLimit:
            story = None
        if story:
            self._stories[offer.row] = story
        else:
            self.pool.strike(offer.row)
        lack = self.pool.lack(offer)
        return lack is not None and promised is not None and lack < promised + _SLACK

    @property
    def _is_told_by_its_chain(self) -> bool:
        """Whether the facts off the chain so seldom matter that only the whole story is solved."""
        spec, kind = self._spec, self._spec.kind
        if kind.places and len(kind.pairs) > 1 and not self.pool.aim.needs_places:
            return False  # With a distance, the place of one end may stand in for the middle.
        return kind.domain is TILE and spec.m < spec.n and not (spec.hops or self._closed)

    def _solved(self, offer: Offer) -> SolvedQuery | None:
        """If the two answers hold on the finest grid too, and all the others where they must."""
        (row, yes, no, _), n, codes = offer, self._spec.n, self._spec.kind.asked.codes
        story = self._stories[row]
        facts = self._solver.graph_rows(story.graph, story.relations)
        try:
            solution = self._solver.solution(facts, n)
            if solution.gold >> no & 1 or not solution.gold >> yes & 1:
                self.pool.confine(row, members([solution.gold], len(codes))[0])
                return None
            solved = self._solver.refined(facts, n, solution)
        except SearchLimit:
            solved = None
        if not solved or (solved.unstable and self._spec.must_be_stable):
            self.pool.strike(row)
        elif codes[yes] in solved.unstable or codes[no] in solved.unstable:
            self.pool.forbid(row, np.isin(codes, solved.unstable))
        else:
            return solved
        return None

    def _story(self, offer: Offer) -> _Story | None:
        room, spec, rng = self._room, self._spec, self._rng
        own, rival = self.pool.chain(offer.row), self.pool.chain(offer.rival)
        for redraw in range(_REDRAWS if spec.n > len(own.things) else 1):
            like = rival if redraw < _REDRAWS // 2 else own  # Decoys leave few ways to differ.
            assignment, decoys = draw_assignment(room, spec, own, like, self.pool.aim.things, rng)
            graph = draw_graph(spec, own, decoys, self._closed, rng)
            relations = graph.relations(room, assignment)
            if spec.kind.domain is POSE and UNSTATED in relations[graph.ends[:, 1] != spec.n]:
                continue  # For want of a heading.
            if not self._admits or self._admits(graph.filled(room, assignment, relations)):
                return _Story(graph, assignment, relations)
        return None

    def _solve_parts(self, row: int, story: _Story) -> None:
        spec, graph, relations = self._spec, story.graph, story.relations
        a, b = graph.ends.T
        parts = parts_of(spec.kind, a, graph.calculi, b, OBJECT)
        # Each further part must allow a relation for it to be asked. On a chain of set length, a
        # No then needs every link. No sentence says "on the same tile, a long way off".
        links = pairwise(chain(spec.hops)) if spec.hops else ()
        further = [((a != i) | (b != j)) & ((a != j) | (b != i)) for i, j in links]
        if self._closed:
            relations[_asked_link(graph)] = UNSTATED
            further.append((a == SUBJECT) & (b == OBJECT))
        golds = self._solver.golds(graph, np.where([*parts, *further], relations, UNSTATED))
        self.pool.correct(row, golds[: len(parts)], np.logical_and.reduce(golds[len(parts) :]))


def _asked_link(graph: ConstraintGraph) -> int:
    return graph.links.index((SUBJECT, graph.spec.kind.asked, OBJECT))
