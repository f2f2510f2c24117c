"""The compiled entry point of the grid solver.

A fact is a row of (a, relation, b), with b = −1 for the room. Objects count from 0.
"""

import numpy as np

from roomspace.calculi.grid import Integers
from roomspace.core.compiling import entry, inner
from roomspace.solver.bits import wide
from roomspace.solver.bounds import close_bounds, confine
from roomspace.solver.domains import search_each
from roomspace.solver.limits import GAVE_UP
from roomspace.solver.search import COUNTERS, NOTES, SPARE_LEVELS, SPLITS_PER_OBJECT
from roomspace.solver.tables import EXACT

Arrays = tuple[Integers, ...]


@inner
def _holds(
    places: Integers, supports: Integers, tiles: Integers, a: int, relation: int, b: int
) -> bool:
    if b < 0:
        return bool(places[relation, tiles[a] >> 6] >> (tiles[a] & 63) & 1)
    word = supports[2 * (relation - len(places)), tiles[a], tiles[b] >> 6]
    return bool(word >> (tiles[b] & 63) & 1)


@inner
def _satisfies(places: Integers, supports: Integers, tiles: Integers, facts: Integers) -> bool:
    held = 0
    for f in range(len(facts)):
        held += _holds(places, supports, tiles, facts[f, 0], facts[f, 1], facts[f, 2])
    return held == len(facts)


@inner
def _allowed(
    tables: Arrays,
    work: Arrays,
    network: Integers,
    skipped: tuple[int, int],
    claims: tuple[int, int, int],
    wanted: int,
    hinted: int,
    steps: int,
    witnesses: Integers,
) -> int:
    """The bits of `wanted` that one network allows, without the rows in the range `skipped`."""
    (places, supports, boxes, before), (a, first, b) = tables, claims
    stated, most, spans, stack, arcs, notes, ledger = work
    n, side, count = witnesses.shape[1], before.shape[1] - 1, 0
    for f in range(len(network)):
        for column in range(3):
            stated[count, column] = network[f, column]
        count += (network[f, 1] >= 0) & ((f < skipped[0]) | (f >= skipped[1]))
    facts = stated[:count]
    if not close_bounds(most, boxes, facts, side):
        return 0
    gold, undecided, exact = wide(0), wide(0), True
    for f in range(len(facts)):
        exact &= boxes[facts[f, 1], EXACT] != 0
    for i in range(len(witnesses)):
        tiles = witnesses[i]
        if not (wanted >> i & 1 and confine(spans, most, boxes[first + i], a, b)):
            continue
        if exact and boxes[first + i, EXACT]:
            gold |= 1 << i
            for j in range(n):
                tiles[j] = spans[j, 1, 0] * side + spans[j, 0, 0]
        elif (
            hinted >> i & 1
            and _holds(places, supports, tiles, a, first + i, b)
            and _satisfies(places, supports, tiles, facts)
        ):
            gold |= 1 << i
        else:
            undecided |= 1 << i
    if not undecided:
        return gold
    ledger[0], ledger[1] = steps, 0
    return gold | search_each(
        places, supports, boxes, before, facts, a, first, b, undecided,
        most, spans, stack, arcs, notes, ledger, witnesses,
    )  # fmt: skip


@entry
def decide_tiles(
    tables: Arrays,
    networks: Integers,
    claims: tuple[int, int, int],
    hinted: int,
    run: int,
    steps: int,
    masks: Integers,
    witnesses: Integers,
) -> int:
    """With `claims` of (a, first, b), keep the bits i of `masks[k]` for which network k allows the
    relation `first + i` from a to b. A fact of negative relation is absent.

    `witnesses[i]` gets the tiles of a placement. Rows in `hinted` come with one to try first.

    With a `run`, it does as `Solver.cores` for network 0, which must allow none of its mask. Each
    network with a mask is left as the core of those relations. One function does both, because
    the search is compiled again for each entry.
    """
    n, size, none = witnesses.shape[1], networks.shape[1], wide(0)
    levels = SPLITS_PER_OBJECT * n + SPARE_LEVELS
    work = (
        np.empty((size, 3), np.int64),
        np.empty((2, n + 1, n + 1), np.int64),
        np.empty((n, 2, 2), np.int64),
        np.empty((levels, n, tables[0].shape[1]), np.int64),
        np.empty((2 * size + 2, 4), np.int64),
        np.empty((NOTES, n), np.int64),
        np.empty(COUNTERS + levels, np.int64),
    )
    for k in range(0 if run else len(networks)):
        masks[k] = _allowed(
            tables, work, networks[k], (none, none), claims, masks[k], hinted, steps, witnesses
        )
        if masks[k] == GAVE_UP:
            return GAVE_UP
    groups = 1
    while run:
        for start in range((size - 1) // run * run, -1, -run):
            end = min(start + run, size)
            for k in range(groups):
                if networks[k, start, 1] < 0:
                    continue
                found = _allowed(
                    tables, work, networks[k], (start, end), claims,
                    masks[k], none, steps, witnesses,
                )  # fmt: skip
                if found == GAVE_UP:
                    return GAVE_UP
                if found == masks[k]:
                    continue
                if found:  # These relations keep the run, and go on as a group of their own.
                    for f in range(size):
                        networks[groups, f, 1] = networks[k, f, 1]
                    masks[groups], masks[k] = found, masks[k] & ~found
                    groups += 1
                for f in range(start, end):
                    networks[k, f, 1] = -1
        run //= 2
    return 0
