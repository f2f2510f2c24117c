"""Order constraints on the ends of boxes, with backtracking over each relation's convex parts.

Box i has the ends 2i and 2i + 1 on each axis. `order[axis, u, v]` says how u is known to precede
v, and is kept transitively closed. Real numbers exist for the ends just when none is less than
itself, so the answer is exact. A relation's parts are `parts[starts[r] : starts[r + 1]]`.
"""

import numpy as np

from roomspace.calculi.grid import Booleans, Integers
from roomspace.core.compiling import entry, inner
from roomspace.solver.bits import wide
from roomspace.solver.convex import AT_MOST, FREE, LESS
from roomspace.solver.limits import GAVE_UP

_REFUTED, _OPEN, _IMPLIED = range(3)
_FACT, _PART, _MARK = range(3)  # The columns of `levels`.
_FAILURES = 3  # The column of `facts` that follows (a, relation, b).
_PARTS_A_STEP = 64


@inner
def _precede(order: Integers, trail: Integers, axis: int, u: int, v: int, how: int) -> bool:
    """Add that u precedes v. `trail[0]` counts the changes, which the rest of it can undo."""
    ends = order.shape[1]
    if order[axis, u, v] >= how:
        return True
    if order[axis, v, u] + how > 2 * AT_MOST:
        return False
    for i in range(ends):
        first = order[axis, i, u]
        for j in range(ends if first else 0):
            known, implied = order[axis, i, j], max(first, how, order[axis, v, j])
            if order[axis, v, j] and implied > known:
                trail[0] += 1
                trail[trail[0]] = axis << 60 | known << 56 | i << 28 | j
                order[axis, i, j] = implied
    return True


@inner
def _undo(order: Integers, trail: Integers, mark: int) -> None:
    for change in range(trail[0], mark, -1):
        packed = trail[change]
        order[packed >> 60, packed >> 28 & 0xFFFFFFF, packed & 0xFFFFFFF] = packed >> 56 & 3
    trail[0] = mark


@inner
def _state(order: Integers, trail: Integers, part: Integers, a: int, b: int) -> bool:
    for axis in range(3):
        for e in range(2):
            for f in range(2):
                u, v = 2 * a + e, 2 * b + f
                if not _precede(order, trail, axis, u, v, part[axis, e, f, 0]):
                    return False
                if not _precede(order, trail, axis, v, u, part[axis, e, f, 1]):
                    return False
    return True


@inner
def _standing(order: Integers, part: Integers, a: int, b: int) -> int:
    """What the order says of a part, by looking at each of its constraints alone."""
    standing = _IMPLIED
    for axis in range(3):
        for e in range(2):
            for f in range(2):
                forth, back = order[axis, 2 * a + e, 2 * b + f], order[axis, 2 * b + f, 2 * a + e]
                if max(part[axis, e, f, 0] + back, part[axis, e, f, 1] + forth) > 2 * AT_MOST:
                    return _REFUTED
                if part[axis, e, f, 0] > forth or part[axis, e, f, 1] > back:
                    standing = _OPEN
    return standing


@inner
def _branching_fact(
    order: Integers, parts: Integers, starts: Integers, facts: Integers, steps: Integers
) -> int:
    """The fact, not yet implied, with the fewest parts left for its failures, or −1."""
    best, best_score, seen = -1, 0.0, 0
    for f in range(len(facts)):
        left, standing = 0, _REFUTED
        for p in range(starts[facts[f, 1]], starts[facts[f, 1] + 1]):
            standing = _standing(order, parts[p], facts[f, 0], facts[f, 2])
            left, seen = left + standing, seen + 1
            if standing == _IMPLIED:
                break
        score = (left - 1) / facts[f, _FAILURES]  # A fact that leaves no choice goes first.
        if standing != _IMPLIED and (best < 0 or score < best_score):
            best, best_score = f, score
    steps[0] -= order.shape[1] // 2 + seen // _PARTS_A_STEP
    return best


@inner
def _search(
    order: Integers,
    trail: Integers,
    parts: Integers,
    starts: Integers,
    facts: Integers,
    levels: Integers,
    steps: Integers,
) -> int:
    """1 once the order implies a part of every fact, 0 if it cannot, or `GAVE_UP`."""
    top = -1
    while steps[0] >= 0:
        f = _branching_fact(order, parts, starts, facts, steps)
        if f < 0:
            return 1
        top += 1
        levels[top, _FACT], levels[top, _PART], levels[top, _MARK] = (
            f,
            starts[facts[f, 1]],
            trail[0],
        )
        stated = False
        while not stated:
            f, p = levels[top, _FACT], levels[top, _PART]
            _undo(order, trail, levels[top, _MARK])
            if p < starts[facts[f, 1] + 1]:
                levels[top, _PART] += 1
                a, b = facts[f, 0], facts[f, 2]
                stated = _standing(order, parts[p], a, b) != _REFUTED
                stated = stated and _state(order, trail, parts[p], a, b)
            elif top:
                facts[f, _FAILURES] += 1
                top -= 1
            else:
                return 0
    return GAVE_UP


@inner
def _place(order: Integers, witness: Integers) -> None:
    """Give each end the number of ends that are less than it, which keeps the order."""
    for axis in range(3):
        for v in range(order.shape[1]):
            below = 0
            for u in range(order.shape[1]):
                below += order[axis, u, v] == LESS
            witness[v >> 1, axis, v & 1] = below


@entry
def decide_boxes(
    parts: Integers,
    starts: Integers,
    networks: Integers,
    a: int,
    first: int,
    b: int,
    budget: int,
    golds: Booleans,
    witnesses: Integers,
) -> int:
    """As `MarkingSolver._mark`. A witness is `[box, axis, end]`."""
    n = witnesses.shape[1]
    order = np.empty((3, 2 * n, 2 * n), np.int64)
    trail, steps = np.empty(1 + LESS * order.size, np.int64), np.empty(1, np.int64)
    facts = np.empty((networks.shape[1] + 1, 4), np.int64)
    levels = np.empty((len(facts), 3), np.int64)
    for axis in range(3):
        for u in range(2 * n):
            for v in range(2 * n):
                order[axis, u, v] = AT_MOST if u == v else LESS if u | 1 == v else FREE
    trail[0] = 0
    for k in range(len(networks)):
        _undo(order, trail, wide(0))
        steps[0], open_facts, consistent = budget, 1, True  # The claim is the first fact.
        for f in range(networks.shape[1]):
            i, relation, j = networks[k, f, 0] % n, networks[k, f, 1], networks[k, f, 2] % n
            if relation >= 0 and starts[relation + 1] - starts[relation] == 1:
                consistent = consistent and _state(order, trail, parts[starts[relation]], i, j)
            elif relation >= 0:
                facts[open_facts, 0], facts[open_facts, 1], facts[open_facts, 2] = i, relation, j
                facts[open_facts, _FAILURES] = 1
                open_facts += 1
        mark = trail[0]
        for claim in range(golds.shape[1]):
            found = 0
            if consistent and golds[k, claim]:
                facts[0, 0], facts[0, 1], facts[0, 2] = a % n, first + claim, b % n
                facts[0, _FAILURES] = 2
                found = _search(order, trail, parts, starts, facts[:open_facts], levels, steps)
            if found == GAVE_UP:
                return GAVE_UP
            golds[k, claim] = found != 0
            if found:
                _place(order, witnesses[claim])
            _undo(order, trail, mark)
    return 0
