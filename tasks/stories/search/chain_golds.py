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
from roomspace.tasks.stories.kinds import StoryKind
from roomspace.tasks.stories.relations import SceneRelations
from roomspace.tasks.stories.search.compiled.composing import chain_golds
from roomspace.tasks.stories.search.link_tables import LinkTables, link_numbers, link_tables
from roomspace.tasks.stories.search.solved_chains import solved_chains
from roomspace.tasks.stories.search.story_parts import dropped_calculi
from roomspace.tasks.stories.settings import NetworkSpec

ChainGolds = Callable[[Integers, Integers], Booleans]
"""From chains of things, and masks of their links that are told backwards, to
`[chain, part, relation]`."""


def chain_golds_in(room: SceneRelations, spec: NetworkSpec) -> tuple[ChainGolds, bool]:
    """The function, and whether it is the quick one, which composes tables."""
    kind = spec.kind
    tables = link_tables(kind.pairs or (kind.asked,), spec.side)
    if tables is None or (kind.places and kind.domain is not TILE):
        return partial(solved_chains, room, spec), False
    pairs = kind.pairs or (kind.asked,)
    facts = [room.table(calculus, spec.side) for calculus in pairs]
    without, whole = _links_without(kind)
    ends = np.full((len(whole), *facts[0].shape), -1, np.int64)
    for part, dropped in enumerate(dropped_calculi(kind) if kind.places else ()):
        is_new = not part or dropped in kind.places
        kept = [calculus for calculus in kind.places if calculus is not dropped]
        ends[part] = allowed_by_places(room, spec, kept) if is_new else ends[0]
    links = without.take(link_numbers(pairs, facts) // 2, axis=1)
    return partial(_composed, tables, links, ends, whole), True


@lru_cache(maxsize=256)
def _links_without(kind: StoryKind) -> tuple[Integers, Booleans]:
    """For each part, what becomes of each link, and whether the middle of the chain stays."""
    pairs, parts = kind.pairs or (kind.asked,), dropped_calculi(kind)
    every = np.indices([len(calculus.codes) + 1 for calculus in pairs]).reshape(len(pairs), -1) - 1
    links = []
    for dropped in parts:
        is_kept = np.array([[c is not dropped and c in kind.stated] for c in pairs])
        links.append(link_numbers(pairs, list(np.where(is_kept, every, -1))))
    return np.array(links), np.arange(len(parts)) < len(parts) - bool(kind.pairs)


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
