"""Solve an RCC-8 prompt: compositions with the solver, and neighbours by nudging shapes."""

import re
from functools import cache
from itertools import combinations, product

import numpy as np
import shapely

from roomspace.calculi.rcc8 import RCC8, relate_regions
from roomspace.core.records import Row
from roomspace.solver.registry import domain_solver
from roomspace.tasks.suites.prompts import Unsolvable, story_and_question
from roomspace.tasks.suites.rcc8.wording import (
    CODES,
    MAX_HOPS,
    MEANINGS,
    NEIGHBOURHOOD,
    QUESTIONS,
    RelationChain,
    regions_of,
    row_for,
)

_DEFINED = {meaning: code for code, meaning in MEANINGS.items()}


def read_back(prompt: str) -> Row:
    story, question = story_and_question(prompt)
    defined = re.findall(r"(?m)^(\w+)\(p, q\): (.*)\.$", prompt)
    codes = {name: _DEFINED.get(meaning, "") for name, meaning in defined}
    if sorted(codes.values()) != sorted(CODES):
        raise Unsolvable("the prompt does not define the eight relations")
    chain = tuple(codes.get(name, "") for name in re.findall(r"\b(\w+)\(\w, \w\)", story))
    if not all(chain) or not 1 <= len(chain) <= MAX_HOPS:
        raise Unsolvable("the story is not a chain of the defined relations")
    first, *_, last = regions_of(len(chain))
    kind = next((k for k, text in QUESTIONS.items() if text.format(first, last) == question), None)
    if kind is None or (kind == NEIGHBOURHOOD) != (len(chain) == 1):
        raise Unsolvable("the question does not fit the story")
    possible = neighbours()[chain[0]] if kind == NEIGHBOURHOOD else _across(chain)
    return row_for(
        RelationChain(kind, chain), {code: name for name, code in codes.items()}, possible
    )


def _across(chain: tuple[str, ...]) -> set[str]:
    solver = domain_solver([RCC8])
    facts = np.array([(a, solver.number[f"rcc8:{code}"], a + 1) for a, code in enumerate(chain)])
    mask = solver.solve(facts, len(chain) + 1, 0, len(chain), RCC8).gold
    return {code for index, code in enumerate(CODES) if mask >> index & 1}


@cache
def neighbours() -> dict[str, set[str]]:
    """The relations that turn into each other when a shape's ends move by a hair."""
    found: dict[str, set[str]] = {code: set() for code in CODES}
    for (west, east), other in product(combinations(range(0, 32, 8), 2), repeat=2):
        nudged = [_diamond(west + a, east + b) for a, b in product((0, -1, 1), repeat=2)]
        related = relate_regions([*nudged, _diamond(*other)])[:-1, -1]
        before, *others = (CODES[index] for index in related)
        for after in set(others) - {before}:
            found[before].add(after)
            found[after].add(before)
    return found


def _diamond(west: int, east: int) -> shapely.Polygon:
    middle, reach = (west + east) / 2, (east - west) / 2
    return shapely.Polygon([(west, 0), (middle, -reach), (east, 0), (middle, reach)])
