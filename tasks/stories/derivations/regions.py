"""Derive how regions can be related, by composing relations until nothing changes."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import permutations
from typing import cast

from roomspace.calculi.algebra import Algebra
from roomspace.solver.facts import Triple
from roomspace.tasks.stories.derivations.steps import Among, Step

Known = dict[frozenset[str], Step]


def seen_from(among: Among, a: str, algebra: Algebra) -> Among:
    """The same, with region a first."""
    if among.a == a:
        return among
    return Among(among.b, among.a, frozenset(map(algebra.converse_of, among.codes)))


@lru_cache(maxsize=4096)
def _composed(first: frozenset[str], second: frozenset[str], algebra: Algebra) -> frozenset[str]:
    return frozenset(code for r in first for s in second for code in algebra.compose(r, s))


def derive_regions(facts: Sequence[Triple], algebra: Algebra) -> tuple[Known, Step | None]:
    """The last step about each pair, and the contradiction if one is met."""
    known: Known = {}

    def codes(step: Step, a: str) -> frozenset[str]:
        return seen_from(cast(Among, step.conclusion), a, algebra).codes

    def note(step: Step) -> Step | None:
        a, b, found = cast(Among, step.conclusion)
        before = known.get(frozenset((a, b)))
        if before and not found < codes(before, a):
            if found >= codes(before, a):
                return None
            if not (both := found & codes(before, a)):
                return Step("meet", None, (before, step))
            step = Step("meet", Among(a, b, both), (before, step))
        if len(found) < len(algebra.codes):
            known[frozenset((a, b))] = step
        return None

    for a, code, b in facts:
        if clash := note(Step("fact", Among(a, b, frozenset([code])), fact=(a, code, b))):
            return known, clash
    names, last = list(dict.fromkeys(name for fact in facts for name in fact[::2])), Known()
    while last != (
        last := known.copy()
    ):  # Each round uses only the one before, so proofs are flat.
        for a, via, b in permutations(names, 3):
            first, second = last.get(frozenset((a, via))), last.get(frozenset((via, b)))
            if first and second and names.index(a) < names.index(b):
                found = _composed(codes(first, a), codes(second, via), algebra)
                if clash := note(Step("compose", Among(a, b, found), (first, second))):
                    return known, clash
    return known, None
