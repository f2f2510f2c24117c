"""Gold for many chains at once, by composing the tables of their links.

A chain relates each object to the next, and the question is about its two ends. A link's number
stands for all that is said of one pair, and for the way round that it is said.
"""

import numpy as np

from roomspace.calculi.grid import Booleans, Integers
from roomspace.core.compiling import entry, inner
from roomspace.solver.bits import trailing_zeros
from roomspace.tasks.stories.search.compiled.offers import MIXER

WORDS = 3  # In a set of tiles: enough for a grid of 12 by 12.


@entry
def compose_offsets(atoms: Integers, composition: Integers) -> None:
    """Fill `composition[s, r]` with the atoms of the sums of an offset in r and one in s.

    `atoms[y, x]` is the atom of each offset, with no offset in the middle.
    """
    size, middle = len(atoms), len(atoms) // 2
    for y in range(size):
        for x in range(size):
            row = composition[atoms[y, x]]
            for v in range(max(middle - y, 0), min(size + middle - y, size)):
                for u in range(max(middle - x, 0), min(size + middle - x, size)):
                    row[atoms[v, u]] |= 1 << atoms[y + v - middle, x + u - middle]


@entry
def by_atoms(tables: Integers, asked: Integers, start: int, links: Integers) -> int:
    return _by_atoms(tables, asked, start, links)


@inner
def _by_atoms(tables: Integers, asked: Integers, start: int, links: Integers) -> int:
    """Follow the atoms that can hold from the first object to each of the others."""
    reached, gold = start, 0
    for link in links:
        bits, reached = reached, 0
        while bits:
            reached |= tables[link, trailing_zeros(bits), 0]
            bits &= bits - 1
    for index in range(len(asked)):
        gold |= (reached & asked[index, 0, 0] != 0) << index
    return gold


@inner
def _by_tiles(tables: Integers, asked: Integers, links: Integers, reaches: Integers) -> int:
    """Follow, from the far end back, where the last object can be for each tile of this one."""
    ahead = tables[links[len(links) - 1]]
    for hop in range(len(links) - 2, -1, -1):
        link, reach = tables[links[hop]], reaches[hop & 1]
        for tile in range(len(link)):
            low = middle = high = 0
            for word in range(WORDS):
                bits = link[tile, word]
                while bits:
                    following = 64 * word + trailing_zeros(bits)
                    bits &= bits - 1
                    low |= ahead[following, 0]
                    middle |= ahead[following, 1]
                    high |= ahead[following, 2]
            reach[tile, 0], reach[tile, 1], reach[tile, 2] = low, middle, high
        ahead = reach
    gold = 0
    for index in range(len(asked)):
        met = tile = 0
        while tile < asked.shape[1] and not met:
            for word in range(WORDS):
                met |= ahead[tile, word] & asked[index, tile, word]
            tile += 1
        gold |= (met != 0) << index
    return gold


@inner
def _number(facts: Integers, digits: Integers, a: int, b: int) -> int:
    """All that is said of a pair, as one number, given what each calculus counts for."""
    number = 0
    for calculus in range(len(facts)):
        number += (facts[calculus, a, b] + 1) * digits[calculus]
    return number


@entry
def chain_golds(
    tables: Integers,
    asked: Integers,
    start: int,
    memory: Integers,
    digits: Integers,
    links: Integers,
    ends: Integers,
    whole: Booleans,
    facts: Integers,
    chains: Integers,
    turned: Integers,
    golds: Booleans,
) -> None:
    """Fill `golds[chain, part, relation]`. Tables are of atoms if `start` has the first, and
    otherwise of tiles.

    `digits[0]` numbers what is said of a pair, and `links[part, number]` is what a part keeps of
    it. `digits[1]` numbers the place of a thing, and `ends[part, number, number]` is the relations
    that two places allow. A part that is not `whole` keeps only its first and last links, and is
    taken to allow anything if there are others. `memory` holds hashes of chains and their golds.
    It saves time, and changes no result.
    """
    hops, every = chains.shape[1] - 1, (1 << len(asked)) - 1
    numbers, told = np.empty(hops, np.int64), np.empty(hops, np.int64)
    reaches = np.empty((2, tables.shape[1], WORDS), np.int64)
    for c in range(len(chains)):
        for hop in range(hops):
            is_turned = turned[c] >> hop & 1
            a, b = chains[c, hop + is_turned], chains[c, hop + 1 - is_turned]
            numbers[hop] = _number(facts, digits[0], a, b)
        first = _number(facts, digits[1], chains[c, 0], -1)
        last = _number(facts, digits[1], chains[c, hops], -1)
        by_all = 0
        for part in range(len(links)):
            gold = every
            if by_all != every and (whole[part] or hops < 3):  # Fewer facts rule out no more.
                key = hops
                for hop in range(hops):
                    told[hop] = links[part, numbers[hop]] + (turned[c] >> hop & 1)
                    key = ((key ^ key >> 29) * 1024 + told[hop] + 1) * MIXER
                slot = key >> 32 & len(memory) - 1
                if start:
                    gold = _by_atoms(tables, asked, start, told)
                elif memory[slot, 0] == key:
                    gold = memory[slot, 1]
                else:
                    gold = _by_tiles(tables, asked, told, reaches)
                    memory[slot, 0], memory[slot, 1] = key, gold
            by_all = by_all if part else gold
            gold &= ends[part, first, last]
            for index in range(len(asked)):
                golds[c, part, index] = gold >> index & 1
