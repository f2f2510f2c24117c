"""Kinds of story: which calculi state the facts, and which one is asked about."""

import re
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import combinations
from typing import get_args

from roomspace.calculi.calculus import Calculus, StoryView, joint_domain, phrase_about
from roomspace.calculi.cardinal import CARDINAL
from roomspace.calculi.distance import DISTANCE2, DISTANCE3, DISTANCE5
from roomspace.calculi.domains import Domain
from roomspace.calculi.heading import HEADING
from roomspace.calculi.intrinsic import INTRINSIC
from roomspace.calculi.opra2 import OPRA2
from roomspace.calculi.original import original
from roomspace.calculi.registry import CALCULI, find_calculus
from roomspace.calculi.wall import WALL
from roomspace.calculi.zone import ZONE
from roomspace.core.errors import BadInput, quoted

CLASSIC_KINDS = (
    "layout", "tpp", "o2", "o2+d2", "o2+d3", "o2+layout", "o2+d2+layout", "o2+d3+layout",
)  # fmt: skip
DEFAULT_KINDS = (*CLASSIC_KINDS, "cone", "rcc8", "one_cross", "tpcc")
DISTANCES = (DISTANCE2.name, DISTANCE3.name, DISTANCE5.name)
VIEWS: tuple[StoryView, ...] = get_args(StoryView)

_WALLS = "tpp"
_IN_ANY_VIEW = {*DISTANCES, INTRINSIC.name, OPRA2.name}  # Their words are the same from any side.


@dataclass(frozen=True)
class StoryKind:
    pairs: tuple[Calculus, ...]
    """The calculi in which each stated pair is related, the asked one first."""
    places: tuple[Calculus, ...]
    """The calculi that only relate an object to the room."""
    asked: Calculus

    @cached_property
    def name(self) -> str:
        names = "+".join(calculus.short_name for calculus in (*self.pairs, *self.places))
        return names.replace(f"{ZONE.short_name}+{WALL.name}", _WALLS) if self.has_walls else names

    @cached_property
    def parts(self) -> tuple["StoryKind", ...]:
        """The same stories, asked about in each calculus that a find-relation question may use."""
        return tuple(replace(self, asked=part) for part in self.asked.parts) or (self,)

    @cached_property
    def has_walls(self) -> bool:
        return any(calculus.name == WALL.name for calculus in self.places)

    @cached_property
    def original(self) -> "StoryKind":
        """The same kind, in the calculi of the original benchmark."""
        pairs, places = (tuple(map(original, calculi)) for calculi in (self.pairs, self.places))
        return StoryKind(pairs, places, original(self.asked))

    @cached_property
    def calculi(self) -> tuple[Calculus, ...]:
        return tuple(dict.fromkeys((*self.places, self.asked, *self.pairs)))

    @cached_property
    def stated(self) -> tuple[Calculus, ...]:
        """The calculi that its facts are in."""
        return (*self.pairs, *self.places)

    @cached_property
    def domain(self) -> Domain:
        return joint_domain(self.calculi)

    @cached_property
    def is_classic(self) -> bool:
        return self.name in CLASSIC_KINDS

    @cached_property
    def views(self) -> tuple[StoryView, ...]:
        """The views that it can be told from."""
        if fixed := [calculus.view for calculus in self.pairs if calculus.view != "top_down"]:
            return (fixed[0],)
        turning = {c.name for c in (self.asked, *self.pairs)} - _IN_ANY_VIEW == {CARDINAL.name}
        return VIEWS if turning else ("top_down",)


def find_kind(spelling: str) -> StoryKind:
    """The kind that a user means, such as `o2+d2+layout` for `Layout + cardinal + distance2`."""
    return _found(spelling, tuple(CALCULI.values()))


@lru_cache(maxsize=256)
def _found(spelling: str, _registered: tuple[Calculus, ...]) -> StoryKind:
    named = [calculus for part in _parts(spelling) for calculus in _calculi_named(part)]
    places = tuple(place for place in (HEADING, ZONE, WALL) if place in named)
    pairs = [c for c in dict.fromkeys(named) if c.between_objects]
    asked = pairs[0] if pairs else CARDINAL
    kind = StoryKind((*pairs[:1], *sorted(pairs[1:], key=lambda c: c.short_name)), places, asked)
    try:
        joint_domain(kind.calculi)
    except BadInput as error:
        raise BadInput(f"{quoted(spelling)}: {error}") from error
    if HEADING in places and all(calculus.domain is not HEADING.domain for calculus in pairs):
        raise BadInput(
            f"{quoted(spelling)}: headings tell nothing without a calculus of poses; "
            f"try {INTRINSIC.name}+{HEADING.name}"
        )
    for first, second in combinations(kind.calculi, 2):
        if _phrases(first, kind.views[0]) & _phrases(second, kind.views[0]):
            raise BadInput(
                f"{quoted(spelling)} cannot join {first.name} and {second.name}: "
                "they use the same words for different relations"
            )
    return kind


def _parts(spelling: str) -> list[str]:
    """The original benchmark's files join with `_`, which is also a letter of `one_cross`."""
    parts = [part.strip().lower().replace("-", "_") for part in spelling.split("+")]
    classic = re.compile(r"((layout|tpp|o2|d2|d3)(_|$))+")
    return [
        word
        for part in parts
        for word in (part.split("_") if part not in CALCULI and classic.fullmatch(part) else [part])
    ]


def _calculi_named(part: str) -> tuple[Calculus, ...]:
    # A wall clause always follows a zone.
    return (ZONE, WALL) if part in (_WALLS, WALL.name) else (find_calculus(part),)


def _phrases(calculus: Calculus, view: StoryView) -> set[str]:
    return {phrase_about(calculus.words(code, view).phrase, "B") for code in calculus.codes}
