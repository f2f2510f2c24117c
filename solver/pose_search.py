"""Backtracking over headings. Once its two headings are known, a fact is one about tiles.

`turned[relation, a's heading, b's heading]` is that relation between tiles, or `NEVER`. The
headings that an object may still have are four bits. The room comes last, and has one.
"""

import numpy as np

from roomspace.calculi.grid import Booleans, Integers
from roomspace.core.compiling import entry, inner
from roomspace.solver.bits import count_bits, trailing_zeros, wide
from roomspace.solver.limits import GAVE_UP
from roomspace.solver.queries import Arrays, decide_tiles

NEVER = -1
_DOUBTS, _FAILURES = range(2)  # The rows of `notes`, each with a number for every object.
_SPLIT, _CHECKED = range(2)  # The columns of `levels`.


@inner
def _settle(
    turned: Integers, facts: Integers, headings: Integers, settled: Integers, doubts: Integers
) -> int:
    """Drop the headings that some fact forbids, and list the facts that are now about tiles.

    Returns how many those are, or −1 if an object has no heading left. `doubts` counts, for each
    object, the facts that still turn on its heading.
    """
    count, changed = 0, True
    while changed:
        count, changed = 0, False
        for i in range(len(doubts)):
            doubts[i] = 0
        for f in range(len(facts)):
            a, relation, b = facts[f, 0], facts[f, 1], facts[f, 2]
            of_a, of_b = headings[a], headings[b]
            some_a, some_b = trailing_zeros(of_a), trailing_zeros(of_b)
            kept_a, kept_b, only, is_one = 0, 0, NEVER, True
            turns_on_a, turns_on_b = False, False
            for i in range(4):
                for j in range(4 if of_a >> i & 1 else 0):
                    if not of_b >> j & 1:
                        continue
                    between_tiles = turned[relation, i, j]
                    turns_on_a |= between_tiles != turned[relation, some_a, j]
                    turns_on_b |= between_tiles != turned[relation, i, some_b]
                    if between_tiles != NEVER:
                        kept_a, kept_b = kept_a | 1 << i, kept_b | 1 << j
                        is_one &= (only == NEVER) | (only == between_tiles)
                        only = between_tiles
            if only == NEVER:
                return -1
            changed |= kept_a != of_a or kept_b != of_b
            headings[a], headings[b] = kept_a, kept_b
            doubts[a] += turns_on_a
            doubts[b] += turns_on_b
            if is_one:
                settled[count, 0], settled[count, 1], settled[count, 2] = a, only, b
                count += 1
    return count


@inner
def _branching_object(headings: Integers, notes: Integers) -> int:
    """The object in most doubt, for its headings left and its failures, or −1 if none is."""
    best, best_score = -1, 0.0
    for i in range(len(headings) - 1):
        score = notes[_DOUBTS, i] * notes[_FAILURES, i] / count_bits(headings[i])
        if score > best_score:
            best, best_score = i, score
    return best


@entry
def decide_poses(
    tables: Arrays,
    turned: Integers,
    networks: Integers,
    a: int,
    first: int,
    b: int,
    budget: int,
    golds: Booleans,
    witnesses: Integers,
) -> int:
    """As `MarkingSolver._mark`. A witness has a row (tile, heading) for each object."""
    n, zero = witnesses.shape[1], wide(0)
    facts = np.empty((networks.shape[1] + 1, 3), np.int64)
    settled, tiles = np.empty((len(facts), 3), np.int64), np.empty((1, n), np.int64)
    stack, levels = np.empty((n + 1, n + 1), np.int64), np.empty((n + 1, 2), np.int64)
    notes, mask = np.empty((2, n + 1), np.int64), np.empty(1, np.int64)
    for k in range(len(networks)):
        stated = 1  # The claim is the first fact.
        for f in range(networks.shape[1]):
            for column in range(3):
                facts[stated, column] = networks[k, f, column]
            stated += networks[k, f, 1] >= 0
        for i in range(n + 1):
            notes[_FAILURES, i] = 1
        steps = budget
        for claim in range(golds.shape[1]):
            top = 0 if golds[k, claim] else -1
            facts[0, 0], facts[0, 1], facts[0, 2] = a, first + claim, b
            for i in range(n + 1):
                stack[0, i] = 0b1111 if i < n else 1
            golds[k, claim], levels[0, _SPLIT], levels[0, _CHECKED] = False, a, 0
            while top >= 0:
                steps -= n + stated // 8
                if steps < 0:
                    return GAVE_UP
                headings = stack[top]
                count = _settle(turned, facts[:stated], headings, settled, notes[_DOUBTS])
                split = _branching_object(headings, notes) if count >= 0 else -1
                found = wide(count >= 0)
                if count > levels[top, _CHECKED] or (found and split < 0):
                    mask[0], network = 1, settled[:count].reshape(1, count, 3)
                    always = zero, zero, wide(-1)
                    decide_tiles(tables, network, always, zero, zero, steps, mask, tiles)
                    found = mask[0]
                if found == GAVE_UP:
                    return GAVE_UP
                if not found:
                    notes[_FAILURES, levels[top, _SPLIT]] += 1
                    top -= 1
                elif split < 0:
                    golds[k, claim], top = True, -1
                    for i in range(n):
                        witnesses[claim, i, 0] = tiles[0, i]
                        witnesses[claim, i, 1] = trailing_zeros(headings[i])
                else:  # One heading is tried first, and this level keeps the others.
                    for i in range(n + 1):
                        stack[top + 1, i] = headings[i]
                    stack[top + 1, split] &= -headings[split]
                    headings[split] &= headings[split] - 1
                    for level in range(top, top + 2):
                        levels[level, _SPLIT], levels[level, _CHECKED] = split, count
                    top += 1
    return 0
