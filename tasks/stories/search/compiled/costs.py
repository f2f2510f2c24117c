"""How much a question would give away, and the two stories that give away least.

A story offers a Yes and a No. Its twin is another story that gives those two relations the
opposite answers. The cost of twins grows with what a lazy reader could use to tell the two Yes
rows from the two No rows. A cost of 1 is about one rule of thumb that always works.
"""

import math

import numpy as np
from numpy.typing import NDArray

from roomspace.calculi.grid import Booleans, Integers
from roomspace.core.compiling import entry, inner
from roomspace.solver.bits import count_bits

Floats = NDArray[np.float64]

# A guess is a rule of thumb, and its error is how far a relation lies from what it predicts. The
# first five are bearings: the sum of the links as unit steps, the same with their typical lengths,
# the first link, the last link, and the places of the two ends. Then comes following each axis
# along the chain by itself, and then reading the two end links for one axis alone.
GUESSES, _BEARINGS, _AXES, _ENDS = 8, 5, 5, 6
USELESS = 1000.0

_LEANING = 0.3  # For a guess that is nearer to the Yes in both stories, however slightly.
_IDLE = 0.2  # For a part of the story that changes no answer of the find-relation row.
_OTHER_CODES = 0.1  # For each code that only one of the twins uses.
_OTHER_HOPS = 0.5  # For each link by which their chains differ.
LONE = 6.0  # For having no twin.
_SLIGHT = 0.2  # Of a unit step. Less points nowhere.
_MIXER = 0x2545F4914F6CDD1D


@inner
def _signs(step: float) -> int:
    """A bit for a step backwards, and one for a step forwards."""
    return (step < -_SLIGHT) + 2 * (step > _SLIGHT)


@inner
def _fill_errors(
    chain: Integers, turned: int, steps: Floats, bearings: Floats, sums: Floats, errors: Floats
) -> None:
    """A bearing's error is in right angles, and is one if either side has no bearing."""
    across = along = 0
    for axis in range(2):
        sums[0, axis] = sums[1, axis] = 0
        across, along = along, 0
        for i in range(len(chain) - 1):
            a, b, sign = chain[i], chain[i + 1], 1
            if turned >> i & 1:
                a, b, sign = b, a, -1
            step = sums[3, axis] = sign * steps[a, b, axis]
            along |= _signs(step)
            sums[0, axis] += step
            sums[1, axis] += step * steps[a, b, 2]
            if i == 0:
                sums[2, axis] = step
        first, last = steps[chain[0], -1, axis], -steps[chain[len(chain) - 1], -1, axis]
        sums[4, axis] = first + last
        if len(chain) == 2:  # No pairs are stated, so the chain leads through the room's middle.
            sums[2, axis], sums[3, axis] = first, last
    for guess in range(_BEARINGS):
        has_bearing = abs(sums[guess, 0]) + abs(sums[guess, 1]) > _SLIGHT
        bearing = math.atan2(sums[guess, 0], sums[guess, 1]) if has_bearing else 0.0
        for code in range(len(bearings)):
            gap = abs(bearings[code, 2] - bearing) * (2 / math.pi)
            errors[code, guess] = min(gap, 4 - gap) if has_bearing and gap <= 4.1 else 1.0
    for code in range(len(bearings)):
        east, north = _signs(bearings[code, 0]), _signs(bearings[code, 1])
        errors[code, _AXES] = (across != east and across != 3) or (along != north and along != 3)
        for axis in range(2):
            way = north if axis else east
            wrong = (_signs(sums[2, axis]) != way) + (_signs(sums[3, axis]) != way)
            errors[code, _ENDS + axis] = wrong / 2


@inner
def _alone(weights: Floats, errors: Floats, yes: int, no: int) -> float:
    """A Yes that looks less likely than its No costs little, as a twin can make up for it."""
    cost = 0.0
    for guess in range(GUESSES):
        lead = errors[no, guess] - errors[yes, guess]
        cost += weights[guess] * max(lead, -0.2 * lead)
    return cost


@entry
def rate(
    chains: Integers,
    turned: Integers,
    golds: Booleans,
    askable: Booleans,
    steps: Floats,
    marks: Integers,
    bearings: Floats,
    weights: Floats,
    demands: Floats,
    seen: Integers,
    sides: Booleans,
    lacks: Floats,
    errors: Floats,
    bags: Integers,
    costs: Floats,
    promise: Floats,
) -> None:
    """Fill the last six arguments for each chain, as `ChainPool` describes them.

    `golds[chain, 0]` is what the whole story allows, and the rest what it does without one part.
    `demands[part]` is the cost of a No that does without that part. `steps[a, b]` is a typical
    step east and north, and its length, and its last column is for places. A chain that says the
    same as one already `seen` is of no use.
    """
    sums, count = np.empty((_BEARINGS, 2)), len(bearings)
    for c in range(len(chains)):
        chain, answers, key = chains[c], 0, turned[c] + 1
        subject, other = chain[0], chain[len(chain) - 1]
        for code in range(count):
            answer = int(golds[c, 0, code])
            sides[c, answer, code] = is_asked = askable[subject, other, answer, code]
            sides[c, 1 - answer, code] = False
            answers, key = answers | is_asked << answer, 3 * key + (is_asked << answer)
            promise[c, 0, code] = promise[c, 1, code] = USELESS
        if answers != 3:
            continue
        bags[c] = 0
        for i in range(len(chain) - 1):
            a, b = (chain[i + 1], chain[i]) if turned[c] >> i & 1 else (chain[i], chain[i + 1])
            bags[c] |= marks[a, b, 1]
            key = (key ^ key >> 29) * _MIXER + marks[a, b, 0]
        key = (key * _MIXER + marks[subject, -1, 0] * 7 + marks[other, -1, 0]) * _MIXER
        if seen[key >> 32 & len(seen) - 1] == key:
            continue
        seen[key >> 32 & len(seen) - 1] = key
        for code in range(count):
            lacks[c, code] = 0
        for part in range(1, golds.shape[1]):
            is_idle = True
            for code in range(count):
                lacks[c, code] += demands[part] * (not golds[c, part, code])
                is_idle &= golds[c, part, code] == golds[c, 0, code]
            costs[c] += _IDLE * is_idle
        _fill_errors(chain, turned[c], steps, bearings, sums, errors[c])
        for no in range(count):
            for yes in range(count if sides[c, 0, no] else 0):
                if sides[c, 1, yes]:
                    cost = costs[c] + lacks[c, no] + _alone(weights, errors[c], yes, no)
                    promise[c, 0, no] = min(promise[c, 0, no], cost)
                    promise[c, 1, yes] = min(promise[c, 1, yes], cost)


@entry
def shortlist(promise: Floats, each: int, margin: float, rows: Integers) -> int:
    """Fill `rows` with the most promising, and return their number.

    Taking some for `each` relation as a No and as a Yes keeps twins among them. None costs
    `margin` more than the best.
    """
    best, worst = np.empty(each, np.int64), USELESS
    for row in range(len(promise)):
        rows[row] = 0
        for code in range(promise.shape[2]):
            worst = min(worst, promise[row, 0, code] + margin)
    for side in range(2):
        for code in range(promise.shape[2]):
            size, limit = 0, worst
            for row in range(len(promise)):
                cost = promise[row, side, code]
                if cost >= limit:
                    continue
                place = min(size, each - 1)
                while place and promise[best[place - 1], side, code] > cost:
                    best[place] = best[place - 1]
                    place -= 1
                best[place], size = row, min(size + 1, each)
                limit = promise[best[each - 1], side, code] if size == each else worst
            for place in range(size):
                rows[best[place]] = 1
    count = 0
    for row in range(len(promise)):
        is_chosen, rows[count] = rows[row], row
        count += is_chosen
    return count


@inner
def _mismatch(weights: Floats, first: Floats, second: Floats, yes: int, no: int) -> float:
    """Nothing, if the errors of the two Yes rows are those of the two No rows in some order."""
    within = across = leaning = 0.0
    for guess in range(GUESSES):
        lead = first[no, guess] - first[yes, guess]
        twin_lead = second[yes, guess] - second[no, guess]
        within += weights[guess] * (abs(lead) + abs(twin_lead))
        across += weights[guess] * abs(first[yes, guess] - second[yes, guess])
        across += weights[guess] * abs(first[no, guess] - second[no, guess])
        ahead = (lead > 0.01) - (lead < -0.01) + (twin_lead > 0.01) - (twin_lead < -0.01)
        leaning += weights[guess] * max(ahead, 0)
    return (min(within, across) + _LEANING * leaning) / 2


@entry
def best_twins(
    rows: Integers,
    hops: Integers,
    sides: Booleans,
    lacks: Floats,
    errors: Floats,
    bags: Integers,
    costs: Floats,
    weights: Floats,
    whims: Floats,
    least: float,
    best: Integers,
) -> bool:
    """Fill `best` with a row, its twin, and the row's Yes and No, if any cost less than `least`.

    A row with no twin is given as its own. `whims[relation]` is added, to spread the choice.
    """
    count, is_found = sides.shape[2], False
    noes, floors = np.empty(count, np.int64), np.empty(len(rows))
    for i in range(len(rows)):
        floors[i] = USELESS  # No pair costs less than half of this for each of its rows.
        for no in range(count):
            if sides[rows[i], 0, no]:
                floors[i] = min(floors[i], costs[rows[i]] + lacks[rows[i], no] + 2 * whims[no])
        for j in range(i + 1):
            if floors[i] + floors[j] >= 2 * least:
                continue
            a, b = rows[i], rows[j]
            shared = (costs[a] + costs[b]) / 2 + _OTHER_HOPS * abs(hops[a] - hops[b])
            shared += LONE if a == b else _OTHER_CODES * count_bits(bags[a] ^ bags[b])
            size = 0
            for no in range(count if shared < least else 0):
                noes[size] = no
                size += sides[a, 0, no] & (a == b or sides[b, 1, no])
            for yes in range(count if size else 0):
                for k in range(size if sides[a, 1, yes] and (a == b or sides[b, 0, yes]) else 0):
                    no = noes[k]
                    cost = shared + whims[yes] + whims[no]
                    cost += (lacks[a, no] + lacks[b, no if a == b else yes]) / 2
                    if cost < least and a == b:
                        cost += _alone(weights, errors[a], yes, no)
                    elif cost < least:
                        cost += _mismatch(weights, errors[a], errors[b], yes, no)
                    if cost < least:
                        least, is_found = cost, True
                        best[0], best[1], best[2], best[3] = a, b, yes, no
    return is_found
