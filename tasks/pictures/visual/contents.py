"""What is on top of something, and how many of something there are."""

from collections.abc import Iterator
from random import Random

from roomspace.scenes.names import noun
from roomspace.scenes.scene import SceneObject
from roomspace.scenes.surfaces import rest_height
from roomspace.tasks.pictures.visual.kind import Draft, Kind, Verdict, shuffled
from roomspace.tasks.pictures.visual.looks import LOADS, mistaken_for
from roomspace.tasks.pictures.visual.priors import odds_of, rival
from roomspace.tasks.pictures.visual.sight import Sight

COUNTED: dict[str, dict[str, str]] = {
    "top_down": {"chairs other than armchairs and stools": "Chair", "armchairs": "ArmChair"},
    "north_facing": {"paintings": "Painting", "towels": "Towel"},
}

_LOADS = {noun(category): category for category in sorted(LOADS)}
_NUMBERS = tuple(map(str, range(1, 10)))
_RESTING = 0.08


def plainly_on(sight: Sight, support: SceneObject) -> dict[str, SceneObject]:
    """What can be made out on its top, and not on a lower shelf, by noun."""
    top = support.y - support.size_y / 2 + rest_height(support)
    return {
        noun(thing.category): thing
        for thing in sight.showing
        if thing.parent == support.id and thing.category in LOADS
        if abs(thing.y - thing.size_y / 2 - top) <= _RESTING and sight.can_be_made_out(thing)
    }


def plainly_absent(sight: Sight, support: SceneObject) -> list[str]:
    """The nouns for which nothing is on it, or in line with it in the picture."""
    ours = sight.patches[support.id]
    near = {thing.category for thing in sight.scene.objects if thing.parent == support.id}
    for thing in sight.showing:
        theirs = sight.patches[thing.id]
        if theirs.left <= ours.right and ours.left <= theirs.right:
            near.add(thing.category)
    return [word for word, name in _LOADS.items() if not mistaken_for(name, sight.view) & near]


def _on_top(sight: Sight, base: str, a: str, b: str) -> Verdict | None:
    support = sight.named[base]
    present, absent = plainly_on(sight, support), plainly_absent(sight, support)
    for word, other in ((a, b), (b, a)):
        if word in present and other in absent:
            return Verdict(word, (a, b), [support, present[word]])
    return None


def _on_top_drafts(sight: Sight, dice: Random) -> Iterator[Draft]:
    for base in shuffled(dice, (word for word in sight.named if odds_of("on_top", word))):
        for word in shuffled(dice, plainly_on(sight, sight.named[base])):
            if wrong := rival(dice, "on_top", base, word):
                yield Draft((base, *shuffled(dice, (word, wrong))))


def count(sight: Sight, plural: str) -> Verdict | None:
    category = COUNTED[sight.view][plural]
    things = [thing for thing in sight.scene.objects if thing.category == category]
    plain = str(len(things)) in _NUMBERS and all(map(sight.can_be_made_out, things))
    return Verdict(str(len(things)), _NUMBERS, things) if plain else None


def _count_drafts(sight: Sight, dice: Random) -> Iterator[Draft]:
    for plural in shuffled(dice, COUNTED[sight.view]):
        verdict = count(sight, plural)
        if verdict and (wrong := rival(dice, "count", plural, verdict.answer)):
            yield Draft((plural,), (verdict.answer, wrong))


ON_TOP = Kind(
    "on_top",
    "north_facing",
    "Which kind of thing is on top of the {}: {} or {}?",
    _on_top,
    _on_top_drafts,
)
COUNTS = [
    Kind("count", view, "How many {} does the picture show?", count, _count_drafts)
    for view in COUNTED
]
