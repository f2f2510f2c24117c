"""A kind of picture question: its words, how it is answered, and how it is kept balanced."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, permutations
from random import Random
from typing import NamedTuple, TypeVar

from roomspace.scenes.scene import SceneObject
from roomspace.tasks.pictures.visual.looks import CENTRAL, DISTANT, companions
from roomspace.tasks.pictures.visual.sight import Sight, is_bent

T = TypeVar("T")

YES_NO = ("Yes", "No")


class Draft(NamedTuple):
    """The words for a template's blanks, and the choices if they are not all that are on offer."""

    words: tuple[str, ...]
    choices: tuple[str, ...] = ()


class Verdict(NamedTuple):
    """Every choice on `offer` but the answer is plainly wrong."""

    answer: str
    offer: Collection[str]
    objects: Sequence[SceneObject]


@dataclass(frozen=True)
class Kind:
    """`judge(sight, *words)` gives None where a reader could dispute the answer, and raises
    `KeyError` for a word that means nothing in the picture. It has the last word on
    each of `drafts`, and of `spares`, which are for rooms with little else to ask. A spare's
    choices are mirror images, so that only the room's orientation could favour either.
    """

    name: str
    view: str
    template: str
    judge: Callable[..., Verdict | None]
    drafts: Callable[[Sight, Random], Iterator[Draft]]
    spares: Callable[[Sight, Random], Iterable[Draft]] = lambda sight, dice: ()

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(r"([\w -]{1,40}?)".join(map(re.escape, self.template.split("{}"))))

    def words_of(self, question: str) -> tuple[str, ...] | None:
        found = self._pattern.fullmatch(question)
        return found.groups() if found else None


def yes_no(holds: bool, objects: Sequence[SceneObject]) -> Verdict:
    return Verdict("Yes" if holds else "No", YES_NO, objects)


def shuffled(dice: Random, items: Iterable[T]) -> list[T]:
    pool = list(items)
    dice.shuffle(pool)
    return pool


def compact(sight: Sight) -> list[str]:
    """The nouns of the objects that have a centre to speak of."""
    return [word for word, thing in sight.named.items() if not is_bent(thing)]


def are_strangers(sight: Sight, a: str, b: str) -> bool:
    return sight.named[b].category not in companions(sight.named[a].category)


def strangers(sight: Sight, dice: Random, nouns: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each pair once, in a random order and either way round."""
    for a, b in shuffled(dice, combinations(nouns, 2)):
        if are_strangers(sight, a, b):
            yield (a, b) if dice.random() < 0.5 else (b, a)


def peers(sight: Sight, dice: Random, nouns: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Strangers whose names do not tell which is the further north."""
    for a, b in strangers(sight, dice, nouns):
        first, second = sight.named[a].category, sight.named[b].category
        if all((first in habit) == (second in habit) for habit in (CENTRAL, DISTANT)):
            yield a, b


def any_pairs(sight: Sight, dice: Random) -> Iterator[Draft]:
    return map(Draft, shuffled(dice, permutations(sight.named, 2)))


def mirrored(words: tuple[str, ...], verdict: Verdict | None) -> Iterator[Draft]:
    """A choice between the answer and its mirror image, if it has one."""
    for way, back in (*permutations(("east", "west")), *permutations(("north", "south"))):
        if verdict and way in verdict.answer:
            yield Draft(words, (verdict.answer, verdict.answer.replace(way, back)))
            return
