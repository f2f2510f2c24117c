"""Pick objects whose names do not tell how they stand to each other."""

from collections.abc import Iterable, Iterator
from itertools import combinations, permutations
from random import Random
from typing import TypeVar

from roomspace.scenes.footprints import corners
from roomspace.scenes.scene import SceneObject
from roomspace.tasks.pictures.visibility import VisibleScene, is_bent
from roomspace.tasks.pictures.visual.kind import AnswerKey, Candidate

T = TypeVar("T")

_FOUND_TOGETHER = (
    {"ArmChair", "CoffeeTable", "SideTable", "Sofa", "TVStand", "Television"},
    {"Bed", "Pillow", "SideTable"},
    {"Chair", "Desk", "DiningTable"},
    {"CoffeeMachine", "CounterTop", "Fridge", "Microwave", "Stool", "Toaster"},
    {"ArmChair", "FloorLamp"},
    {"Plunger", "Toilet"},
)
# These stand out in the room, and these keep to its far end. The rest may be anywhere by a wall.
_CENTRAL = {"CoffeeTable", "DiningTable", "DogBed", "Ottoman", "Sofa"}
_DISTANT = {"CounterTop", "FloorLamp", "Fridge", "ShelvingUnit", "TVStand"}


def reordered(rng: Random, items: Iterable[T]) -> list[T]:
    """At random."""
    return sorted(items, key=lambda _: rng.random())


def bounds_of(thing: SceneObject) -> tuple[float, float, float, float]:
    """How far west, east, south and north its box reaches."""
    xs, zs = zip(*corners(thing), strict=True)
    return min(xs), max(xs), min(zs), max(zs)


def with_centres(visible: VisibleScene) -> list[str]:
    """The nouns of the objects whose centre lies within them, unlike a bent counter's."""
    return [word for word, thing in visible.named.items() if not is_bent(thing)]


def are_unrelated(visible: VisibleScene, a: str, b: str) -> bool:
    """Whether they are two things that do not belong together, as a chair and its table do."""
    pair = {visible.named[a].category, visible.named[b].category}
    return len(pair) == 2 and not any(pair <= group for group in _FOUND_TOGETHER)


def unrelated_pairs(
    visible: VisibleScene, rng: Random, nouns: Iterable[str]
) -> Iterator[tuple[str, str]]:
    """Each pair once, in a random order and either way round."""
    for a, b in reordered(rng, combinations(nouns, 2)):
        if are_unrelated(visible, a, b):
            yield (a, b) if rng.random() < 0.5 else (b, a)


def comparable_pairs(
    visible: VisibleScene, rng: Random, nouns: Iterable[str]
) -> Iterator[tuple[str, str]]:
    """Unrelated pairs whose names do not tell which is the further north."""
    for a, b in unrelated_pairs(visible, rng, nouns):
        first, second = visible.named[a].category, visible.named[b].category
        if all((first in group) == (second in group) for group in (_CENTRAL, _DISTANT)):
            yield a, b


def any_pairs(visible: VisibleScene, rng: Random) -> Iterator[Candidate]:
    return map(Candidate, reordered(rng, permutations(visible.named, 2)))


def mirrored(words: tuple[str, ...], solution: AnswerKey | None) -> Iterator[Candidate]:
    """A choice between the answer and its mirror image, if it has one."""
    for way, back in (*permutations(("east", "west")), *permutations(("north", "south"))):
        if solution and way in solution.answer:
            yield Candidate(words, (solution.answer, solution.answer.replace(way, back)))
            return
