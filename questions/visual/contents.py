"""What is on top of something, and how many of something there are."""

from collections.abc import Iterator
from itertools import combinations
from random import Random

from roomspace.questions.visual.kind import Draft, Kind, Verdict, shuffled
from roomspace.questions.visual.sight import Sight
from roomspace.render.picture import View
from roomspace.scenes.furnishing.clutter import odds_on
from roomspace.scenes.scene import SceneObject
from roomspace.scenes.surfaces import rest_height

_RESTING = 0.08

# For each plural: its category, and how often the sampler's rooms show each count.
_COUNTED: dict[View, dict[str, tuple[str, dict[int, float]]]] = {
    "top_down": {
        "chairs": ("Chair", {1: 1, 2: 1, 3: 1, 4: 1}),
        "armchairs": ("ArmChair", {1: 1, 2: 1, 3: 1}),
    },
    "north_facing": {"paintings": ("Painting", {1: 1, 2: 1, 3: 1})},
}


def _rests_on(thing: SceneObject, support: SceneObject) -> bool:
    """On its top, not on a lower shelf or in a drawer."""
    lift = thing.y - thing.size_y / 2 - (support.y - support.size_y / 2 + rest_height(support))
    return thing.parent == support.id and abs(lift) <= _RESTING


def _on_top(sight: Sight, base: str, a: str, b: str) -> Verdict | None:
    support, *things = (sight.named[word] for word in (base, a, b))
    for word, thing, other in ((a, *things), (b, *things[::-1])):
        ours, theirs = sight.patches[support.id], sight.patches[other.id]
        elsewhere = theirs.right < ours.left or ours.right < theirs.left
        if _rests_on(thing, support) and other.parent != support.id and elsewhere:
            return Verdict(word, (a, b), [support, *things])
    return None


def _on_top_drafts(sight: Sight, dice: Random) -> Iterator[Draft]:
    """Two things on two pieces of furniture, which would be about as likely the other way round."""
    nouns = {thing.id: word for word, thing in sight.named.items()}
    loads = [(word, nouns[t.parent]) for word, t in sight.named.items() if t.parent in nouns]
    for (a, under_a), (b, under_b) in shuffled(dice, combinations(shuffled(dice, loads), 2)):
        found = _odds(sight, a, under_a) * _odds(sight, b, under_b)
        swapped = _odds(sight, a, under_b) * _odds(sight, b, under_a)
        plain = _on_top(sight, under_a, a, b) and _on_top(sight, under_b, a, b)
        if plain and dice.random() * found < swapped:
            yield Draft((dice.choice((under_a, under_b)), a, b))


def _odds(sight: Sight, thing: str, support: str) -> float:
    odds = odds_on(sight.named[support].category, sight.scene.room_type)
    return odds.get(sight.named[thing].category, 0.0)


def _count(sight: Sight, plural: str) -> Verdict | None:
    category, shares = _COUNTED[sight.view][plural]
    things = [thing for thing in sight.scene.objects if thing.category == category]
    plain = len(things) in shares and all(map(sight.shows_well, things))
    return Verdict(str(len(things)), tuple(map(str, shares)), things) if plain else None


def _count_drafts(sight: Sight, dice: Random) -> Iterator[Draft]:
    """The commoner counts are thinned, until all are as rare as the rarest."""
    for plural, (_, shares) in shuffled(dice, _COUNTED[sight.view].items()):
        verdict = _count(sight, plural)
        if verdict and dice.random() * shares[int(verdict.answer)] < min(shares.values()):
            yield Draft((plural,))


ON_TOP = Kind(
    "on_top",
    "north_facing",
    "Which is on top of the {}: the {} or the {}?",
    _on_top,
    _on_top_drafts,
)
COUNTS = [
    Kind("count", view, "How many {} are in the room?", _count, _count_drafts) for view in _COUNTED
]
