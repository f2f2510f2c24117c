"""Check a derivation step by step, against the calculi's own tables and not its maker's."""

from collections.abc import Collection
from functools import lru_cache
from itertools import pairwise
from typing import cast

import numpy as np

from roomspace.calculi.algebra import RegionCalculus
from roomspace.calculi.calculus import ROOM, GridCalculus
from roomspace.calculi.grid import Integers, all_tiles
from roomspace.calculi.registry import find_relation
from roomspace.solver.facts import Triple
from roomspace.tasks.stories.derivations.steps import Among, Gap, Step, in_order


def is_sound(goal: Step, facts: Collection[Triple], side: int) -> bool:
    """Whether the goal follows from these facts, with no case left open."""
    return not goal.assumes and all(
        (step.fact is None or step.fact in facts) and _follows(step, side)
        for step in in_order([goal])
    )


def _follows(step: Step, side: int) -> bool:
    given = [premise.conclusion for premise in step.premises]
    gaps = [one for one in given if isinstance(one, Gap)]
    regions = [one for one in given if isinstance(one, Among)]
    match step.rule, step.conclusion:
        case "case", Gap():
            return True
        case "cases", None:
            first, second, *ends = step.premises
            are_cases = first.rule == second.rule == "case" and gaps[0].denied() == gaps[1]
            is_apart = second not in ends[0].assumes and first not in ends[1].assumes
            return are_cases and is_apart and given[2:] == [None, None]
        case "grid", Gap(b=b, least=least):
            return least <= (0 if b == ROOM else 1 - side)
        case "sum", Gap() | None:
            return len(gaps) == len(given) and _adds_up(gaps, step.conclusion)
        case "fact", Gap() | None:
            return bool(step.fact) and _is_forced(
                cast(Triple, step.fact), gaps, step.conclusion, side
            )
        case "fact", Among(a=a, b=b, codes=codes):
            return any(step.fact == (a, code, b) for code in codes)
        case "compose" | "meet", Among() | None:
            return len(regions) == 2 and _is_implied(regions, step.conclusion)
    return False


def _adds_up(path: list[Gap], whole: Gap | None) -> bool:
    ends, total = (path[0].axis, path[0].a, path[-1].b), sum(gap.least for gap in path)
    if any((p.axis, p.b) != (q.axis, q.a) for p, q in pairwise(path)):
        return False
    return whole[:3] == ends and total >= whole.least if whole else ends[1] == ends[2] and total > 0


@lru_cache(maxsize=64)
def _offsets(code: str, side: int) -> Integers:
    calculus, index = find_relation(code)
    a, *b = np.nonzero(cast(GridCalculus, calculus).extent(index, side))
    return np.unique(all_tiles(side)[a] - (all_tiles(side)[b[0]] if b else 0), axis=0)


def _is_forced(fact: Triple, gaps: list[Gap], conclusion: Gap | None, side: int) -> bool:
    """No tiles have the fact's relation, fit the gaps, and go against the conclusion."""
    offsets = _offsets(fact[1], side)
    for axis, a, b, least in [*gaps, *([conclusion.denied()] if conclusion else [])]:
        if {a, b} != {fact[0], fact[2]}:
            return False
        offsets = offsets[offsets[:, axis] * (1 if a == fact[0] else -1) >= least]
    return not len(offsets)


def _is_implied(given: list[Among], conclusion: Among | None) -> bool:
    """Try every way of relating the two or three regions that the step names."""
    algebra = cast(RegionCalculus, find_relation(min(given[0].codes))[0]).algebra

    def allowed(a: str, b: str) -> Integers:
        mask = np.ones(len(algebra.codes), np.bool_)
        for among in given:
            stated = np.isin(algebra.codes, list(among.codes))
            mask &= stated if among[:2] == (a, b) else True
            mask &= stated[algebra.converse] if among[:2] == (b, a) else True
        return np.flatnonzero(mask)

    a, b = (conclusion or given[0])[:2]
    possible = allowed(a, b)
    for via in {name for among in given for name in among[:2]} - {a, b}:
        through = algebra.composition[allowed(a, via)][:, allowed(via, b)]
        possible = np.intersect1d(possible, np.nonzero(through)[2])
    return {algebra.codes[index] for index in possible} <= (
        conclusion.codes if conclusion else set()
    )
