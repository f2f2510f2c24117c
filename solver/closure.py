"""Path consistency and backtracking, compiled. A network is a mask for each ordered pair."""

import numpy as np
from numpy.typing import NDArray

from roomspace.calculi.grid import Integers
from roomspace.core.compiling import entry, inner
from roomspace.solver.bits import count_bits, trailing_zeros, wide
from roomspace.solver.limits import GAVE_UP

Masks = NDArray[np.int16]


@inner
def _copy(target: Masks, source: Masks) -> None:
    for i in range(len(source)):
        for j in range(len(source)):
            target[i, j] = source[i, j]


@inner
def _close(
    net: Masks,
    composition: Integers,
    converse: Integers,
    changed: Masks,
    weights: Integers,
    steps: Integers,
) -> bool:
    """Make the network path-consistent, starting from the pairs marked `changed`."""
    n, settled, consistent = len(net), False, True
    while not settled:
        settled = True
        for i in range(n):
            for j in range(n):
                if not changed[i, j]:
                    continue
                changed[i, j] = 0
                steps[0] -= consistent
                for k in range(n if consistent else 0):
                    implied, bits = 0, wide(net[i, j])
                    while bits and net[i, k] & ~implied:
                        implied |= composition[trailing_zeros(bits), net[j, k]]
                        bits &= bits - 1
                    kept = net[i, k] & implied
                    if not kept:
                        weights[i, j] += 1
                        weights[j, k] += 1
                        weights[i, k] += 1
                        consistent = False  # Go on, to leave `changed` clear.
                        break
                    if kept != net[i, k]:
                        net[i, k], net[k, i] = kept, converse[kept]
                        changed[i, k] = changed[k, i] = 1
                        settled = False
    return consistent


@inner
def _branching_pair(net: Masks, weights: Integers) -> int:
    """i·n + j for the undecided pair with the fewest relations for its failures, or −1."""
    best, best_score = -1, 0.0
    for i in range(len(net)):
        for j in range(i):
            size = count_bits(wide(net[i, j]))
            score = (weights[i, j] + weights[j, i]) / size
            if size > 1 and score > best_score:
                best, best_score = i * len(net) + j, score
    return best


@inner
def _search(
    stack: Masks,
    split: Integers,
    composition: Integers,
    converse: Integers,
    changed: Masks,
    weights: Integers,
    steps: Integers,
    scenario: Integers,
) -> int:
    """Refine `stack[0]`, where the pair `split[0]` has just changed, down to base relations."""
    n, top = len(scenario), 0
    while top >= 0:
        if steps[0] < 0:
            return GAVE_UP
        net, i, j = stack[top], split[top] // n, split[top] % n
        changed[i, j] = changed[j, i] = 1
        if not _close(net, composition, converse, changed, weights, steps):
            top -= 1
            continue
        pair = _branching_pair(net, weights)
        if pair < 0:
            for i in range(n):
                for j in range(n):
                    scenario[i, j] = trailing_zeros(wide(net[i, j]))
            return 1
        i, j = pair // n, pair % n
        tried, rest = net[i, j] & -net[i, j], net[i, j] & net[i, j] - 1
        _copy(stack[top + 1], net)
        stack[top + 1, i, j], stack[top + 1, j, i] = tried, converse[tried]
        net[i, j], net[j, i] = rest, converse[rest]
        split[top] = split[top + 1] = pair
        top += 1
    return 0


@entry
def allowed(
    composition: Integers,
    converse: Integers,
    identity: int,
    facts: Integers,
    a: int,
    wanted: int,
    b: int,
    budget: int,
    scenario: Integers,
) -> int:
    """Which of `wanted` can hold from a to b. `scenario` gets the witness of the last."""
    n, every = len(scenario), len(converse) - 1
    stack = np.empty((n * (n - 1) // 2 + 3, n, n), np.int16)
    changed, story = stack[0], stack[1]
    weights, ledger = np.empty((n, n), np.int64), np.empty(1 + len(stack), np.int64)
    steps, split = ledger[:1], ledger[1:]
    steps[0] = budget
    for i in range(n):
        for j in range(n):
            story[i, j], changed[i, j], weights[i, j] = identity if i == j else every, 0, 1
    for f in range(len(facts)):
        i, j = facts[f, 0], facts[f, 2]
        kept = story[i, j] & facts[f, 1]
        if not kept:
            return 0
        story[i, j], story[j, i] = kept, converse[kept]
        changed[i, j] = changed[j, i] = 1
        weights[i, j] = n  # Stated pairs are where a contradiction lies, so they go first.
    if not _close(story, composition, converse, changed, weights, steps):
        return 0
    gold, untried = 0, wanted & story[a, b]
    while untried:
        tried = untried & -untried
        untried ^= tried
        _copy(stack[2], story)
        stack[2, a, b], stack[2, b, a], split[0] = tried, converse[tried], a * n + b
        found = _search(stack[2:], split, composition, converse, changed, weights, steps, scenario)
        if found == GAVE_UP:
            return GAVE_UP
        gold |= tried * found
    return gold
