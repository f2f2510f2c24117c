"""New chains of objects, each a small change to one that did well. Compiled.

A chain is a row of objects' numbers, and a mask of the links that are told from the far end.
"""

from roomspace.calculi.grid import Integers
from roomspace.core.compiling import entry, inner
from roomspace.tasks.stories.search.compiled.offers import MIXER

_TRIES = 3  # For each chain that is wanted.


@inner
def _below(state: Integers, limit: int) -> int:
    state[0] = state[0] * 6364136223846793005 + 1442695040888963407
    return int((state[0] >> 33 & 0xFFFFFF) * limit >> 24)


@inner
def _next_to(thing: int, neighbours: Integers, state: Integers) -> int:
    return int(neighbours[min(thing, len(neighbours) - 1), _below(state, neighbours.shape[1])])


@inner
def _is_tellable(chain: Integers, earlier: Integers, spare: int) -> bool:
    """No object comes twice, and a "second chair" has its first on the chain or in a spare slot."""
    for i in range(len(chain)):
        follows = earlier[chain[i]] < 0
        for j in range(len(chain)):
            if j < i and chain[j] == chain[i]:
                return False
            follows |= chain[j] == earlier[chain[i]]
        spare -= not follows
        if not follows and (spare < 0 or earlier[earlier[chain[i]]] >= 0):
            return False
    return True


@inner
def _reverse(parent: Integers, turned: int, chain: Integers) -> int:
    """The same facts, with the question's subject and object swapped."""
    mirrored, last = 0, len(chain) - 1
    for i in range(len(chain)):
        chain[i] = parent[last - i]
        mirrored |= (~turned >> i & 1) << last - i
    return mirrored >> 1


@inner
def _change(
    parent: Integers, turned: int, chain: Integers, neighbours: Integers, state: Integers
) -> int:
    """Fill `chain` from its parent, and return its mask."""
    size, move = len(chain), _below(state, 8)
    if not len(parent):
        for i in range(size):
            chain[i] = _next_to(chain[i - 1] if i else -1, neighbours, state)
        return _below(state, 1 << size - 1)
    if len(parent) == size and move == 0:
        return _reverse(parent, turned, chain)
    gone = _below(state, size) if len(parent) == size else size
    new = gone if gone < size and move < 5 else _below(state, size)
    source = 0
    for i in range(size):
        if i != new:
            source += source == gone
            chain[i] = parent[source]
            source += 1
    beside = new + 1 if new == 0 or (new < size - 1 and move & 1) else new - 1
    chain[new] = _next_to(chain[beside], neighbours, state)
    if len(parent) < size:
        turned = turned & (1 << new) - 1 | turned >> max(new - 1, 0) << new
    return turned ^ (_below(state, 4) << new >> 1)


@entry
def propose(
    parents: Integers,
    parents_turned: Integers,
    neighbours: Integers,
    earlier: Integers,
    objects: int,
    in_reverse_too: bool,
    turnable: int,
    state: Integers,
    seen: Integers,
    chains: Integers,
    turned: Integers,
) -> int:
    """Fill `chains` and `turned` with ones not yet `seen`, and return how many were found.

    Parents are as long as the new chains, one object shorter, or empty. `neighbours[thing]` lists
    the things that may be put next to it, and its last row those that may come first, or next to
    a thing without a row. A story has so many `objects` in all.
    """
    count, is_new = 0, False
    for _ in range(_TRIES * len(chains)):
        if count == len(chains):
            break
        chain, parent = chains[count], _below(state, len(parents))
        if is_new and in_reverse_too:
            mask = _reverse(chains[count - 1], turned[count - 1], chain)
        else:
            mask = _change(parents[parent], parents_turned[parent], chain, neighbours, state)
        turned[count] = mask & turnable
        key = turned[count] + 1
        for thing in chain:
            key = ((key ^ key >> 29) * 1024 + thing + 1) * MIXER
        slot = key >> 32 & len(seen) - 1
        is_new = seen[slot] != key and _is_tellable(chain, earlier, objects - len(chain))
        if is_new:
            seen[slot] = key
            count += 1
    return count
