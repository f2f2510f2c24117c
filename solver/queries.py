"""The compiled entry points of the grid solver.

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


@entry
def allowed(
    places: Integers,
    supports: Integers,
    boxes: Integers,
    before: Integers,
    facts: Integers,
    a: int,
    first: int,
    b: int,
    wanted: int,
    hinted: int,
    enough: int,
    steps: int,
    witnesses: Integers,
) -> int:
    """Which relations `first + i` can hold from a to b, among the bits i of `wanted`.

    `witnesses[i]` gets the tiles of a placement for each. Rows in `hinted` come with a placement
    to try first. The search stops early once it finds one of `enough`.
    """
    n, side, words = witnesses.shape[1], before.shape[1] - 1, before.shape[2]
    most, spans = np.empty((2, n + 1, n + 1), np.int64), np.empty((n, 2, 2), np.int64)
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
    levels = SPLITS_PER_OBJECT * n + SPARE_LEVELS
    stack, ledger = np.empty((levels, n, words), np.int64), np.empty(COUNTERS + levels, np.int64)
    arcs, notes = np.empty((2 * len(facts) + 2, 4), np.int64), np.empty((NOTES, n), np.int64)
    ledger[0], ledger[1] = steps, 0
    return gold | search_each(
        places, supports, boxes, before, facts, a, first, b, undecided, enough,
        most, spans, stack, arcs, notes, ledger, witnesses,
    )  # fmt: skip


@entry
def allowed_each(
    places: Integers,
    supports: Integers,
    boxes: Integers,
    before: Integers,
    networks: Integers,
    a: int,
    first: int,
    b: int,
    wanted: int,
    steps: int,
    witnesses: Integers,
    golds: Integers,
) -> int:
    """`allowed` for many networks. A fact whose relation is negative is left out."""
    stated, none = np.empty((networks.shape[1], 3), np.int64), wide(0)
    for k in range(len(networks)):
        count = 0
        for f in range(networks.shape[1]):
            for column in range(3):
                stated[count, column] = networks[k, f, column]
            count += networks[k, f, 1] >= 0
        golds[k] = allowed(
            places, supports, boxes, before, stated[:count],
            a, first, b, wanted, none, none, steps, witnesses,
        )  # fmt: skip
        if golds[k] == GAVE_UP:
            return GAVE_UP
    return 0


@entry
def minimal_cores(
    places: Integers,
    supports: Integers,
    boxes: Integers,
    before: Integers,
    facts: Integers,
    a: int,
    first: int,
    b: int,
    excluded: int,
    longest_run: int,
    steps: int,
    witnesses: Integers,
    needed: Integers,
) -> int:
    """Leave marked in `needed[i]` a minimal set of facts that refutes relation i of `excluded`.

    A run of facts is dropped if the others still do. The runs shrink to single facts.
    """
    others = np.empty((len(facts), 3), np.int64)
    none = wide(0)
    for i in range(len(needed)):
        run = longest_run if excluded >> i & 1 else 0
        while run:
            for start in range((len(facts) - 1) // run * run, -1, -run):
                if not needed[i, start]:
                    continue
                count, end = 0, min(start + run, len(facts))
                for f in range(len(facts)):
                    for column in range(3):
                        others[count, column] = facts[f, column]
                    count += needed[i, f] != 0 and not start <= f < end
                found = allowed(
                    places, supports, boxes, before, others[:count],
                    a, first, b, 1 << i, none, none, steps, witnesses,
                )  # fmt: skip
                if found == GAVE_UP:
                    return GAVE_UP
                for f in range(start, end):
                    needed[i, f] = found
            run //= 2
    return 0
