"""The compiled entry points of the grid solver.

A fact is a row of (a, relation, b), with b = −1 for the room. Objects count from 0.
"""

import numpy as np

from roomspace.calculi.grid import Integers
from roomspace.solver.arcs import add_arcs, propagate, size_of
from roomspace.solver.bits import entry, inner
from roomspace.solver.bounds import close_bounds, confine
from roomspace.solver.limits import GAVE_UP
from roomspace.solver.search import (
    CHANGED,
    NOTES,
    SPARE_LEVELS,
    SPLITS_PER_OBJECT,
    WEIGHT,
    search,
)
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
    for f in range(len(facts)):
        if not _holds(places, supports, tiles, facts[f, 0], facts[f, 1], facts[f, 2]):
            return False
    return True


@inner
def _within(
    domains: Integers, source: Integers, spans: Integers, before: Integers, changed: Integers
) -> bool:
    """Copy the tiles of `source` that lie in the spans, and mark each domain that shrank."""
    for i in range(len(domains)):
        west, east = spans[i, 0, 0], spans[i, 0, 1] + 1
        south, north = spans[i, 1, 0], spans[i, 1, 1] + 1
        lost = 0
        for w in range(domains.shape[1]):
            box = before[0, east, w] & ~before[0, west, w] & before[1, north, w]
            box &= ~before[1, south, w]
            lost |= source[i, w] & ~box
            domains[i, w] = source[i, w] & box
        size = size_of(domains[i])
        if not size:
            return False
        changed[i] = size if lost else 0
    return True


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
    gold, exact = 0, True
    for i in range(len(witnesses)):
        tiles = witnesses[i]
        if (wanted & hinted) >> i & 1 and _holds(places, supports, tiles, a, first + i, b):
            gold |= _satisfies(places, supports, tiles, facts) << i
    most, spans = np.empty((2, n + 1, n + 1), np.int64), np.empty((n, 2, 2), np.int64)
    if not close_bounds(most, boxes, facts, side):
        return 0
    for f in range(len(facts)):
        exact &= boxes[facts[f, 1], EXACT] != 0
    undecided = 0
    for i in range(len(witnesses)):
        if (wanted & ~gold) >> i & 1 and confine(spans, most, boxes[first + i], a, b):
            if exact and boxes[first + i, EXACT]:
                gold |= 1 << i
                for j in range(n):
                    witnesses[i, j] = spans[j, 1, 0] * side + spans[j, 0, 0]
            else:
                undecided |= 1 << i
    if not undecided:
        return gold

    stack = np.empty((1 + SPLITS_PER_OBJECT * n + SPARE_LEVELS, n, words), np.int64)
    arcs, notes = np.empty((2 * len(facts) + 2, 4), np.int64), np.empty((NOTES, n), np.int64)
    ledger = np.empty(2 + len(stack), np.int64)
    counters, split, story, changed = ledger[:2], ledger[2:], stack[0], notes[CHANGED]
    counters[0], counters[1] = steps, 0
    for j in range(n):
        notes[WEIGHT, j] = 1
        for w in range(words):
            story[j, w] = before[0, side, w]
    count = _state(story, arcs, places, facts)
    for j in range(n):
        for axis in range(2):
            spans[j, axis, 0], spans[j, axis, 1] = -most[axis, n, j], most[axis, j, n]
    if not _within(story, story, spans, before, changed):
        return 0
    for j in range(n):
        changed[j] = size_of(story[j])
    if not propagate(story, supports, arcs[:count], changed, notes[WEIGHT], stack[1, 0], counters):
        return 0

    for i in range(len(witnesses)):
        if not undecided >> i & 1 or gold & enough:
            continue
        confine(spans, most, boxes[first + i], a, b)
        if not _within(stack[1], story, spans, before, changed):
            continue
        total = count
        if b < 0:
            for w in range(words):
                stack[1, a, w] &= places[first + i, w]
        else:
            total = add_arcs(arcs, count, a, 2 * (first + i - len(places)), b, count < 0)
            changed[b] = size_of(stack[1, b])
        changed[a] = size_of(stack[1, a])
        if changed[a]:
            tiles = witnesses[i]
            found = search(
                stack[1:], split, supports, before, arcs[:total], a, notes, counters, tiles
            )
            if found == GAVE_UP:
                return GAVE_UP
            gold |= found << i
    return gold


@inner
def _state(domains: Integers, arcs: Integers, places: Integers, facts: Integers) -> int:
    """Turn facts into domains and arcs. Returns the number of arcs."""
    count = np.int64(0)
    for f in range(len(facts)):
        a, relation, b = facts[f, 0], facts[f, 1], facts[f, 2]
        if b < 0:
            for w in range(domains.shape[1]):
                domains[a, w] &= places[relation, w]
        else:
            count = add_arcs(arcs, count, a, 2 * (relation - len(places)), b, count >= 0)
    return count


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
    stated, none = np.empty((networks.shape[1], 3), np.int64), np.int64(0)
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
    steps: int,
    witnesses: Integers,
    needed: Integers,
) -> int:
    """Mark in `needed[i]` a minimal set of facts that refutes each relation i of `excluded`.

    Each fact in turn is dropped if the others still do.
    """
    others = np.empty((len(facts), 3), np.int64)
    none = np.int64(0)  # A literal would compile `allowed` a second time.
    for i in range(len(needed)):
        if not excluded >> i & 1:
            continue
        for dropped in range(len(facts) - 1, -1, -1):
            count = 0
            for f in range(len(facts)):
                for column in range(3):
                    others[count, column] = facts[f, column]
                count += f < dropped or needed[i, f] != 0
            needed[i, dropped] = allowed(
                places, supports, boxes, before, others[:count],
                a, first, b, 1 << i, none, none, steps, witnesses,
            )  # fmt: skip
            if needed[i, dropped] == GAVE_UP:
                return GAVE_UP
    return 0
