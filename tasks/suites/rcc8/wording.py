"""The words of an RCC-8 item."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from roomspace.calculi.rcc8 import RCC8
from roomspace.core.records import Row
from roomspace.tasks.answers.writing import ask_for, ask_for_one
from roomspace.tasks.suites.prompts import texts

KINDS = COMPOSITION, PREFERRED, NEIGHBOURHOOD = "composition", "preferred", "neighbourhood"
CODES = tuple(code.removeprefix("rcc8:") for code in RCC8.codes)
REAL_NAMES = {code: code for code in CODES}
MADE_UP_NAMES = ("BAF", "DUZ", "GEK", "JOV", "KIB", "MUV", "QEL", "ZAR")
MAX_HOPS = 5
MEANINGS = {
    "DC": "p and q have no point in common",
    "EC": "p and q meet, but only at their boundaries",
    "PO": "p and q have some interior in common, and neither lies within the other",
    "TPP": "p lies within q without filling it, and their boundaries meet",
    "NTPP": "p lies within q without filling it, and their boundaries do not meet",
    "TPPi": "q lies within p without filling it, and their boundaries meet",
    "NTPPi": "q lies within p without filling it, and their boundaries do not meet",
    "EQ": "p and q are the very same region",
}
_OPENING = (
    "A region is an area of the plane together with its boundary. It may have any size and shape, "
    "and regions with different letters may be the same. From any region p to any region q, "
    "exactly one of these eight relations{source} holds."
)
QUESTIONS = {
    COMPOSITION: "Which relations R can make R({0}, {1}) true?",
    PREFERRED: (
        "Several relations R may be able to make R({0}, {1}) true. "
        "Of those that can, which one do you find the most natural?"
    ),
    NEIGHBOURHOOD: (
        "The regions now move, grow, shrink or change shape, smoothly and without vanishing. "
        "Which other relations R can be the very next to make R({0}, {1}) true, "
        "with no third relation holding in between, even for an instant?"
    ),
}


class RelationChain(NamedTuple):
    kind: str
    chain: tuple[str, ...]
    """The codes of the relations from each region to the next."""


def regions_of(hops: int) -> list[str]:
    return list("xy" if hops == 1 else "uvwxyz"[MAX_HOPS - hops :])


def row_for(case: RelationChain, names: Mapping[str, str], possible: Collection[str]) -> Row:
    """`names` gives each code's name, in the order of the choices."""
    is_real, choices = names == REAL_NAMES, list(names.values())
    opening = _OPENING.format(source=" of the calculus RCC-8" * is_real)
    meanings = (f"{name}(p, q): {MEANINGS[code]}." for code, name in names.items())
    regions = regions_of(len(case.chain))
    links = zip(case.chain, regions, regions[1:], strict=False)
    story = f"It is known that {' and '.join(f'{names[r]}({a}, {b})' for r, a, b in links)}."
    in_order = [code for code in CODES if code in possible]
    if case.kind == PREFERRED:
        answer, ending = [names[in_order[0]]], ask_for_one(choices)
    else:
        answer = [name for code, name in names.items() if code in possible]
        ending = ask_for("the name of every such relation, separated by commas")
    question = QUESTIONS[case.kind].format(regions[0], regions[-1])
    return {
        "answer": answer,
        "kind": case.kind,
        "question_type": "any-possible" if case.kind == PREFERRED else "fr",
        "choices": choices,
        **texts("\n".join((opening, *meanings)), story, question, ending),
        "names": "real" if is_real else "anonymous",
        "hops": len(case.chain),
        "chain": list(case.chain),
        "real_names": list(names),
        "possible": in_order,
    }
