"""The cues of a question, and the Yes and No of each chain that their weights favour.

A cue is something that can be seen without following the chain, such as "the first link points
away from the relation asked about". It is hashed to a slot in a table of weights.
"""

import math

import numpy as np

from roomspace.calculi.grid import Booleans, Integers
from roomspace.core.compiling import entry, inner
from roomspace.tasks.stories.search.compiled.offers import (
    AXES,
    ENDS,
    FIRST,
    LAST,
    LONG_SUM,
    MIXER,
    PLACES,
    SUM,
    USELESS,
    Floats,
    fill_errors,
)

GROUPS = 3, 19, 9
"""How many cues there are of each sort, from those that it matters most to balance."""
CUES, SLOTS = sum(GROUPS), 1 << 14
LACKING = USELESS / 2
"""Added to the total of a chain whose Nos all lack too much. It can still be a parent."""

_SHARES = 8.0  # Steps and errors are told apart to an eighth.


@inner
def _grade(value: float) -> int:
    return int(value * _SHARES + 1024.4) - 1024  # Exact eighths lie well inside their grade.


@inner
def _fill_cues(
    code: int,
    count: int,
    marks: Integers,
    hops: int,
    subject: Integers,
    other: Integers,
    sums: Floats,
    error: Floats,
    bearing: Floats,
    cues: Integers,
) -> None:
    total, first, last = _grade(error[SUM]), _grade(error[FIRST]), _grade(error[LAST])
    east, north = sums[SUM, 0], sums[SUM, 1]
    shape = _grade(abs(bearing[0] * bearing[1])) + 8 * (abs(bearing[2]) > math.pi + 0.1)
    ahead = _grade((east * bearing[0] + north * bearing[1]) / 4)
    aside = _grade(abs(east * bearing[1] - north * bearing[0]) / 4)
    nearer, further = min(first, last), max(first, last)
    others = marks[0] >> count + 1 << 8, marks[hops - 1] >> count + 1 << 8  # Such as the distances.
    middle = (marks[min(1, hops - 1)] | marks[max(hops - 2, 0)]) >> count + 1
    has_links = hops > 1  # Otherwise to read both ends is to answer the question.
    pairs = (
        # The relation that is asked about, and the best known rules of thumb.
        (code, 0),
        (0, (error[SUM] > 0.25) + (error[SUM] > 0.75)),
        (0, _grade(error[AXES])),
        # One fact, one name or one guess.
        (code, hops),
        (code, marks[0]),
        (code, marks[hops - 1]),
        (code, marks[min(1, hops - 1)]),
        (code, marks[max(hops - 2, 0)]),
        (code, marks[hops]),
        (code, marks[hops + 1]),
        (code, subject[0]),
        (code, other[0]),
        (code, subject[1]),
        (code, other[1]),
        (code, subject[1] - other[1]),
        (code, 4 * subject[2] + other[2]),
        (shape, first),
        (shape, last),
        (others[0], first),
        (others[1], last),
        (shape, total),
        (shape, _grade(error[LONG_SUM])),
        # Several together, which may come near to solving a short chain.
        (shape, _grade(error[PLACES]) * has_links),
        (shape, 64 * ahead + aside),
        (shape, (64 * first + last) * has_links),
        (shape, (64 * nearer + further) * has_links),
        (shape, (4096 * total + 64 * nearer + further) * has_links),
        (others[0] + others[1] + shape, (64 * nearer + further) * has_links),
        (middle, (nearer + further) * has_links),
        (code, _grade(error[ENDS]) * has_links),
        (code, _grade(error[ENDS + 1]) * has_links),
    )
    for cue in range(CUES):
        one, two = pairs[cue]
        key = (one * CUES + cue + 1) * MIXER + two
        cues[cue] = (key ^ key >> 29) * MIXER >> 40 & SLOTS - 1


@entry
def choose_answers(
    start: int,
    chains: Integers,
    turned: Integers,
    facts: Integers,
    steps: Floats,
    bearings: Floats,
    names: Integers,
    weights: tuple[Floats, Floats],
    whims: Floats,
    most_lacking: float,
    sides: Booleans,
    lacks: Floats,
    marks: Integers,
    costs: Floats,
    answers: Integers,
    cues: Integers,
    totals: Floats,
) -> None:
    """For each chain, from row `start` on, fill in its best No and Yes, their cues, and its total.

    `weights[side][slot]` is positive for a cue that would otherwise go with Yes, so the best No
    has the most of those, and the best Yes the fewest.
    """
    count, hops = len(bearings), chains.shape[1] - 1
    sums, errors, own = np.empty((AXES, 2)), np.empty((count, ENDS + 2)), np.empty(CUES, np.int64)
    for c in range(len(chains)):
        row, least = start + c, USELESS
        for code in range(count if costs[row] < USELESS else 0):
            if sides[row, 0, code] and lacks[row, code] < least:
                least = lacks[row, code]
        totals[row] = costs[row] + least + LACKING
        if least >= most_lacking:
            continue
        fill_errors(chains[c], turned[row], facts, steps, bearings, sums, errors)
        subject, other = names[chains[c, 0]], names[chains[c, hops]]
        totals[row] = costs[row]
        for side in range(2):
            least, table = USELESS, weights[side]
            for code in range(count):
                if not sides[row, side, code] or (not side and lacks[row, code] >= most_lacking):
                    continue
                _fill_cues(
                    code,
                    count,
                    marks[row],
                    hops,
                    subject,
                    other,
                    sums,
                    errors[code],
                    bearings[code],
                    own,
                )
                weight = 0.0
                for slot in own:
                    weight += table[slot]
                cost = whims[code] + (weight if side else lacks[row, code] - weight)
                if cost < least:
                    least, answers[row, side] = cost, code
                    for cue in range(CUES):
                        cues[row, side, cue] = own[cue]
            totals[row] += least
