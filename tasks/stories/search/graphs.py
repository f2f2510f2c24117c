"""From a chain to a whole story's graph: more objects and more pairs, but no shorter way."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from roomspace.calculi.grid import Integers
from roomspace.tasks.stories.converses import is_turnable
from roomspace.tasks.stories.networks import (
    OBJECT,
    SUBJECT,
    ConstraintGraph,
    Pair,
    chain,
    unstated_pairs,
)
from roomspace.tasks.stories.relations import SceneRelations
from roomspace.tasks.stories.settings import NetworkSpec

_TRIES = 4  # At hanging the other objects anywhere, before they are bunched to leave more pairs.


class Chain(NamedTuple):
    things: list[int]
    turned: int
    """A bit for each link that is told from its far end."""

    def told(self, hop: int) -> Pair:
        a, b = self.things[hop : hop + 2]
        return (b, a) if self.turned >> hop & 1 else (a, b)


def draw_assignment(
    room: SceneRelations,
    spec: NetworkSpec,
    own: Chain,
    rival: Chain,
    things: Integers,
    rng: np.random.Generator,
) -> tuple[Integers, list[Pair]]:
    """The thing in each slot, and the pairs that attach the first of those off the chain.

    Those are decoys. Where the rival's chain has another relation, a decoy states that one too, at
    the same end or in the middle. So the two stories look alike until their chains are followed.
    """
    chosen, decoys = [own.things[0], own.things[-1], *own.things[1:-1]], []
    if len(chosen) == spec.n:
        return np.array(chosen, np.int64), []
    waiting, earlier = rng.permutation(things).tolist(), room.earlier.tolist()
    table, hops = room.table(spec.kind.asked, spec.side), len(chosen) - 1

    firsts = [earlier[t] for t in chosen if earlier[t] >= 0 and earlier[t] not in chosen]

    def free() -> Iterator[int]:
        return (t for t in waiting if t not in chosen and (earlier[t] < 0 or earlier[t] in chosen))

    ends = [(0, 0), (hops - 1, len(rival.things) - 2)][:: waiting[0] % 2 or -1]
    middles = [(hop, hop) for hop in range(1, min(hops, len(rival.things) - 1) - 1)]
    for hop, rival_hop in ends + middles if spec.m else ():
        if (
            len(chosen) + len(firsts) == spec.n
            or (wanted := table[rival.told(rival_hop)]) == table[own.told(hop)]
        ):
            continue
        # Each is a slot, and whether it is the first of its decoy's sentence.
        is_first = not rival.turned >> rival_hop & 1
        anchors = [(slot, first) for slot in range(2, hops + 1) for first in (True, False)]
        if hop in (0, hops - 1):
            anchors = [(OBJECT, not is_first) if hop else (SUBJECT, is_first)]
        for decoy, (slot, first) in product(free(), anchors):
            if table[(chosen[slot], decoy) if first else (decoy, chosen[slot])] == wanted:
                decoys.append((slot, len(chosen)) if first else (len(chosen), slot))
                chosen.append(decoy)
                firsts = [t for t in firsts if t != decoy]
                break
    chosen += firsts
    while len(chosen) < spec.n:
        chosen.append(next(free()))
    return np.array(chosen, np.int64), decoys


def draw_graph(
    spec: NetworkSpec, own: Chain, decoys: list[Pair], closed: bool, rng: np.random.Generator
) -> ConstraintGraph:
    """With `closed`, the question's own pair is stated too."""
    hops = len(own.things) - 1
    slots = Chain(chain(hops), own.turned)
    pairs = [slots.told(hop) for hop in range(hops)] if spec.m else []
    pairs += _other_pairs(spec, hops, decoys, rng) if spec.m > hops else []
    # A pair is told either way round, unless the way was chosen and changes what is said.
    fixed = {*pairs[:hops], *decoys} if is_turnable(spec.kind) else set()
    keys = rng.random(2 * spec.m + spec.n + 1).tolist()
    told = [p if keys.pop() < 0.5 or p in fixed else (p[1], p[0]) for p in pairs]
    told = sorted(told + [(SUBJECT, OBJECT)] * closed, key=lambda _: keys.pop())
    return ConstraintGraph(spec, sorted(range(spec.n), key=lambda _: keys.pop()), told)


def _other_pairs(
    spec: NetworkSpec, hops: int, decoys: list[Pair], rng: np.random.Generator
) -> list[Pair]:
    """Each slot has a level along the chain, and no pair skips a level."""
    for attempt in range(_TRIES + 1):
        levels = {slot: level for level, slot in enumerate(chain(hops))}
        hung = [] if attempt else decoys.copy()
        for slot in range(hops + 1 + len(hung), spec.n):
            hung.append((int(rng.random() * slot) if attempt < _TRIES else chain(hops)[1], slot))
        if not (wanted := spec.m - hops - len(hung)):
            return hung
        for pair in hung:
            levels[max(pair)] = levels[min(pair)]
        spare = [
            (a, b)
            for a, b in unstated_pairs(spec.n, hung)
            if b > hops and abs(levels[a] - levels[b]) <= 1
        ]
        if len(spare) >= wanted:
            break
    return hung + [spare[i] for i in rng.permutation(len(spare))[:wanted].tolist()]
