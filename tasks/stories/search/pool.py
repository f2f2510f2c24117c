"""A room's candidate chains for one kind, grown a link at a time from those that did best."""

import numpy as np

from roomspace.calculi.grid import Booleans, Integers
from roomspace.tasks.stories.converses import is_turnable
from roomspace.tasks.stories.relations import SceneRelations
from roomspace.tasks.stories.search.aims import Aim
from roomspace.tasks.stories.search.askable import askable_codes
from roomspace.tasks.stories.search.chain_golds import chain_golds_in
from roomspace.tasks.stories.search.compiled import costs
from roomspace.tasks.stories.search.compiled.proposals import propose
from roomspace.tasks.stories.search.graphs import Chain
from roomspace.tasks.stories.search.guesses import bearings_of, guess_weights, hints_in
from roomspace.tasks.stories.settings import NetworkSpec

_BATCH, _SLOW_BATCH = 64, 24  # Chains at a time, by composing and by a solver.
_PARENTS = 36
_MARGIN = 4.0  # A chain that costs this much more than the best is passed over.
_NOISE = 0.15  # Added to a chain's cost, at most, so that equals take turns.
_WHIM = 0.2  # The same, for a relation.
_SHORTFALL = 0.3  # For each link that a chain lacks.
_NO_PARENTS = np.zeros((1, 0), np.int64), np.zeros(1, np.int64)


class ChainPool:
    """Its arrays have a row for each chain, the shortest first."""

    def __init__(
        self,
        room: SceneRelations,
        spec: NetworkSpec,
        aim: Aim,
        batches: int,
        rng: np.random.Generator,
    ) -> None:
        things, hops, demands, _, effort, is_lenient = aim
        kind, codes = spec.kind, len(spec.kind.asked.codes)
        self._golds, is_quick = chain_golds_in(room, spec)
        self._batch = effort * (_BATCH if is_quick else _SLOW_BATCH)
        self._askable, self._weights = askable_codes(room, spec, is_lenient), guess_weights(kind)
        self._hints = *hints_in(room, spec), bearings_of(kind.asked), self._weights, demands
        self._is_turnable = is_turnable(kind)
        self._choices = (
            _neighbours(room, spec, things),
            room.earlier,
            spec.n,
            not kind.domain.on_grid,
        )
        size = batches * self._batch
        self._most_hops, self._count = hops, 0
        self._starts: dict[int, int] = {}  # By hops: the first row.
        self._state = rng.integers(1 << 62, size=1)
        self._proposed, self._rated = np.zeros((2, 2 << size.bit_length()), np.int64)
        self._noise, self._whims = _NOISE * rng.random(size), _WHIM * rng.random(codes)
        self._chains = np.empty((size, hops + 1), np.int64)
        self._turned, self._hops, self._bags, self._rows = np.empty((4, size), np.int64)
        self._sides = np.empty((size, 2, codes), np.bool_)
        """Whether a relation can be asked as a No, and as a Yes."""
        self._lacks = np.empty((size, codes))
        """For a No, the cost of the parts of the story that it does without."""
        self._errors = np.empty((size, codes, costs.GUESSES))
        self._costs, self._promise = np.empty(size), np.empty((size, 2, codes))
        """What the story costs in itself, and with the best use of each relation."""

    def chain(self, row: int) -> Chain:
        return Chain(self._chains[row, : self._hops[row] + 1].tolist(), int(self._turned[row]))

    def offer(self, row: int, yes: int, no: int) -> float | None:
        """What the No lacks, if the row can give these answers."""
        is_offered = self._sides[row, 1, yes] and self._sides[row, 0, no]
        return float(self._lacks[row, no]) if is_offered else None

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
        self._rate(rows, chains, self._golds(chains, self._turned[rows]), self._rated)

    def _parents(self, hops: int) -> tuple[Integers, Integers]:
        like = hops if hops in self._starts else hops - 1
        if like not in self._starts or like == hops <= 2:
            return _NO_PARENTS
        rows = self.shortlist(like, _PARENTS)
        return (self._chains[rows, : like + 1], self._turned[rows]) if rows.size else _NO_PARENTS

    def correct(self, row: int, golds: Booleans, allowed: Booleans) -> None:
        """Judge a chain again by `golds[part]`, and ask only the relations that are `allowed`."""
        chains, unseen = (
            self._chains[row : row + 1, : self._hops[row] + 1].copy(),
            np.zeros(1, np.int64),
        )
        self._rate(slice(row, row + 1), chains, golds[None], unseen)
        self._sides[row] &= allowed
        self._promise[row, :, ~allowed] = costs.USELESS

    def strike(self, row: int) -> None:
        self._sides[row], self._promise[row] = False, costs.USELESS

    def _rate(self, rows: slice, chains: Integers, golds: Booleans, seen: Integers) -> None:
        shortfall = _SHORTFALL * (self._most_hops + 1 - chains.shape[1])
        self._costs[rows] = self._noise[rows] + shortfall
        costs.rate(
            chains, self._turned[rows], golds, self._askable, *self._hints, seen,
            self._sides[rows], self._lacks[rows], self._errors[rows], self._bags[rows],
            self._costs[rows], self._promise[rows],
        )  # fmt: skip

    def shortlist(self, least_hops: int, about: int) -> Integers:
        """The most promising rows with at least so many links."""
        start, each = self._starts[least_hops], about // (2 * len(self._whims)) + 1
        count = costs.shortlist(self._promise[start : self._count], each, _MARGIN, self._rows)
        return start + self._rows[:count]

    def twins(self, rows: Integers, limit: float) -> list[int] | None:
        """The best two of the rows, with the first's Yes and No, if they cost less than this."""
        best = np.empty(4, np.int64)
        is_found = costs.best_twins(
            rows, self._hops, self._sides, self._lacks, self._errors, self._bags, self._costs,
            self._weights, self._whims, limit, best,
        )  # fmt: skip
        return best.tolist() if is_found else None


def _neighbours(room: SceneRelations, spec: NetworkSpec, things: Integers) -> Integers:
    """Most regions are apart, which says little, so half of a region's list is those it meets."""
    lists = things[None].repeat(room.room + 1, axis=0)
    if spec.kind.domain.on_grid:
        return lists
    table = room.table(spec.kind.asked, spec.side)[:, things]
    meets = table != np.bincount(table.ravel() + 1).argmax() - 1
    meets[things, np.arange(len(things))] = False
    ranks = np.arange(len(things)) % np.maximum(meets.sum(axis=1), 1)[:, None]
    met = things[np.take_along_axis(np.argsort(~meets, kind="stable"), ranks, 1)]
    return np.hstack([lists, np.where(meets.any(axis=1)[:, None], met, lists)])
