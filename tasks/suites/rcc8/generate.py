"""Make every RCC-8 item once, from the composition table and the neighbourhood graph."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import product, zip_longest
from typing import Annotated

from pydantic import Field

from roomspace.calculi.rcc8 import RCC8
from roomspace.core.ranges import Numbers, Words
from roomspace.core.records import Row
from roomspace.core.seeding import Seed, shuffled
from roomspace.tasks.options import TaskOptions, among, within
from roomspace.tasks.suites.rcc8.wording import (
    CODES,
    KINDS,
    MADE_UP_NAMES,
    MAX_HOPS,
    NEIGHBOURHOOD,
    REAL_NAMES,
    RelationChain,
    row_for,
)

_NAMINGS = ("real", "anonymous")
_NEIGHBOURS = [
    {"DC", "EC"}, {"EC", "PO"}, {"PO", "TPP"}, {"PO", "TPPi"}, {"TPP", "NTPP"}, {"TPPi", "NTPPi"},
    *({"EQ", code} for code in ("PO", "TPP", "NTPP", "TPPi", "NTPPi")),
]  # fmt: skip


class Rcc8Options(TaskOptions):
    kinds: Annotated[Words, among("kind", KINDS)] = Field(
        KINDS, description=f"The questions: {', '.join(KINDS)}."
    )
    names: Annotated[Words, among("naming", _NAMINGS)] = Field(
        _NAMINGS, description="The relations' names: real, or anonymous and drawn anew each time."
    )
    hops: Annotated[Numbers, within(2, MAX_HOPS)] = Field(
        (2,), description=f"How many relations are composed, from 2 to {MAX_HOPS}."
    )


def items(options: Rcc8Options, seed: Seed) -> Iterator[Row]:
    """Answers take turns while they last, since long chains mostly allow every relation."""
    rng = seed.generator("rcc8")
    groups: dict[object, list[tuple[RelationChain, str]]] = defaultdict(list)
    for case, naming in product(_cases(options), options.names):
        groups[case.kind, len(case.chain), naming, _possible(case)].append((case, naming))
    for drawn in zip_longest(*(shuffled(group, rng) for group in groups.values())):
        for case, naming in shuffled([entry for entry in drawn if entry], rng):
            names = REAL_NAMES
            if naming == "anonymous":
                names = dict(zip(shuffled(CODES, rng), MADE_UP_NAMES, strict=True))
            yield row_for(case, names, _possible(case))


def _cases(options: Rcc8Options) -> Iterator[RelationChain]:
    telling = [code for code in CODES if code != "EQ"]
    for kind in options.kinds:
        if kind == NEIGHBOURHOOD:
            yield from (RelationChain(kind, (code,)) for code in CODES)
        else:
            for hops in options.hops:
                yield from (RelationChain(kind, chain) for chain in product(telling, repeat=hops))


def _possible(case: RelationChain) -> frozenset[str]:
    possible = frozenset(case.chain[:1])
    if case.kind == NEIGHBOURHOOD:
        return frozenset(code for code in CODES if possible | {code} in _NEIGHBOURS)
    for code in case.chain[1:]:
        possible = _composed(possible, code)
    return possible


@cache
def _composed(firsts: frozenset[str], second: str) -> frozenset[str]:
    implied = RCC8.algebra.composition[list(map(CODES.index, firsts)), CODES.index(second)]
    return frozenset(code for index, code in enumerate(CODES) if implied[:, index].any())
