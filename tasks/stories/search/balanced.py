"""The balanced protocol: search a room for two stories that are twins, and toss two coins.

Each story has a Yes and a No, and its twin gives those two relations the opposite answers. One
coin picks the story and one the answer, so neither a story nor a relation says anything alone.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from roomspace.calculi.geometry import UNSTATED
from roomspace.calculi.grid import Booleans, Integers
from roomspace.solver.limits import SearchLimit
from roomspace.tasks.stories.networks import OBJECT, SUBJECT, ConstraintGraph, StoryNetwork, chain
from roomspace.tasks.stories.relations import SceneRelations
from roomspace.tasks.stories.search.aims import Aim, aims_for
from roomspace.tasks.stories.search.graphs import draw_assignment, draw_graph
from roomspace.tasks.stories.search.pool import ChainPool
from roomspace.tasks.stories.search.story_parts import parts_of
from roomspace.tasks.stories.settings import NetworkSpec
from roomspace.tasks.stories.solving import SolvedQuery, solver_for

_ROUNDS = 4  # Batches of the longest chains, at most.
_GOOD_ENOUGH = 0.8  # The cost at which the first round ends the search.
_PATIENCE = 0.4  # How much more each later round accepts.
_SHORTLISTED = 36  # About this many chains are paired in the first round, and more in each later.
_CHECKS = 24  # Stories that the solver may turn down in one round.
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
    # The coins are tossed once, so that no answer gains from being the easier to confirm.
    story, answer = divmod(int(rng.integers(4)), 2)
    for aim in aims_for(room, spec, rng):
        if drawn := _TwinSearch(room, spec, aim, rng, closed, admits).draw(story, answer):
            return drawn
    return None


@dataclass(frozen=True)
class _SolvedStory:
    graph: ConstraintGraph
    assignment: Integers
    relations: Integers
    golds: Booleans
    """`[part, relation]`"""
    allowed: Booleans
    """The relations that may be asked."""


class _TwinSearch:
    def __init__(
        self,
        room: SceneRelations,
        spec: NetworkSpec,
        aim: Aim,
        rng: np.random.Generator,
        closed: bool,
        admits: Admits | None,
    ) -> None:
        self._room, self._spec, self._aim, self._rng = room, spec, aim, rng
        self._closed, self._admits = closed, admits
        self._solver = solver_for(spec.kind, spec.side)
        self._pool = ChainPool(room, spec, aim, aim.hops + _ROUNDS, rng)
        self._stories: dict[int, _SolvedStory] = {}

    def draw(self, story: int, answer: int) -> DrawnNetwork | None:
        hops = self._aim.hops
        for length in range(2, hops):
            self._pool.add(length)
        for turn in range(_ROUNDS):
            self._pool.add(hops)
            limit = _GOOD_ENOUGH + turn * _PATIENCE if turn < _ROUNDS - 1 else self._aim.limit
            if drawn := self._confirmed(_SHORTLISTED * (turn + 1), limit, story, answer):
                return drawn
        return None

    def _confirmed(self, about: int, limit: float, story: int, answer: int) -> DrawnNetwork | None:
        """One of the best twins that the solver confirms, if they cost less than the limit."""
        spec, pool = self._spec, self._pool
        rows = pool.shortlist(spec.hops or min(self._aim.hops, 2), about)
        # Where a story has a cycle, its chain says too little of it.
        if spec.m >= spec.n or (self._closed and len(spec.kind.pairs) > 1):
            for row in rows.tolist():
                self._keeps_promise(row, row, 0, 0)
        for check in range(2 * _CHECKS):
            if check == _CHECKS:
                rows = np.array([row for row in rows if row in self._stories], np.int64)
            if not (twins := pool.twins(rows, limit)):
                return None
            row, twin, yes, no = twins
            if story and row != twin:
                row, twin, yes, no = twin, row, no, yes
            if self._keeps_promise(row, twin, yes, no) and (solved := self._stable(row, yes, no)):
                return self._drawn(self._stories[row], (yes, no)[answer], solved)
        return None

    def _keeps_promise(self, row: int, twin: int, yes: int, no: int) -> bool:
        """Give a chain its story, and say whether the solver finds the same two answers."""
        if row in self._stories:
            return True
        promised = self._pool.offer(row, yes, no)
        try:
            story = self._story(row, twin)
        except SearchLimit:
            story = None
        if story:
            self._stories[row] = story
            self._pool.correct(row, story.golds, story.allowed)
        else:
            self._pool.strike(row)
        return self._pool.offer(row, yes, no) == promised

    def _stable(self, row: int, yes: int, no: int) -> SolvedQuery | None:
        """If the two answers hold on the finest grid, and all the others too where they must."""
        story, codes = self._stories[row], self._spec.kind.asked.codes
        try:
            solved = self._solver.solve_graph(story.graph, story.relations)
        except SearchLimit:
            self._pool.strike(row)
            return None
        if solved.unstable and self._spec.must_be_stable:
            self._pool.strike(row)
        elif solved.unstable:
            self._pool.correct(row, story.golds, story.allowed & ~np.isin(codes, solved.unstable))
        return None if self._pool.offer(row, yes, no) is None else solved

    def _story(self, row: int, twin: int) -> _SolvedStory | None:
        room, spec, rng = self._room, self._spec, self._rng
        own, other = self._pool.chain(row), self._pool.chain(twin)
        hops = len(own.things) - 1
        for redraw in range(_REDRAWS if spec.n > hops + 1 else 1):
            like = other if redraw < _REDRAWS // 2 else own  # Decoys leave few ways to differ.
            assignment, decoys = draw_assignment(room, spec, own, like, self._aim.things, rng)
            graph = draw_graph(spec, own, decoys, self._closed, rng)
            relations = graph.relations(room, assignment[None])[0]
            if UNSTATED in relations[graph.ends[:, 1] != spec.n]:  # For want of a heading.
                continue
            if not self._admits or self._admits(graph.filled(room, assignment, relations)):
                break
        else:
            return None
        a, b = graph.ends.T
        parts = parts_of(spec.kind, a, graph.calculi, b, OBJECT)
        # Each further part must allow a relation for it to be asked. On a chain of set length, a
        # No then needs every link. No sentence says "on the same tile, a long way off".
        links = pairwise(chain(hops)) if spec.hops else ()
        further = [((a != i) | (b != j)) & ((a != j) | (b != i)) for i, j in links]
        if self._closed:
            relations[_asked_link(graph)] = UNSTATED
            further.append((a == SUBJECT) & (b == OBJECT))
        golds = self._solver.golds(graph, np.where([*parts, *further], relations, UNSTATED))
        allowed = np.logical_and.reduce(golds[len(parts) :])
        return _SolvedStory(graph, assignment, relations, golds[: len(parts)], allowed)

    def _drawn(self, story: _SolvedStory, asked: int, solved: SolvedQuery) -> DrawnNetwork:
        if self._closed:
            story.relations[_asked_link(story.graph)] = asked
        network = story.graph.filled(self._room, story.assignment, story.relations)
        return DrawnNetwork(network, self._spec.kind.asked.codes[asked], solved)


def _asked_link(graph: ConstraintGraph) -> int:
    return graph.links.index((SUBJECT, graph.spec.kind.asked, OBJECT))
