"""Path consistency and backtracking, compiled.

A network is `[i, j, byte]`: for each ordered pair, a set of relations in as many bytes as the
algebra needs. `composition[r, c, byte]` is what relation r composes to with the relations in
byte c, and `converse[c, byte]` is their converses. The length of the tuple `width` is the number
of bytes, which is thus a constant to the compiler.
"""

import numpy as np
from numpy.typing import NDArray

from roomspace.calculi.grid import Booleans, Integers
from roomspace.core.compiling import entry, inner
from roomspace.solver.bits import count_bits, trailing_zeros, wide
from roomspace.solver.limits import GAVE_UP

Bytes = NDArray[np.uint8]
Width = tuple[int, ...]


@inner
def _copy(target: Bytes, source: Bytes, width: Width) -> None:
    for i in range(len(source)):
        for j in range(len(source)):
            for c in range(len(width)):
                target[i, j, c] = source[i, j, c]


@inner
def _mirror(net: Bytes, converse: Bytes, i: int, j: int, width: Width) -> None:
    for out in range(len(width)):
        bits = 0
        for c in range(len(width)):
            bits |= converse[c, net[i, j, c], out]
        net[j, i, out] = bits


@inner
def _restrict(net: Bytes, converse: Bytes, i: int, j: int, kept: Bytes, width: Width) -> bool:
    """Keep only these relations from i to j. False if none is left."""
    left = 0
    for c in range(len(width)):
        net[i, j, c] &= kept[c]
        left |= net[i, j, c]
    _mirror(net, converse, i, j, width)
    return left != 0


@inner
def _close(
    net: Bytes,
    composition: Bytes,
    converse: Bytes,
    changed: Integers,
    weights: Integers,
    steps: Integers,
    width: Width,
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
                    left, lost = 0, 0
                    for out in range(len(width)):
                        doubted = wide(net[i, k, out])
                        for c in range(len(width)):
                            bits = wide(net[i, j, c])
                            while bits and doubted:
                                r = 8 * c + trailing_zeros(bits)
                                bits &= bits - 1
                                for e in range(len(width)):
                                    doubted &= ~wide(composition[r, e, net[j, k, e], out])
                        net[i, k, out] &= ~doubted
                        left, lost = left | net[i, k, out], lost | doubted
                    if not left:
                        weights[i, j] += 1
                        weights[j, k] += 1
                        weights[i, k] += 1
                        consistent = False  # Go on, to leave `changed` clear.
                        break
                    if lost:
                        _mirror(net, converse, i, k, width)
                        changed[i, k] = changed[k, i] = 1
                        settled = False
    return consistent


@inner
def _first(net: Bytes, i: int, j: int) -> int:
    """The first relation left from i to j. There must be one."""
    c = 0
    while not net[i, j, c]:
        c += 1
    return 8 * c + trailing_zeros(wide(net[i, j, c]))


@inner
def _branching_pair(net: Bytes, weights: Integers, width: Width) -> int:
    """i·n + j for the undecided pair with the fewest relations for its failures, or −1."""
    best, best_score = -1, 0.0
    for i in range(len(net)):
        for j in range(i):
            size = 0
            for c in range(len(width)):
                size += count_bits(wide(net[i, j, c]))
            score = (weights[i, j] + weights[j, i]) / size
            if size > 1 and score > best_score:
                best, best_score = i * len(net) + j, score
    return best


@inner
def _search(
    stack: Bytes,
    split: Integers,
    composition: Bytes,
    converse: Bytes,
    changed: Integers,
    weights: Integers,
    steps: Integers,
    scenario: Integers,
    width: Width,
) -> int:
    """Refine `stack[0]`, where the pair `split[0]` has just changed, down to base relations."""
    n, top = len(scenario), 0
    while top >= 0:
        if steps[0] < 0:
            return GAVE_UP
        net, i, j = stack[top], split[top] // n, split[top] % n
        changed[i, j] = changed[j, i] = 1
        if not _close(net, composition, converse, changed, weights, steps, width):
            top -= 1
            continue
        pair = _branching_pair(net, weights, width)
        if pair < 0:
            for i in range(n):
                for j in range(n):
                    scenario[i, j] = _first(net, i, j)
            return 1
        i, j = pair // n, pair % n
        tried, trial = _first(net, i, j), stack[top + 1]
        _copy(trial, net, width)
        for c in range(len(width)):
            trial[i, j, c] = (c == tried >> 3) << (tried & 7)
            net[i, j, c] ^= trial[i, j, c]
        _mirror(trial, converse, i, j, width)
        _mirror(net, converse, i, j, width)
        split[top] = split[top + 1] = pair
        top += 1
    return 0


@entry
def decide_regions(
    composition: Bytes,
    converse: Bytes,
    sets: Bytes,
    identity: int,
    width: Width,
    networks: Integers,
    a: int,
    first: int,
    b: int,
    budget: int,
    golds: Booleans,
    scenarios: Integers,
) -> int:
    """As `MarkingSolver._mark`. `sets[number]` is what a fact's number stands for, and 0 is all."""
    n = scenarios.shape[1]
    a, b = a % n, b % n
    stack = np.empty((n * (n - 1) // 2 + 2, n, n, len(width)), np.uint8)
    changed, weights = np.empty((n, n), np.int64), np.empty((n, n), np.int64)
    counters = np.empty(1 + len(stack), np.int64)
    story, steps, split = stack[0], counters[:1], counters[1:]
    for k in range(len(networks)):
        steps[0], consistent = budget, True
        for i in range(n):
            for j in range(n):
                changed[i, j], weights[i, j] = 0, 1
                for c in range(len(width)):
                    story[i, j, c] = sets[identity if i == j else 0, c]
        for f in range(networks.shape[1]):
            i, number, j = networks[k, f, 0] % n, networks[k, f, 1], networks[k, f, 2] % n
            if number >= 0:
                consistent &= _restrict(story, converse, i, j, sets[number], width)
                changed[i, j] = changed[j, i] = 1
                weights[i, j] = n  # Stated pairs are where a contradiction lies, so they go first.
        if consistent:
            consistent = _close(story, composition, converse, changed, weights, steps, width)
        for claim in range(golds.shape[1]):
            found = 0
            if consistent and golds[k, claim]:
                _copy(stack[1], story, width)
                split[0] = a * n + b
                if _restrict(stack[1], converse, a, b, sets[first + claim], width):
                    found = _search(
                        stack[1:], split, composition, converse,
                        changed, weights, steps, scenarios[claim], width,
                    )  # fmt: skip
            if found == GAVE_UP:
                return GAVE_UP
            golds[k, claim] = found != 0
    return 0
