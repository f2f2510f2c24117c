"""How the rows are worded: by the original benchmark, or by one version of this task.

`grammar`, `prompts` and the calculi hold the words of version 1, and are not edited to change
them. A later version lists its changes here, so that what each version wrote can still be checked.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from roomspace.calculi.rcc8 import RCC8
from roomspace.tasks.stories import grammar
from roomspace.tasks.stories.kinds import DISTANCES
from roomspace.tasks.stories.settings import NetworkSpec, TextSettings


class WordingChange(NamedTuple):
    """`new` must be a text that no earlier version could write, so that it can be undone."""

    old: str
    new: str
    applies: Callable[[NetworkSpec], bool] = lambda spec: True


def _verb(participle: str, bare: str, after_it: str) -> tuple[WordingChange, ...]:
    """So that "could it be enclosing" becomes "could it enclose"."""
    forms = (f"be {participle}", bare), (f"is {participle}", after_it)
    return tuple(
        WordingChange(f" {old} the ", f" {new} the ", lambda spec: RCC8 in spec.kind.pairs)
        for old, new in forms
    )


def _far(old: str, new: str, in_classic_kinds: bool = True) -> WordingChange:
    def applies(spec: NetworkSpec) -> bool:
        has_distance = any(calculus.name in DISTANCES for calculus in spec.kind.pairs)
        return has_distance and (in_classic_kinds or not spec.kind.is_classic)

    return WordingChange(old, new, applies)


_SECOND = (
    *_verb("touching", "touch", "touches"),
    *_verb("just touching", "just touch", "just touches"),
    *_verb("partly overlapping", "partly overlap", "partly overlaps"),
    *_verb("partially overlapping", "partially overlap", "partially overlaps"),
    *_verb("coinciding with", "coincide with", "coincides with"),
    *_verb("strictly enclosing", "strictly enclose", "strictly encloses"),
    *_verb("strictly containing", "strictly contain", "strictly contains"),
    *_verb("strictly encompassing", "strictly encompass", "strictly encompasses"),
    *(
        change
        for stem, ending in (("enclos", "e"), ("contain", ""), ("encompass", ""))
        for change in _verb(
            f"{stem}ing and meeting the edge of",
            f"{stem}{ending} and meet the edge of",
            f"{stem}{'s' if stem == 'contain' else 'es'} and meets the edge of",
        )
    ),
    *(
        change
        for very in ("", "very ")
        for change in (
            _far(f" at a {very}far distance from the ", f" {very}far from the "),
            _far(f" a {very}far distance from the ", f" {very}far off from the "),
            _far(f" a {very}far distance away from the ", f" {very}far away from the "),
            _far(f", at what counts as a {very}far distance.", f", at what counts as {very}far."),
            _far(f", with a {very}far distance between them.", f", with the two {very}far apart."),
            # The classic kinds keep the phrase of the original benchmark.
            _far(
                f", at a {very}far distance.", f", and {very}far from it.", in_classic_kinds=False
            ),
        )
    ),
    # A chain of set length may run through small things.
    WordingChange(
        grammar.FURNITURE_LISTING.partition("{")[0],
        grammar.THINGS_LISTING.partition("{")[0],
        lambda spec: bool(spec.hops) and spec.kind.domain.on_grid,
    ),
)

CHANGES: dict[int, tuple[WordingChange, ...]] = {2: _SECOND}
"""By the version that made them, in the order in which they are made."""


@dataclass(frozen=True)
class Wording:
    is_varied: bool = False
    """Whether a sentence takes any of its forms, or always the first."""
    states_conventions: bool = True
    front_is_north: bool = False
    after_asked_phrase: str = ""
    """In a viewer's yes/no question about a direction."""
    changes: tuple[tuple[str, str], ...] = ()

    def changed(self, text: str) -> str:
        """A text in the words of version 1, as this wording has it."""
        for old, new in self.changes:
            text = text.replace(old, new)
        return text

    def undone(self, text: str) -> str:
        """A text of this wording, in the words of version 1."""
        for old, new in reversed(self.changes):
            text = text.replace(new, old)
        return text


# Its questions say "to the left of of".
ORIGINAL = Wording(states_conventions=False, front_is_north=True, after_asked_phrase=" of")


def wording_of(settings: TextSettings, spec: NetworkSpec, version: int) -> Wording:
    """Only `balanced` is reworded, so that the other protocols' scores stay comparable."""
    if settings.protocol == "original":
        return ORIGINAL
    version = version if settings.protocol == "balanced" else 1
    return _wording(spec, version, settings.wording == "varied")


@lru_cache(maxsize=1024)
def _wording(spec: NetworkSpec, version: int, is_varied: bool) -> Wording:
    made = (change for number in range(version + 1) for change in CHANGES.get(number, ()))
    return Wording(is_varied, changes=tuple(c[:2] for c in made if c.applies(spec)))
