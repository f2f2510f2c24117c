"""Hold a plug-in's calculi to the rules, so that their faults are reported as their own."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from roomspace.calculi.calculus import MAX_RELATIONS, PointCalculus, StoryView
from roomspace.calculi.grid import DEFAULT_TILES, SIDES, Integers, side_of
from roomspace.calculi.registry import CALCULI
from roomspace.core.errors import BadInput, quoted
from roomspace.core.plugins import NAME, NAME_RULE, blamed_on

_KIND_NAMES = ("tpp",)  # Names a kind, though no calculus.


def checked_calculi(found: Sequence[object], place: str) -> list[PointCalculus]:
    taken = {*_KIND_NAMES, *(s for c in CALCULI.values() for s in (c.name, c.short_name))}
    calculi = []
    for calculus in found:
        if not isinstance(calculus, PointCalculus):
            raise BadInput(f"{place}: CALCULI holds {quoted(calculus)}, not a PointCalculus")
        if fault := _name_fault(calculus, taken) or _word_fault(calculus):
            raise BadInput(f"{place}: calculus {quoted(calculus.name)}: {fault}")
        taken |= {calculus.name, calculus.short_name}
        calculi.append(_guarded(calculus, place))
    return calculi


def _name_fault(calculus: PointCalculus, taken: set[str]) -> str | None:
    for name in (calculus.name, calculus.short_name):
        if not (isinstance(name, str) and NAME.fullmatch(name)):
            return NAME_RULE
        if name in taken:
            return f"the name {name!r} is taken"
    if not calculus.prefixed:
        return "the codes of a plug-in must be prefixed"
    return None


def _word_fault(calculus: PointCalculus) -> str | None:
    relations, choices = calculus.relations, calculus.choices
    if not (isinstance(relations, Mapping) and 2 <= len(relations) <= MAX_RELATIONS):
        return f"relations must be a dict of 2 to {MAX_RELATIONS} names, each with its phrase"
    if not (isinstance(choices, Mapping) and set(choices) <= set(relations)):
        return "choices must be a dict whose keys are among the relations"
    for what, texts, pattern, rule in (
        ("relation", list(relations), r"\w[\w-]*", "letters, digits, _ and -"),
        ("phrase", list(relations.values()), r"[^\s.;?]+( [^\s.;?]+)*", "words, without . ; or ?"),
        ("choice", [choices.get(r, r) for r in relations], r"\w[\w-]*( [\w-]+)*", "plain words"),
    ):
        for text in texts:
            if not (isinstance(text, str) and re.fullmatch(pattern, text)):
                return f"the {what} {quoted(text)} must be {rule}"
        if len({text.lower() for text in texts}) < len(texts):
            return f"each {what} must differ from the others"
    return None


def _guarded(calculus: PointCalculus, place: str) -> PointCalculus:
    """The same calculus, whose faults on any grid are reported as the plug-in's."""
    prefix = f"{place}: calculus {calculus.name!r}: "

    def relate(a: Integers, b: Integers, side: int) -> Integers:
        with blamed_on(place, f"relate of {calculus.name!r} raised "):
            first, second = (np.asarray(calculus.relate(a.copy(), b.copy(), side)) for _ in "ab")
        if first.shape != a.shape[:-1]:
            raise BadInput(f"{prefix}relate gave shape {first.shape} for tiles of shape {a.shape}")
        if first.dtype.kind not in "iub":
            raise BadInput(f"{prefix}relate must give integers, not {first.dtype}")
        if (wrong := first[(first < 0) | (first >= len(calculus.relations))]).size:
            last = len(calculus.relations) - 1
            raise BadInput(f"{prefix}relate gave {wrong[0]}, but the indices are 0 to {last}")
        if not np.array_equal(first, second):
            raise BadInput(f"{prefix}relate gave two answers for the same tiles")
        return first

    def convention(side: int, view: StoryView) -> str:
        with blamed_on(place, f"convention of {calculus.name!r} raised "):
            text = calculus.conventions(side, view)
        if not (isinstance(text, str) and text.strip()):
            raise BadInput(f"{prefix}convention must say in words what the relations mean")
        return " ".join(text.split())

    guarded = replace(calculus, relate=relate, convention=convention)
    for side in (SIDES[0], side_of(DEFAULT_TILES)):
        guarded.table(side)
        guarded.conventions(side)
    return guarded
