"""What a room's chains allow, by the solver of any domain. The same chains come up in room after
room, so each is solved once."""

from functools import lru_cache

import numpy as np

from roomspace.calculi.geometry import UNSTATED
from roomspace.calculi.grid import Booleans, Integers
from roomspace.solver.interface import ROOM_INDEX
from roomspace.tasks.stories.kinds import StoryKind
from roomspace.tasks.stories.relations import SceneRelations
from roomspace.tasks.stories.search.story_parts import parts_of
from roomspace.tasks.stories.settings import NetworkSpec
from roomspace.tasks.stories.solving import solver_for

_REMEMBERED = 50_000  # Chains of one kind and length.


def solved_chains(
    room: SceneRelations, spec: NetworkSpec, chains: Integers, turned: Integers
) -> Booleans:
    """`[chain, part, relation]`. A chain that cannot be told is taken to allow everything."""
    return _chain_solver(spec.kind, spec.side, chains.shape[1] - 1).golds(room, chains, turned)


class _ChainSolver:
    """Objects are numbered along the chain."""

    def __init__(self, kind: StoryKind, side: int, hops: int) -> None:
        self._kind, self._side, self._solver = kind, side, solver_for(kind, side)
        facts = [(i, c, ROOM_INDEX) for i in range(hops + 1) for c in kind.stated if c.to_room]
        facts += [(i, c, i + 1) for i in range(hops) for c in kind.pairs]
        self._facts = np.array([(i, kind.calculi.index(c), j) for i, c, j in facts]).T
        a, calculi, b = self._facts
        self._parts = parts_of(kind, a, calculi, b, hops)
        self._query = hops + 1, 0, hops, kind.asked
        self._known: dict[bytes, bytes] = {}

    def golds(self, room: SceneRelations, chains: Integers, turned: Integers) -> Booleans:
        (a, calculi, b), each = self._facts, np.arange(len(chains))[:, None]
        is_pair = b != ROOM_INDEX
        is_turned = (turned[:, None] >> a & 1 == 1) & is_pair
        first, second = np.where(is_turned, b, a), np.where(is_turned, a, b)
        things = np.column_stack([chains, np.full(len(chains), room.room)])
        tables = np.array([room.table(calculus, self._side) for calculus in self._kind.calculi])
        relations = tables[calculi, things[each, first], things[each, second]]
        truths = room.table(self._kind.asked, self._side)[chains[:, 0], chains[:, -1]]
        is_told = (relations[:, is_pair] != UNSTATED).all(axis=1) & (truths != UNSTATED)
        stack = np.stack([first, self._solver.numbered[calculi, relations], second], axis=-1)
        golds = np.ones((len(chains), len(self._parts), len(self._solver.offered)), np.bool_)
        golds[is_told] = self._remembered(stack[is_told]).reshape(-1, *golds.shape[1:])
        return golds

    def _remembered(self, stack: Integers) -> Booleans:
        if len(self._known) > _REMEMBERED:
            self._known = {}
        known, keys = self._known, [facts.tobytes() for facts in stack.astype(np.int16)]
        if new := {key: row for row, key in enumerate(keys) if key not in known}:
            solved = self._solved(stack[list(new.values())])
            known.update(zip(new, (golds.tobytes() for golds in solved), strict=True))
        return np.frombuffer(b"".join([known[key] for key in keys]), np.bool_)

    def _solved(self, stack: Integers) -> Booleans:
        solve = self._solver.solver.golds
        golds = np.repeat(solve(stack, *self._query)[:, None], len(self._parts), axis=1)
        tight = np.flatnonzero((self._solver.offered & ~golds[:, 0]).any(axis=1))
        for part, kept in enumerate(self._parts[1:] if tight.size else (), 1):
            if not kept.all():
                golds[tight, part] = solve(stack[tight][:, kept].copy(), *self._query)
        return golds


_chain_solver = lru_cache(maxsize=64)(_ChainSolver)
