"""A room's candidate chains for one kind, grown a link at a time from those that did best."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from roomspace.calculi.grid import Booleans, Integers
from roomspace.tasks.stories.converses import is_turnable
from roomspace.tasks.stories.relations import SceneRelations
from roomspace.tasks.stories.search.aims import Aim
from roomspace.tasks.stories.search.askable import askable_codes
from roomspace.tasks.stories.search.chain_golds import chain_golds_in
from roomspace.tasks.stories.search.compiled.offers import USELESS, Floats, fill_offers
from roomspace.tasks.stories.search.compiled.proposals import propose
from roomspace.tasks.stories.search.graphs import Chain
from roomspace.tasks.stories.search.guesses import bearings_of, hints_of
from roomspace.tasks.stories.settings import NetworkSpec

_BATCH, _SLOW_BATCH = 64, 24  # Chains at a time, by composing and by a solver.
_SHORTFALL = 0.3  # For each link that a chain lacks.
_NO_PARENTS = np.zeros((1, 0), np.int64), np.zeros(1, np.int64)


class Offer(NamedTuple):
    """A chain, and two relations that could be asked about it."""

    row: int
    yes: int
    no: int
    rival: int
    """A chain that gives the two the opposite answers, or failing that the row itself."""


class ChainPool(ABC):
    """Its arrays have a row for each chain, the shortest first. A subclass chooses among them."""

    def __init__(
        self, room: SceneRelations, spec: NetworkSpec, aim: Aim, rng: np.random.Generator
    ) -> None:
        kind, codes = spec.kind, len(spec.kind.asked.codes)
        self._spec, self.aim = spec, aim
        self._facts = np.array([room.table(calculus, spec.side) for calculus in kind.stated])
        self._golds, is_quick = chain_golds_in(room, spec, self._facts)
        self._batch = aim.effort * (_BATCH if is_quick else _SLOW_BATCH)
        self._askable = askable_codes(room, spec, aim.is_lenient)
        (self._steps, self._codes), self._bearings = hints_of(kind), bearings_of(kind.asked)
        self._is_turnable = is_turnable(kind)
        self._choices = (
            _neighbours(room, spec, aim.things),
            room.earlier,
            spec.n,
            not kind.domain.on_grid,
        )
        self._size = size = (aim.hops + aim.rounds) * self._batch
        self._count = 0
        self._starts: dict[int, int] = {}  # By hops: the first row.
        draws = self._noise_for(size + codes, rng)
        self._noise, self._whims = draws[:size], draws[size:]
        self._state = rng.integers(1 << 62, size=1)
        self._proposed, self._rated = np.zeros((2, 2 << size.bit_length()), np.int64)
        self._chains = np.empty((size, aim.hops + 1), np.int64)
        self._turned, self._hops = np.empty((2, size), np.int64)
        self._marks = np.empty((size, aim.hops + 2), np.int64)
        """A mask of the codes of each link, and then of those that place the two ends."""
        self._sides = np.empty((size, 2, codes), np.bool_)
        """Whether a relation can be asked as a No, and as a Yes."""
        self._lacks = np.empty((size, codes))
        """For a No, the cost of the parts of the story that it does without."""
        self._costs = np.empty(size)
        """What the story costs, whatever is asked."""

    @staticmethod
    @abstractmethod
    def _noise_for(count: int, rng: np.random.Generator) -> Floats:
        """Added to the costs of chains and of relations, so that near equals take turns."""

    @abstractmethod
    def candidates(self, turn: int) -> Integers:
        """The rows worth offering in this round."""

    @abstractmethod
    def best(self, rows: Integers, turn: int) -> Offer | None:
        """The best offer among the rows, if it is good enough for this round."""

    @abstractmethod
    def promising(self, hops: int) -> Integers:
        """The rows, of at least this length, from which to make more chains."""

    @abstractmethod
    def _weigh(self, start: int, chains: Integers) -> None:
        """Work out what choosing needs to know of these chains, whose first row is `start`."""

    def chain(self, row: int) -> Chain:
        return Chain(self._chains[row, : self._hops[row] + 1].tolist(), int(self._turned[row]))

    def lack(self, offer: Offer) -> float | None:
        """What the No lacks, if the chain can still give these answers."""
        row, yes, no, _ = offer
        is_offered = self._costs[row] < USELESS and self._sides[row, 1, yes]
        return float(self._lacks[row, no]) if is_offered and self._sides[row, 0, no] else None

    def add(self, hops: int) -> None:
        """A batch of chains: changes to the best of this length, or else of the one before."""
        start, (parents, turned) = self._count, self._parents(hops)
        self._starts.setdefault(hops, start)
        chains, mask = np.empty((self._batch, hops + 1), np.int64), (1 << hops) - 1
        count = propose(
            parents, turned, *self._choices, mask * self._is_turnable,
            self._state, self._proposed, chains, self._turned[start:],
        )  # fmt: skip
        rows, chains = slice(start, start + count), chains[:count]
        self._chains[rows, : hops + 1], self._hops[rows] = chains, hops
        self._count += count
        self._offer(start, chains, self._golds(chains, self._turned[rows]), self._rated)
        self._weigh(start, chains)

    def correct(self, row: int, golds: Booleans, allowed: Booleans) -> None:
        """Judge a chain again by `golds[part]`, and ask only the relations that are `allowed`."""
        self._offer(row, self._alone(row), golds[None], np.zeros(1, np.int64))
        self.forbid(row, ~allowed)

    def confine(self, row: int, gold: Booleans) -> None:
        """Keep only the answers that agree with what the solver found."""
        self._sides[row, 1] &= gold
        self._sides[row, 0] &= ~gold
        self._weigh(row, self._alone(row))

    def forbid(self, row: int, relations: Booleans) -> None:
        self._sides[row] &= ~relations
        self._weigh(row, self._alone(row))

    def strike(self, row: int) -> None:
        self._sides[row], self._costs[row] = False, USELESS
        self._weigh(row, self._alone(row))

    def _alone(self, row: int) -> Integers:
        """A batch of one."""
        return self._chains[row : row + 1, : self._hops[row] + 1].copy()

    def _parents(self, hops: int) -> tuple[Integers, Integers]:
        like = hops if hops in self._starts else hops - 1
        if like not in self._starts or like == hops <= 2:
            return _NO_PARENTS
        rows = self.promising(like)
        return (self._chains[rows, : like + 1], self._turned[rows]) if rows.size else _NO_PARENTS

    def _offer(self, start: int, chains: Integers, golds: Booleans, seen: Integers) -> None:
        rows = slice(start, start + len(chains))
        shortfall = _SHORTFALL * (self.aim.hops + 1 - chains.shape[1])
        np.add(self._noise[rows], shortfall, out=self._costs[rows])
        fill_offers(
            start, chains, self._turned, golds, self._askable, self._facts, self._codes,
            self.aim.demands, seen, self._sides, self._lacks, self._marks, self._costs,
        )  # fmt: skip

    @property
    def _first_offered(self) -> int:
        """Shorter chains only serve to make longer ones."""
        return self._starts[self._spec.hops or min(self.aim.hops, 2)]


def _neighbours(room: SceneRelations, spec: NetworkSpec, things: Integers) -> Integers:
    """Most regions are apart, which says little, so half of a region's list is those it meets."""
    if spec.kind.domain.on_grid:
        return things[None]
    lists = things[None].repeat(room.room + 1, axis=0)
    table = room.table(spec.kind.asked, spec.side)[:, things]
    meets = table != np.bincount(table.ravel() + 1).argmax() - 1
    meets[things, np.arange(len(things))] = False
    ranks = np.arange(len(things)) % np.maximum(meets.sum(axis=1), 1)[:, None]
    met = things[np.take_along_axis(np.argsort(~meets, kind="stable"), ranks, 1)]
    return np.hstack([lists, np.where(meets.any(axis=1)[:, None], met, lists)])
