"""From facts to domains and arcs, and one search for each relation that bounds leave open."""

from roomspace.calculi.grid import Integers
from roomspace.core.compiling import inner
from roomspace.solver.arcs import add_arcs, propagate, size_of
from roomspace.solver.bits import wide
from roomspace.solver.bounds import confine
from roomspace.solver.limits import GAVE_UP
from roomspace.solver.search import CHANGED, COUNTERS, WEIGHT, search


@inner
def _state(
    domains: Integers, arcs: Integers, count: int, places: Integers, a: int, relation: int, b: int
) -> int:
    """Add a fact to the domains or the arcs. Returns the new number of arcs."""
    if b >= 0:
        return add_arcs(arcs, count, a, 2 * (relation - len(places)), b)
    for w in range(domains.shape[1]):
        domains[a, w] &= places[relation, w]
    return count


@inner
def _within(
    domains: Integers, source: Integers, spans: Integers, before: Integers, changed: Integers
) -> bool:
    """Copy the tiles of `source` that lie in the spans, and mark each domain that shrank."""
    for i in range(len(domains)):
        west, east = spans[i, 0, 0], spans[i, 0, 1] + 1
        south, north = spans[i, 1, 0], spans[i, 1, 1] + 1
        lost = 0
        for w in range(domains.shape[1]):
            box = before[0, east, w] & ~before[0, west, w] & before[1, north, w]
            box &= ~before[1, south, w]
            lost |= source[i, w] & ~box
            domains[i, w] = source[i, w] & box
        size = size_of(domains[i])
        if not size:
            return False
        changed[i] = size if lost else 0
    return True


@inner
def search_each(
    places: Integers,
    supports: Integers,
    boxes: Integers,
    before: Integers,
    facts: Integers,
    a: int,
    first: int,
    b: int,
    wanted: int,
    most: Integers,
    spans: Integers,
    stack: Integers,
    arcs: Integers,
    notes: Integers,
    ledger: Integers,
    witnesses: Integers,
) -> int:
    """The bits of `wanted` that have a witness, or `GAVE_UP`. `most` holds the facts' bounds."""
    story, trial, changed = stack[0], stack[1], notes[CHANGED]
    n, count = len(story), wide(0)
    for j in range(n):
        notes[WEIGHT, j] = 1
        for w in range(story.shape[1]):
            story[j, w] = -1
        for axis in range(2):
            spans[j, axis, 0], spans[j, axis, 1] = -most[axis, n, j], most[axis, j, n]
    for f in range(len(facts)):
        count = _state(story, arcs, count, places, facts[f, 0], facts[f, 1], facts[f, 2])
    if not _within(story, story, spans, before, changed):
        return 0
    for j in range(n):
        changed[j] = size_of(story[j])
    if not propagate(story, supports, arcs[:count], changed, notes[WEIGHT], trial[0], ledger):
        return 0

    gold = 0
    for i in range(len(witnesses)):
        if not wanted >> i & 1:
            continue
        confine(spans, most, boxes[first + i], a, b)
        if not _within(trial, story, spans, before, changed):
            continue
        # The claim gets arcs of its own, so that the story's serve again.
        total = count + _state(trial, arcs[count:], wide(0), places, a, first + i, b)
        changed[b], changed[a] = size_of(trial[b]), size_of(trial[a])
        if changed[a]:
            split, tiles = ledger[COUNTERS:], witnesses[i]
            found = search(
                stack[1:], split, supports, before, arcs[:total], a, notes, ledger, tiles
            )
            if found == GAVE_UP:
                return GAVE_UP
            gold |= found << i
    return gold
