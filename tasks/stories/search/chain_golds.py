"""What a room's chains allow, with all their facts and with each part of the story left out.

This only guides the search, and the solver has the last word.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import cast

import numpy as np

from roomspace.calculi.calculus import Calculus, GridCalculus
from roomspace.calculi.domains import TILE
from roomspace.calculi.geometry import UNSTATED
from roomspace.calculi.grid import Booleans, Integers
from roomspace.solver.interface import ROOM_INDEX
from roomspace.tasks.stories.kinds import StoryKind
from roomspace.tasks.stories.relations import SceneRelations
from roomspace.tasks.stories.search.compiled.composing import chain_golds
from roomspace.tasks.stories.search.link_tables import LinkTables, link_numbers, link_tables
from roomspace.tasks.stories.settings import NetworkSpec
from roomspace.tasks.stories.solving import solver_for

ChainGolds = Callable[[Integers, Integers], Booleans]
"""From chains of things, and masks of their links that are told backwards, to
`[chain, part, relation]`."""


def parts_of(kind: StoryKind, a: Integers, calculi: Integers, b: Integers, end: int) -> Booleans:
    """`[part, fact]`: the whole story, and then the story without each thing that should matter.

    Those are each calculus, and the facts that name neither slot 0 nor slot `end`.
    """
    parts = [calculi != kind.calculi.index(c) if c else calculi >= 0 for c in dropped_calculi(kind)]
    if kind.pairs:
        parts[-1] = (a == 0) | (a == end) | (b == 0) | (b == end)
    return np.array(parts)


def dropped_calculi(kind: StoryKind) -> list[Calculus | None]:
    """For each of `parts_of`, the calculus that it leaves out, if any."""
    return [None, *(kind.stated if len(kind.stated) > 1 else ()), *[None] * bool(kind.pairs)]


def chain_golds_in(room: SceneRelations, spec: NetworkSpec) -> tuple[ChainGolds, bool]:
    """The function, and whether it is the quick one, which composes tables."""
    kind = spec.kind
    tables = link_tables(kind.pairs or (kind.asked,), spec.side)
    if tables is None or (kind.places and kind.domain is not TILE):
        return partial(_solved, room, spec), False
    links, ends, pairs = [], [], kind.pairs or (kind.asked,)
    for dropped in dropped_calculi(kind):
        facts = [room.table(c, spec.side) for c in pairs]
        kept = [c is not dropped and c in kind.stated for c in pairs]
        links.append(link_numbers(pairs, [f | k - 1 for f, k in zip(facts, kept, strict=True)]))
        ends.append(allowed_by_places(room, spec, [c for c in kind.places if c is not dropped]))
    whole = np.arange(len(links)) < len(links) - bool(kind.pairs)
    return partial(_composed, tables, np.array(links), np.array(ends), whole), True


def _composed(
    tables: LinkTables,
    links: Integers,
    ends: Integers,
    whole: Booleans,
    chains: Integers,
    turned: Integers,
) -> Booleans:
    golds = np.empty((len(chains), len(links), len(tables.asked)), np.bool_)
    chain_golds(*tables, chains, turned, links, ends, whole, golds)
    return golds


def allowed_by_places(
    room: SceneRelations, spec: NetworkSpec, places: Sequence[Calculus]
) -> Integers:
    """`[a, b]` is a mask of the relations that the places of two things leave open."""
    if not places:
        return np.full((room.room + 1, room.room + 1), -1, np.int64)
    numbers = link_numbers(tuple(places), [room.table(c, spec.side)[:, -1] for c in places]) // 2
    return _between_places(spec.kind.asked, tuple(places), spec.side)[numbers[:, None], numbers]


@lru_cache(maxsize=64)
def _between_places(asked: GridCalculus, places: tuple[Calculus, ...], side: int) -> Integers:
    tiles = np.ones((1, side * side), np.float32)
    for place in places:
        table = cast(GridCalculus, place).table(side)
        each = [(table == index) | (index == UNSTATED) for index in range(-1, len(place.codes))]
        tiles = (tiles[:, None] * each).reshape(-1, side * side)
    met = [tiles @ asked.extent(index, side) @ tiles.T > 0 for index in range(len(asked.codes))]
    return np.asarray(np.tensordot(1 << np.arange(len(met)), met, 1))


def _solved(
    room: SceneRelations, spec: NetworkSpec, chains: Integers, turned: Integers
) -> Booleans:
    """For any domain. Objects are numbered along the chain."""
    kind, solver, hops = spec.kind, solver_for(spec.kind, spec.side), chains.shape[1] - 1
    facts = [(i, c, ROOM_INDEX) for i in range(hops + 1) for c in kind.stated if c.to_room]
    facts += [(i, c, i + 1) for i in range(hops) for c in kind.pairs]
    a, calculi, b = np.array([(i, kind.calculi.index(c), j) for i, c, j in facts]).T
    is_turned = (turned[:, None] >> a & 1 == 1) & (b != ROOM_INDEX)
    first, second = np.where(is_turned, b, a), np.where(is_turned, a, b)
    things = np.column_stack([chains, np.full(len(chains), room.room)])
    tables = np.array([room.table(calculus, spec.side) for calculus in kind.calculi])
    subjects, objects = np.take_along_axis(things, first, 1), np.take_along_axis(things, second, 1)
    relations = tables[calculi, subjects, objects]
    stack = np.stack([first, solver.numbered[calculi, relations], second], axis=-1)
    parts, query = parts_of(kind, a, calculi, b, hops), (hops + 1, 0, hops, kind.asked)
    golds = np.repeat(solver.solver.golds(stack, *query)[:, None], len(parts), axis=1)
    tight = np.flatnonzero((solver.offered & ~golds[:, 0]).any(axis=1))
    for part, kept in enumerate(parts[1:] if tight.size else (), 1):
        golds[tight, part] = solver.solver.golds(stack[tight][:, kept].copy(), *query)
    return golds
