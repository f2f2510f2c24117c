"""Hold a plug-in's calculi to the rules, so that their faults are reported as their own."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from roomspace.calculi.boxes import BoxCalculus, every_order
from roomspace.calculi.calculus import OTHER, PointCalculus, StoryView, phrase_about
from roomspace.calculi.grid import DEFAULT_TILES, SIDES, Integers, side_of
from roomspace.calculi.poses import PoseCalculus
from roomspace.calculi.registry import CALCULI
from roomspace.core.errors import BadInput, quoted
from roomspace.core.plugins import NAME, NAME_RULE, blamed_on
from roomspace.core.seeding import generator

_KIND_NAMES = ("tpp",)  # Names a kind, though no calculus.
# The gaps between neighbouring ends in each trial of a box function, in metres: plain ones first,
# for a readable example, then every scale alone, then all together.
_SCALES = (0.001, 0.01, 0.1, 1.0, 10.0, 100.0)
_STEPS = [(1.0, 2.0, 3.0)] * 4 + [(scale, 2 * scale) for scale in _SCALES] + [_SCALES] * 8

Pluggable = PointCalculus | PoseCalculus | BoxCalculus


def checked_calculi(found: Sequence[object], place: str) -> list[Pluggable]:
    taken = {*_KIND_NAMES, *(s for c in CALCULI.values() for s in (c.name, c.short_name))}
    calculi = []
    for calculus in found:
        if not isinstance(calculus, Pluggable):
            forms = "a PointCalculus, PoseCalculus or BoxCalculus"
            raise BadInput(f"{place}: CALCULI holds {quoted(calculus)}, not {forms}")
        if fault := _name_fault(calculus, taken) or _word_fault(calculus):
            raise BadInput(f"{place}: calculus {quoted(calculus.name)}: {fault}")
        taken |= {calculus.name, calculus.short_name}
        calculi.append(_guarded(calculus, place))
    return calculi


def _name_fault(calculus: Pluggable, taken: set[str]) -> str | None:
    for name in (calculus.name, calculus.short_name):
        if not (isinstance(name, str) and NAME.fullmatch(name)):
            return NAME_RULE
        if name in taken:
            return f"the name {name!r} is taken"
    if not calculus.prefixed:
        return "the codes of a plug-in must be prefixed"
    return None


def _word_fault(calculus: Pluggable) -> str | None:
    relations, choices = calculus.relations, calculus.choices
    if not (isinstance(relations, Mapping) and len(relations) >= 2):
        return "relations must be a dict of 2 or more names, each with its phrase"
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
    if odd := [phrase for phrase in relations.values() if OTHER in phrase_about(phrase, "")]:
        return f"the phrase {quoted(odd[0])} may have {OTHER} only once, and after a word"
    return None


def _guarded(calculus: Pluggable, place: str) -> Pluggable:
    """The same calculus, whose faults on any grid are reported as the plug-in's."""
    prefix = f"{place}: calculus {calculus.name!r}: "
    given: Callable[..., Integers] = calculus.relate
    is_of_boxes = isinstance(calculus, BoxCalculus)
    things = f"{calculus.domain.name}{'es' if is_of_boxes else 's'}"

    def relate(a: np.ndarray, b: np.ndarray, *side: int) -> Integers:
        with blamed_on(place, f"relate of {calculus.name!r} raised "):
            first, second = (np.asarray(given(a.copy(), b.copy(), *side)) for _ in "ab")
        if first.shape != a.shape[: -1 - is_of_boxes]:
            raise BadInput(
                f"{prefix}relate gave shape {first.shape} for {things} of shape {a.shape}"
            )
        if first.dtype.kind not in "iub":
            raise BadInput(f"{prefix}relate must give integers, not {first.dtype}")
        if (wrong := first[(first < 0) | (first >= len(calculus.relations))]).size:
            last = len(calculus.relations) - 1
            raise BadInput(f"{prefix}relate gave {wrong[0]}, but the indices are 0 to {last}")
        if not np.array_equal(first, second):
            raise BadInput(f"{prefix}relate gave two answers for the same {things}")
        return first

    def convention(side: int, view: StoryView) -> str:
        with blamed_on(place, f"convention of {calculus.name!r} raised "):
            text = calculus.conventions(side, view)
        if not (isinstance(text, str) and text.strip()):
            raise BadInput(f"{prefix}convention must say in words what the relations mean")
        return " ".join(text.split())

    changes: dict[str, Any] = {"relate": relate, "convention": convention}
    guarded = replace(calculus, **changes)
    for side in (SIDES[0], side_of(DEFAULT_TILES)) if guarded.domain.on_grid else (0,):
        guarded.codes_on(side)  # Tabulates it.
        guarded.conventions(side)
    if isinstance(guarded, BoxCalculus) and (fault := _order_fault(guarded)):
        raise BadInput(prefix + fault)
    return guarded


def _order_fault(calculus: BoxCalculus) -> str | None:
    """Move the ends of boxes in every order, keeping the order, and see if an answer changes."""
    plain, rng = every_order(), generator("box ends")
    marks = (*plain[0].shape[:-1], 8)  # The plain ends are 0 to 7.
    for steps in _STEPS:
        ends = rng.choice(steps, marks).cumsum(axis=-1)
        ends = (ends - rng.choice([0, ends.max() // 2]) - ends[..., :1]).round(3)
        a, b = (np.take_along_axis(ends, box, axis=-1) for box in plain)
        moved = calculus.relate(a, b)
        for cell in map(tuple, np.argwhere(moved != calculus.table)):
            names = list(calculus.relations)
            return (
                "relate may depend only on the order of the ends on each axis, but it gives "
                f"{names[calculus.table[cell]]!r} for {_pair(plain[0][cell], plain[1][cell])} and "
                f"{names[int(moved[cell])]!r} for {_pair(a[cell], b[cell])}, "
                "whose ends are in the same order"
            )
    return None


def _pair(a: np.ndarray, b: np.ndarray) -> str:
    first, second = (", ".join(f"[{low:g}, {high:g}]" for low, high in box) for box in (a, b))
    return f"a = [{first}], b = [{second}]"
