"""Backtracking over arc-consistent domains: try a quick guess, else halve a domain."""

from roomspace.calculi.grid import Integers
from roomspace.core.compiling import inner
from roomspace.solver.arcs import FIRST, SECOND, SOURCE, TARGET, propagate, size_of
from roomspace.solver.bits import trailing_zeros
from roomspace.solver.limits import GAVE_UP

# The rows of `notes`, each with a number for every object.
CHANGED, WEIGHT, DEGREE, QUEUE = range(4)
NOTES = 4
# `counters` holds the steps left, then the state of the guesses' generator.
COUNTERS, _RANDOM = 2, 1
SPLITS_PER_OBJECT = 12  # Six halvings an axis bring the finest grid down to one tile.
SPARE_LEVELS = 4
_GUESSES = 3


@inner
def copy_domains(target: Integers, source: Integers) -> None:
    for i in range(len(source)):
        for w in range(source.shape[1]):
            target[i, w] = source[i, w]


@inner
def _some_tile(tiles: Integers, counters: Integers) -> int:
    """The first tile from a pseudo-random place on. There must be one."""
    counters[_RANDOM] = counters[_RANDOM] * 6364136223846793005 + 1442695040888963407
    word = (counters[_RANDOM] >> 40 & 0xFFFF) * len(tiles) >> 16
    while not tiles[word]:
        word = word + 1 if word + 1 < len(tiles) else 0
    later = tiles[word] & -1 << (counters[_RANDOM] >> 58 & 63)
    return 64 * int(word) + trailing_zeros(later if later else tiles[word])


@inner
def _guess(
    domains: Integers,
    supports: Integers,
    arcs: Integers,
    start: int,
    queue: Integers,
    counters: Integers,
    witness: Integers,
) -> bool:
    """Place the objects outward from `start`, never going back. It cannot fail on a tree."""
    unseen, queued = -1, -2
    n = len(domains)
    for i in range(n):
        witness[i] = unseen
    tail = 0
    for head in range(n):
        if head == tail:
            while witness[start] != unseen:
                start = (start + 1) % n
            queue[tail] = start
            tail += 1
        source = queue[head]
        tile = witness[source] = _some_tile(domains[source], counters)
        for arc in range(len(arcs)):
            target = arcs[arc, TARGET]
            if arcs[arc, SOURCE] != source or witness[target] >= 0:
                continue
            first, second, left = arcs[arc, FIRST], arcs[arc, SECOND], 0
            for w in range(domains.shape[1]):
                domains[target, w] &= supports[first, tile, w] & supports[second, tile, w]
                left |= domains[target, w]
            if not left:
                return False
            if witness[target] == unseen:
                witness[target], queue[tail] = queued, target
                tail += 1
    return True


@inner
def _branching_object(domains: Integers, arcs: Integers, notes: Integers) -> int:
    """The undecided object with the fewest tiles for its failures, on a cycle if any is.

    Arc consistency settles the trees that hang from the cycles. −1 if every object has one tile.
    """
    sizes, degree = notes[QUEUE], notes[DEGREE]
    for i in range(len(domains)):
        sizes[i], degree[i] = size_of(domains[i]), 0
    for arc in range(len(arcs)):
        if sizes[arcs[arc, SOURCE]] > 1 and sizes[arcs[arc, TARGET]] > 1:
            degree[arcs[arc, SOURCE]] += 1
    peeled = True
    while peeled:
        peeled = False
        for arc in range(len(arcs)):
            source, target = arcs[arc, SOURCE], arcs[arc, TARGET]
            if degree[source] == 1 and degree[target] > 0:
                degree[source] = 0
                degree[target] -= 1
                peeled = True
    best, best_score = -1, -1.0
    for i in range(len(domains)):
        score = degree[i] * notes[WEIGHT, i] / sizes[i]
        if sizes[i] > 1 and score > best_score:
            best, best_score = i, score
    return best


@inner
def _halve(tiles: Integers, rest: Integers, before: Integers) -> None:
    """Cut `tiles` across the longer side of its bounding box. `rest`, a copy, keeps the other."""
    side = before.shape[1] - 1
    widest, cut_axis, cut = -1, 0, 0
    for axis in range(2):
        low, high = side, 0
        for c in range(side):
            met = 0
            for w in range(len(tiles)):
                met |= tiles[w] & before[axis, c + 1, w] & ~before[axis, c, w]
            if met:
                low, high = min(low, c), c
        if high - low > widest:
            widest, cut_axis, cut = high - low, axis, (low + high + 1) // 2
    for w in range(len(tiles)):
        tiles[w] &= before[cut_axis, cut, w]
        rest[w] &= ~before[cut_axis, cut, w]


@inner
def search(
    stack: Integers,
    split: Integers,
    supports: Integers,
    before: Integers,
    arcs: Integers,
    start: int,
    notes: Integers,
    counters: Integers,
    witness: Integers,
) -> int:
    """1 with a witness within the domains `stack[0]`, 0 if there is none, or `GAVE_UP`.

    No domain may be empty, and `notes[CHANGED]` marks those not yet propagated.
    """
    changed, spare = notes[CHANGED], stack[len(stack) - 1]
    top, split[0], fresh = 0, -1, True
    while top >= 0:
        if counters[0] < 0:
            return GAVE_UP
        domains = stack[top]
        if not fresh:  # The first round only guesses, which is cheaper than propagating.
            if split[top] >= 0:
                for i in range(len(changed)):
                    changed[i] = size_of(domains[i]) if i == split[top] else 0
            if not propagate(domains, supports, arcs, changed, notes[WEIGHT], spare[0], counters):
                top -= 1
                continue
            start = max(_branching_object(domains, arcs, notes), 0)
        for _ in range(_GUESSES):
            copy_domains(spare, domains)
            if _guess(spare, supports, arcs, start, notes[QUEUE], counters, witness):
                return 1
        if not fresh:
            copy_domains(stack[top + 1], domains)
            _halve(stack[top + 1, start], domains[start], before)
            split[top] = split[top + 1] = start
            top += 1
        fresh = False
    return 0
