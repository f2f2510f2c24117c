"""Arc consistency on bit sets.

An arc is a row of (source, target, first, second): two directed relations that hold together
from source to target. Arcs come in opposite pairs, so `arc ^ 1` runs the other way, as does
`relation ^ 1`.
"""

from roomspace.calculi.grid import Integers
from roomspace.core.compiling import inner
from roomspace.solver.bits import count_bits, leading_zeros, trailing_zeros

SOURCE, TARGET, FIRST, SECOND = range(4)


@inner
def add_arcs(arcs: Integers, count: int, a: int, directed: int, b: int) -> int:
    """Add a fact, and return the new count. Two facts on a pair prune far more as one arc."""
    for arc in range(count):
        same_pair = arcs[arc, SOURCE] == a and arcs[arc, TARGET] == b
        if same_pair and arcs[arc, FIRST] == arcs[arc, SECOND]:
            arcs[arc, SECOND], arcs[arc ^ 1, SECOND] = directed, directed ^ 1
            return count
    arcs[count, SOURCE] = arcs[count + 1, TARGET] = a
    arcs[count, TARGET] = arcs[count + 1, SOURCE] = b
    arcs[count, FIRST] = arcs[count, SECOND] = directed
    arcs[count + 1, FIRST] = arcs[count + 1, SECOND] = directed ^ 1
    return count + 2


@inner
def size_of(tiles: Integers) -> int:
    size = 0
    for word in range(len(tiles)):
        size += count_bits(tiles[word])
    return size


@inner
def _sweep(source: Integers, doubted: Integers, first: Integers, second: Integers) -> None:
    """Take from `doubted` whatever a tile of `source` supports. Best when those are few."""
    for word in range(len(source)):
        bits = source[word]
        while bits:
            tile = 64 * word + trailing_zeros(bits)
            bits &= bits - 1
            left = 0
            for w in range(len(doubted)):
                doubted[w] &= ~(first[tile, w] & second[tile, w])
                left |= doubted[w]
            if not left:
                return


@inner
def _seek(source: Integers, doubted: Integers, supports: Integers, first: int, second: int) -> None:
    """The same, by finding one doubted tile a support and then clearing all that this supports.

    The last support of the first doubted tile tends to clear the most.
    """
    bottom, top = 0, len(source) - 1
    while not source[bottom]:
        bottom += 1
    while not source[top]:
        top -= 1
    for word in range(len(doubted)):
        bits = doubted[word]
        while bits:
            tile = 64 * word + trailing_zeros(bits)
            bits &= bits - 1
            for w in range(top, bottom - 1, -1):
                found = source[w] & supports[first ^ 1, tile, w] & supports[second ^ 1, tile, w]
                if found:
                    support = 64 * w + 63 - leading_zeros(found)
                    for v in range(word, len(doubted)):
                        doubted[v] &= ~(supports[first, support, v] & supports[second, support, v])
                    bits &= doubted[word]
                    break


@inner
def propagate(
    domains: Integers,
    supports: Integers,
    arcs: Integers,
    changed: Integers,
    weights: Integers,
    doubted: Integers,
    steps: Integers,
) -> bool:
    """Remove unsupported tiles, starting from the objects marked `changed`. False on a wipe-out.

    `changed[i]` is the size of i's domain, or 0 once its neighbours have been told.
    """
    while True:
        source = -1
        for i in range(len(domains)):
            if changed[i] and (source < 0 or changed[i] < changed[source]):
                source = i
        if source < 0:
            return True
        size, changed[source] = changed[source], 0
        for arc in range(len(arcs)):
            if arcs[arc, SOURCE] != source:
                continue
            steps[0] -= 1
            target, first, second = arcs[arc, TARGET], arcs[arc, FIRST], arcs[arc, SECOND]
            before = 0
            for w in range(len(doubted)):
                doubted[w] = domains[target, w]
                before += count_bits(doubted[w])
            if 4 * size < before:
                _sweep(domains[source], doubted, supports[first], supports[second])
            else:
                _seek(domains[source], doubted, supports, first, second)
            lost = size_of(doubted)
            if lost == before:
                weights[source] += 1
                weights[target] += 1
                return False
            if lost:
                for w in range(len(doubted)):
                    domains[target, w] &= ~doubted[w]
                changed[target] = before - lost
