"""How much a question would give away, and the two stories that give away least.

A story offers a Yes and a No. Its twin is another story that gives those two relations the
opposite answers. The cost of twins grows with what a lazy reader could use to tell the two Yes
rows from the two No rows. A cost of 1 is about one rule of thumb that always works.
"""

import numpy as np

from roomspace.calculi.grid import Booleans, Integers
from roomspace.core.compiling import entry, inner
from roomspace.solver.bits import count_bits
from roomspace.tasks.stories.search.compiled.offers import (
    AXES,
    GUESSES,
    USELESS,
    Floats,
    bag_of,
    fill_errors,
)

_LEANING = 0.3  # For a guess that is nearer to the Yes in both stories, however slightly.
_OTHER_CODES = 0.1  # For each code that only one of the twins uses.
_OTHER_HOPS = 0.5  # For each link by which their chains differ.
LONE = 6.0  # For having no twin.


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
    start: int,
    chains: Integers,
    turned: Integers,
    facts: Integers,
    codes: Integers,
    steps: Floats,
    bearings: Floats,
    weights: Floats,
    sides: Booleans,
    lacks: Floats,
    costs: Floats,
    errors: Floats,
    bags: Integers,
    promise: Floats,
) -> None:
    """Fill the last three arguments from row `start` on, as `TwinPool` describes them."""
    sums, count = np.empty((AXES, 2)), len(bearings)
    for c in range(len(chains)):
        row = start + c
        for code in range(count):
            promise[row, 0, code] = promise[row, 1, code] = USELESS
        if costs[row] >= USELESS:
            continue
        bags[row] = bag_of(chains[c], turned[row], facts, codes)
        fill_errors(chains[c], turned[row], facts, steps, bearings, sums, errors[row])
        for no in range(count):
            for yes in range(count if sides[row, 0, no] else 0):
                if sides[row, 1, yes]:
                    cost = costs[row] + lacks[row, no] + _alone(weights, errors[row], yes, no)
                    promise[row, 0, no] = min(promise[row, 0, no], cost)
                    promise[row, 1, yes] = min(promise[row, 1, yes], cost)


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
