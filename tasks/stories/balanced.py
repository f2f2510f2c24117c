"""The balanced protocol: search a room for a network whose answer nothing gives away.

Every candidate has the same graph, so the graph says nothing. A relation is asked about only if
the candidates include a stable Yes and a stable No for it, and a coin picks between the two.
"""

from itertools import compress, pairwise
from typing import NamedTuple

import numpy as np

from roomspace.calculi.geometry import UNSTATED
from roomspace.calculi.grid import Booleans
from roomspace.calculi.zone import ZONE
from roomspace.tasks.stories.assignments import ordered_assignments, touching_assignments
from roomspace.tasks.stories.networks import (
    OBJECT,
    SUBJECT,
    ConstraintGraph,
    Pair,
    StoryNetwork,
    chain,
    shuffled,
    unstated_pairs,
)
from roomspace.tasks.stories.relations import SceneRelations
from roomspace.tasks.stories.settings import NetworkSpec
from roomspace.tasks.stories.solving import SolvedQuery, solver_for
from roomspace.tasks.stories.weights import Floats, weigh

_ATTEMPTS = 12  # Pools of candidates.
_DEMANDING_ATTEMPTS = 2  # The first pools, in which a No must need the pairs.
_DRAWS = 4  # Tries for a stable network on each side of a pool.
_TOLERATED_FLAW = 0.2  # In the first pool. Each later one is allowed that much more.
_CHOOSINESS = 20.0  # How strongly the relation with the least flaw is preferred.
_ALLOWS_EVERYTHING = 0.15  # The cost of a network that rules nothing out.
_STRONG, _WEAK, _FAINT = 1.0, 0.3, 0.05  # How much a link could give away.


class DrawnNetwork(NamedTuple):
    network: StoryNetwork
    asked: str
    solved: SolvedQuery


def draw_balanced(
    scene_relations: SceneRelations,
    spec: NetworkSpec,
    rng: np.random.Generator,
    closed: bool = False,
) -> DrawnNetwork | None:
    """With `closed`, the question's own pair is stated too, and its fact is the asked one.

    The verdict then has the gold of the other facts, and says nothing of stability.
    """
    mixed = bool(spec.kind.places and spec.kind.pairs) and not closed
    for attempt in range(1, _ATTEMPTS + 1):
        pool = _Pool(scene_relations, spec, rng, closed)
        if mixed and attempt <= _DEMANDING_ATTEMPTS:
            pool.ask_only_what_zones_allow()
        if drawn := pool.draw(attempt * _TOLERATED_FLAW):
            return drawn
    return None


class _Pool:
    """Candidates of one graph, each with its gold."""

    def __init__(
        self,
        scene_relations: SceneRelations,
        spec: NetworkSpec,
        rng: np.random.Generator,
        closed: bool,
    ) -> None:
        self._scene_relations, self._rng, self._must_be_stable = (
            scene_relations,
            rng,
            spec.kind.is_classic,
        )
        self._solver = solver_for(spec.kind, spec.side)
        hops = int(rng.integers(2, spec.n))
        tree = _tree(spec.n, hops, rng) if spec.m else []
        pairs = shuffled(tree + _extra_pairs(spec, tree, rng), rng)
        if closed:
            pairs.insert(int(rng.integers(len(pairs) + 1)), (SUBJECT, OBJECT))
        self._graph = ConstraintGraph(spec, rng.permutation(spec.n).tolist(), pairs)
        self._asked_link = [
            link == (SUBJECT, spec.kind.asked, OBJECT) for link in self._graph.links
        ]
        if not spec.kind.domain.on_grid:
            self._assignments = touching_assignments(scene_relations, spec, tree, rng)
        else:
            self._assignments = ordered_assignments(
                scene_relations, spec, chain(hops) if spec.m else [], rng
            )
        self._relations = self._graph.relations(scene_relations, self._assignments)
        if closed:
            self._relations[:, self._asked_link] = UNSTATED
        self._golds = self._solver.golds(self._graph, self._relations)
        self._offered = self._offered_by_one_sentence() if closed else self._solver.offered

    def _offered_by_one_sentence(self) -> Booleans:
        """So as never to state "on the same tile, at a far distance"."""
        elsewhere = (self._graph.ends != (SUBJECT, OBJECT)).any(axis=1)
        return self._solver.golds(self._graph, np.where(elsewhere, UNSTATED, self._relations))

    def ask_only_what_zones_allow(self) -> None:
        """Or else two zones would settle nearly every question, and the pairs be decoration."""
        zones = np.where(self._graph.ends[:, 1] == self._graph.spec.n, self._relations, UNSTATED)
        self._offered = self._solver.golds(self._graph, zones)

    def draw(self, tolerated: float) -> DrawnNetwork | None:
        sides: Booleans = np.array([self._offered & ~self._golds, self._golds]).transpose(0, 2, 1)
        askable = np.flatnonzero(sides.any(axis=2).all(axis=0))
        if not askable.size:
            return None
        costs = _ALLOWS_EVERYTHING * (self._golds == self._solver.offered).all(axis=1)
        weights = weigh(self._relations, _importance(self._graph), costs, sides[:, askable])
        if weights.flaws.min() > tolerated:
            return None
        choice = _ranked(np.exp(-_CHOOSINESS * weights.flaws), self._rng)[0]
        answer, other = weights.sides[self._rng.permutation(2), choice]
        if self._must_be_stable and self._candidate(other) is None:
            return None
        candidate = self._candidate(answer)
        return None if candidate is None else self._drawn(candidate, askable[choice])

    def _candidate(self, weights: Floats) -> int | None:
        for candidate in _ranked(weights, self._rng)[:_DRAWS]:
            relations = self._relations[candidate]
            if not self._must_be_stable or self._solver.is_stable(self._graph, relations):
                return candidate
        return None

    def _drawn(self, candidate: int, asked: int) -> DrawnNetwork:
        assignment, relations = self._assignments[candidate], self._relations[candidate]
        calculus = self._solver.calculus
        solved = SolvedQuery(list(compress(calculus.codes, self._golds[candidate])), [])
        if any(self._asked_link):
            relations = np.where(self._asked_link, asked, relations)
        network = self._graph.filled(self._scene_relations, assignment, relations)
        if not (self._must_be_stable or any(self._asked_link)):
            solved = self._solver.solve(network)
        return DrawnNetwork(network, calculus.codes[asked], solved)


def _importance(graph: ConstraintGraph) -> Floats:
    """Facts about the question's own two objects could give most away, and zones above all."""
    kind = graph.spec.kind
    ranks = {ZONE: _STRONG, kind.asked: _WEAK if kind.places else _STRONG}
    importance = np.array(
        [ranks.get(c, _WEAK) if min(a, b) <= OBJECT else _FAINT for a, c, b in graph.links]
    )
    return np.asarray(importance / importance.sum())


def _ranked(weights: Floats, rng: np.random.Generator) -> list[int]:
    """The indices that have weight, as if drawn by it one after another."""
    order = (-weights / rng.exponential(size=len(weights))).argsort(kind="stable")
    return list(order[: np.count_nonzero(weights)].tolist())


def _tree(n: int, hops: int, rng: np.random.Generator) -> list[Pair]:
    """A chain from subject to object, and the other slots hung on it. Parents come first."""
    return [*pairwise(chain(hops)), *((int(rng.integers(s)), s) for s in range(hops + 1, n))]


def _extra_pairs(spec: NetworkSpec, tree: list[Pair], rng: np.random.Generator) -> list[Pair]:
    count = spec.m - len(tree)
    return shuffled(unstated_pairs(spec.n, tree), rng)[:count] if count else []
