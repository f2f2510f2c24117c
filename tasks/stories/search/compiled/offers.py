"""What each chain could be asked, and what rules of thumb would answer."""

import math

import numpy as np
from numpy.typing import NDArray

from roomspace.calculi.grid import Booleans, Integers
from roomspace.core.compiling import entry, inner

Floats = NDArray[np.float64]

# A guess is a rule of thumb, and its error is how far a relation lies from what it predicts. The
# first five are bearings: the sum of the links as unit steps, the same with their typical lengths,
# the first link, the last link, and the places of the two ends. Then comes following each axis
# along the chain by itself, and then reading the two end links for one axis alone.
SUM, LONG_SUM, FIRST, LAST, PLACES, AXES, ENDS = range(7)
GUESSES = ENDS + 2
USELESS = 1000.0
MIXER = 0x2545F4914F6CDD1D

_IDLE = 0.2  # The cost of a part of the story that changes no answer of the find-relation row.
_SLIGHT = 0.2  # Of a unit step. Less points nowhere.


@entry
def fill_offers(
    start: int,
    chains: Integers,
    turned: Integers,
    golds: Booleans,
    askable: Booleans,
    facts: Integers,
    codes: Integers,
    demands: Floats,
    seen: Integers,
    sides: Booleans,
    lacks: Floats,
    marks: Integers,
    costs: Floats,
) -> None:
    """Fill the last four arguments from row `start` on, as `ChainPool` describes them.

    `golds[chain, 0]` is what the whole story allows, and the rest what it does without one part.
    `demands[part]` is the cost of a No that does without that part. A chain that says the same as
    one already `seen` offers nothing.
    """
    count, hops, last = golds.shape[2], chains.shape[1] - 1, len(askable) - 1
    for c in range(len(chains)):
        row, answers, key = start + c, 0, 1
        subject, other = chains[c, 0], chains[c, hops]
        for code in range(count):
            answer = int(golds[c, 0, code])
            is_asked = askable[min(subject, last), min(other, last), answer, code]
            sides[row, answer, code], sides[row, 1 - answer, code] = is_asked, False
            answers, key = answers | is_asked << answer, 3 * key + (is_asked << answer)
        for i in range(hops + 2 if answers == 3 else 0):
            a, b, is_turned = _link(chains[c], turned[row], i)
            mark = is_turned
            for calculus in range(len(facts)):
                mark |= codes[calculus, facts[calculus, a, b], 0]
            marks[row, i], key = mark, (key ^ key >> 29) * MIXER + mark
        slot = key * MIXER >> 32 & len(seen) - 1
        if answers != 3 or seen[slot] == key:
            costs[row] = USELESS
            continue
        seen[slot] = key
        for code in range(count):
            lacks[row, code] = 0
        for part in range(1, golds.shape[1]):
            is_idle = True
            for code in range(count):
                lacks[row, code] += demands[part] * (not golds[c, part, code])
                is_idle &= golds[c, part, code] == golds[c, 0, code]
            costs[row] += _IDLE * is_idle


@inner
def _link(chain: Integers, turned: int, i: int) -> tuple[int, int, int]:
    """The two things of a link as it is told, and 1 if that is backwards.

    After the chain's own links come those from its subject and from its object to the room.
    """
    hops = len(chain) - 1
    if i >= hops:
        return chain[hops * (i - hops)], -1, 0
    is_turned = turned >> i & 1
    return chain[i + is_turned], chain[i + 1 - is_turned], is_turned


@inner
def bag_of(chain: Integers, turned: int, facts: Integers, codes: Integers) -> int:
    """A mask of the codes on the chain's links, the same whichever way round each is told."""
    bag = 0
    for i in range(len(chain) - 1):
        a, b, _ = _link(chain, turned, i)
        for calculus in range(len(facts)):
            bag |= codes[calculus, facts[calculus, a, b], 1]
    return bag


@inner
def _signs(step: float) -> int:
    """A bit for a step backwards, and one for a step forwards."""
    return (step < -_SLIGHT) + 2 * (step > _SLIGHT)


@inner
def fill_errors(
    chain: Integers,
    turned: int,
    facts: Integers,
    steps: Floats,
    bearings: Floats,
    sums: Floats,
    errors: Floats,
) -> None:
    """Fill `sums[guess]` with each bearing's step east and north, and `errors[relation, guess]`.

    A bearing's error is in right angles, and is one if either side has no bearing.
    """
    hops, across, along = len(chain) - 1, 0, 0
    for guess in range(AXES):
        sums[guess, 0] = sums[guess, 1] = 0
    for i in range(hops + 2):
        a, b, is_turned = _link(chain, turned, i)
        sign, east, north, length = -1 if is_turned or i > hops else 1, 0.0, 0.0, 1.0
        for calculus in range(len(facts)):
            index = facts[calculus, a, b]
            east += sign * steps[calculus, index, 0]
            north += sign * steps[calculus, index, 1]
            length *= steps[calculus, index, 2]
        if i < hops:
            across, along = across | _signs(east), along | _signs(north)
        # Where no pairs are stated, the chain leads through the room's middle.
        first = 0 if hops > 1 else hops
        last = hops - 1 if hops > 1 else hops + 1
        shares = (1.0 * (i < hops), length * (i < hops), 1.0 * (i == first), 1.0 * (i == last))
        for guess in range(AXES):
            share = shares[guess] if guess < PLACES else 1.0 * (i >= hops)
            sums[guess, 0] += share * east
            sums[guess, 1] += share * north
    for guess in range(AXES):
        has_bearing = abs(sums[guess, 0]) + abs(sums[guess, 1]) > _SLIGHT
        bearing = math.atan2(sums[guess, 0], sums[guess, 1]) if has_bearing else 0.0
        for code in range(len(bearings)):
            gap = abs(bearings[code, 2] - bearing) * (2 / math.pi)
            errors[code, guess] = min(gap, 4 - gap) if has_bearing and gap <= 4.1 else 1.0
    for code in range(len(bearings)):
        east, north = _signs(bearings[code, 0]), _signs(bearings[code, 1])
        errors[code, AXES] = (across != east and across != 3) or (along != north and along != 3)
        for axis in range(2):
            way = north if axis else east
            wrong = (_signs(sums[FIRST, axis]) != way) + (_signs(sums[LAST, axis]) != way)
            errors[code, ENDS + axis] = wrong / 2
