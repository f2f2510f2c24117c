"""What a room's chains allow, with all their facts and with each part of the story left out.

This only guides the search, and the solver has the last word.
"""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple, cast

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


def chain_golds_in(
    room: SceneRelations, spec: NetworkSpec, facts: Integers
) -> tuple[ChainGolds, bool]:
    """The function, and whether it is the quick one, which composes tables.

    `facts` is the room's table for each calculus that the kind states.
    """
    if tables := _tables_of(spec.kind, spec.side):
        return partial(_composed, tables, facts), True
    return partial(solved_chains, room, spec), False


class _KindTables(NamedTuple):
    """As `chain_golds` describes them."""

    composition: LinkTables
    digits: Integers
    links: Integers
    ends: Integers
    whole: Booleans


@lru_cache(maxsize=256)
def _tables_of(kind: StoryKind, side: int) -> _KindTables | None:
    pairs, parts = kind.pairs or (kind.asked,), dropped_calculi(kind)
    composition = link_tables(pairs, side)
    if composition is None or (kind.places and kind.domain is not TILE):
        return None
    digits = [
        [_digit(calculus, group) for calculus in kind.stated] for group in (kind.pairs, kind.places)
    ]
    links = [_kept_of(pairs, [c for c in kind.pairs if c is not dropped]) for dropped in parts]
    ends = np.full((len(parts), 1, 1), -1, np.int64)
    if kind.places:
        between = _between_places(kind.asked, kind.places, side)
        kept = [_kept_of(kind.places, [c for c in kind.places if c is not d]) // 2 for d in parts]
        ends = np.array([between[np.ix_(numbers, numbers)] for numbers in kept])
    whole = np.arange(len(parts)) < len(parts) - bool(kind.pairs)
    return _KindTables(composition, np.array(digits, np.int64), np.array(links), ends, whole)


def _digit(calculus: Calculus, group: tuple[Calculus, ...]) -> int:
    """What one step of its index adds to half of a link's number."""
    if calculus not in group:
        return 0
    return math.prod(len(later.codes) + 1 for later in group[group.index(calculus) + 1 :])


def _kept_of(calculi: tuple[Calculus, ...], kept: Sequence[Calculus]) -> Integers:
    """What becomes of each link, when only some of its calculi are kept."""
    every = np.indices([len(c.codes) + 1 for c in calculi]).reshape(len(calculi), -1) - 1
    return link_numbers(calculi, list(np.where([[c in kept] for c in calculi], every, -1)))


def _composed(tables: _KindTables, facts: Integers, chains: Integers, turned: Integers) -> Booleans:
    golds = np.empty((len(chains), len(tables.links), len(tables.composition.asked)), np.bool_)
    chain_golds(*tables.composition, *tables[1:], facts, chains, turned, golds)
    return golds


def allowed_by_places(room: SceneRelations, spec: NetworkSpec) -> Integers:
    """`[a, b]` is a mask of the relations that the places of two things leave open."""
    places = spec.kind.places
    numbers = link_numbers(places, [room.table(c, spec.side)[:-1, -1] for c in places]) // 2
    return _between_places(spec.kind.asked, places, spec.side)[numbers[:, None], numbers]


@lru_cache(maxsize=64)
def _between_places(asked: GridCalculus, places: tuple[Calculus, ...], side: int) -> Integers:
    tiles = np.ones((1, side * side), np.float32)
    for place in places:
        table = cast(GridCalculus, place).table(side)
        each = [(table == index) | (index == UNSTATED) for index in range(-1, len(place.codes))]
        tiles = (tiles[:, None] * each).reshape(-1, side * side)
    met = [tiles @ asked.extent(index, side) @ tiles.T > 0 for index in range(len(asked.codes))]
    return np.asarray(np.tensordot(1 << np.arange(len(met)), met, 1))
