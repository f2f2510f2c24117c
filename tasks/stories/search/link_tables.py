"""The tables that chains are composed from, for the calculi in which a kind relates pairs.

An atom is one relation from each of those calculi. Where relations depend only on the offset
between two tiles, or form an algebra, the tables compose atoms. Those come from the finest grid,
so that what they rule out is no accident of counting tiles. Other point calculi compose tiles.
"""

import math
from functools import lru_cache, reduce
from typing import NamedTuple, cast

import numpy as np

from roomspace.calculi.algebra import RegionCalculus
from roomspace.calculi.calculus import Calculus, PointCalculus
from roomspace.calculi.domains import TILE
from roomspace.calculi.grid import FINE_SIDE, Booleans, Integers, all_tiles
from roomspace.solver.limits import MASK_BITS
from roomspace.tasks.stories.search.compiled.composing import WORDS, by_atoms, compose_offsets

MAX_SIDE = 12
_MAX_LINKS = 500
_MAX_ATOMS = 62
_REMEMBERED = 1 << 16


class LinkTables(NamedTuple):
    tables: Integers  # [link, point, word]: the points that can follow.
    asked: Integers  # [relation, tile, word]. Atoms have no tiles, and one word.
    start: int  # The atom of an object to itself, as a mask. 0 where the points are tiles.
    memory: Integers

    def gold(self, links: Integers) -> int:
        """What one chain allows, by tables of atoms."""
        return by_atoms(self.tables, self.asked, self.start, links)


def link_numbers(calculi: tuple[Calculus, ...], indices: list[Integers]) -> Integers:
    """The link for an index in each calculus, −1 for none. The next is the same, told backwards."""
    numbers = indices[0] + 1
    for calculus, index in zip(calculi[1:], indices[1:], strict=True):
        numbers = numbers * (len(calculus.codes) + 1) + index + 1
    return 2 * numbers


@lru_cache(maxsize=64)
def link_tables(calculi: tuple[Calculus, ...], side: int) -> LinkTables | None:
    """The asked calculus comes first. None where only a solver can tell what a chain allows."""
    if math.prod(len(calculus.codes) + 1 for calculus in calculi) > _MAX_LINKS:
        return None
    if len(calculi[0].codes) > MASK_BITS:  # A chain's gold is composed in one word.
        return None
    if isinstance(region := calculi[0], RegionCalculus):
        algebra = region.algebra
        atoms = np.arange(len(algebra.codes))
        composition = (algebra.composition @ (1 << atoms)).T
        return _of_atoms(calculi, atoms[None], composition, algebra.converse, algebra.identity)
    if not all(calculus.domain is TILE for calculus in calculi):
        return None
    points = cast(tuple[PointCalculus, ...], calculi)
    by_offsets = _of_offsets(points) if all(map(depends_on_offset, points)) else None
    return by_offsets or _of_tiles(points, min(side, MAX_SIDE))


@lru_cache(maxsize=64)
def depends_on_offset(calculus: Calculus) -> bool:
    """Whether a pair keeps its relation wherever in the room the two are moved together."""
    if not isinstance(calculus, PointCalculus):
        return False
    east, north = np.moveaxis(all_tiles(MAX_SIDE)[:, None] - all_tiles(MAX_SIDE), -1, 0)
    by_offset = _by_offset(calculus, MAX_SIDE)[north + MAX_SIDE - 1, east + MAX_SIDE - 1]
    return bool((by_offset == calculus.table(MAX_SIDE)).all())


def _by_offset(calculus: PointCalculus, side: int) -> Integers:
    offsets = all_tiles(2 * side - 1).reshape(2 * side - 1, -1, 2) - (side - 1)
    return np.asarray(calculus.relate(np.maximum(offsets, 0), np.maximum(-offsets, 0), side), int)


def _of_offsets(calculi: tuple[PointCalculus, ...]) -> LinkTables | None:
    indices = np.array([_by_offset(calculus, FINE_SIDE) for calculus in calculi])
    # An atom also fixes the relations of the pair told backwards.
    both = np.concatenate([indices, indices[:, ::-1, ::-1]]).reshape(2 * len(calculi), -1)
    atoms, firsts, numbers = np.unique(both, axis=1, return_index=True, return_inverse=True)
    if len(firsts) > _MAX_ATOMS:
        return None
    composition = np.zeros((len(firsts),) * 2, np.int64)
    compose_offsets(numbers.reshape(indices.shape[1:]).astype(np.int64), composition)
    numbers = numbers.ravel()
    converse, identity = numbers[::-1][firsts], int(numbers[len(numbers) // 2])
    return _of_atoms(calculi, atoms[: len(calculi)], composition, converse, identity)


def _of_atoms(
    calculi: tuple[Calculus, ...],
    atoms: Integers,
    composition: Integers,
    converse: Integers,
    identity: int,
) -> LinkTables:
    """`atoms[calculus, atom]` is an index, and `composition[s, r]` follows r with s."""
    members = _links([_choices(c, indices) for c, indices in zip(calculi, atoms, strict=True)])
    both = np.stack([members, members[:, converse]], axis=1).reshape(-1, len(converse), 1)
    tables = np.bitwise_or.reduce(both * composition, axis=1)
    asked = _choices(calculi[0], atoms[0])[1:] @ (1 << np.arange(len(converse)))
    return _remembering(tables[..., None], asked[:, None, None], 1 << identity)


def _of_tiles(calculi: tuple[PointCalculus, ...], side: int) -> LinkTables:
    extents = [_choices(calculus, calculus.table(side).astype(np.int64)) for calculus in calculi]
    links = _links(extents)
    both = np.stack([links, links.transpose(0, 2, 1)], axis=1).reshape(-1, *links.shape[1:])
    return _remembering(_packed(both), _packed(extents[0][1:]), 0)


def _choices(calculus: Calculus, indices: Integers) -> Booleans:
    """Where no fact holds, which is everywhere, and then where each relation does."""
    return np.array([(indices == index) | (index < 0) for index in range(-1, len(calculus.codes))])


def _links(choices: list[Booleans]) -> Booleans:
    return reduce(lambda a, b: (a[:, None] & b).reshape(-1, *b.shape[1:]), choices)


def _packed(members: Booleans) -> Integers:
    padded = np.zeros((*members.shape[:-1], 64 * WORDS), np.bool_)
    padded[..., : members.shape[-1]] = members
    return np.packbits(padded, axis=-1, bitorder="little").view("<i8").astype(np.int64)


def _remembering(tables: Integers, asked: Integers, start: int) -> LinkTables:
    memory = np.zeros((1 if start else _REMEMBERED, 2), np.int64)  # Atoms are quick to compose.
    return LinkTables(tables.copy(), asked.copy(), start, memory)
