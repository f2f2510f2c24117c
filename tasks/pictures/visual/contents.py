"""What is on top of something, and how many of something there are."""

from collections.abc import Iterator
from random import Random

from roomspace.scenes.names import noun
from roomspace.scenes.scene import SceneObject
from roomspace.scenes.surfaces import rest_height
from roomspace.tasks.pictures.recognition import TABLETOP, mistaken_for
from roomspace.tasks.pictures.visibility import VisibleScene
from roomspace.tasks.pictures.visual.choosing import reordered
from roomspace.tasks.pictures.visual.guesser import CuedQuestion, present
from roomspace.tasks.pictures.visual.kind import AnswerKey

_COUNTED_FROM_ABOVE = {"chairs other than armchairs and stools": "Chair", "armchairs": "ArmChair"}
_COUNTED_FROM_THE_SIDE = {"paintings": "Painting", "towels": "Towel"}
_TABLETOP = {noun(category): category for category in sorted(TABLETOP)}
_NUMBERS = tuple(map(str, range(1, 10)))
_RESTING = 0.08


def plainly_on(visible: VisibleScene, support: SceneObject) -> dict[str, SceneObject]:
    """What can be made out on its top, and not on a lower shelf, by noun."""
    top = support.y - support.size_y / 2 + rest_height(support)
    return {
        noun(thing.category): thing
        for thing in visible.showing
        if thing.parent == support.id and thing.category in TABLETOP
        if abs(thing.y - thing.size_y / 2 - top) <= _RESTING and visible.can_be_made_out(thing)
    }


def plainly_absent(visible: VisibleScene, support: SceneObject) -> list[str]:
    """The nouns for which nothing is on it, or in line with it in the picture."""
    ours = visible.patches[support.id]
    near = {thing.category for thing in visible.scene.objects if thing.parent == support.id}
    for thing in visible.showing:
        theirs = visible.patches[thing.id]
        if theirs.left <= ours.right and ours.left <= theirs.right:
            near.add(thing.category)
    return [
        word for word, name in _TABLETOP.items() if not mistaken_for(name, visible.overhead) & near
    ]


def on_top(visible: VisibleScene, base: str, a: str, b: str) -> AnswerKey | None:
    support = visible.named[base]
    found, absent = plainly_on(visible, support), plainly_absent(visible, support)
    for word, other in ((a, b), (b, a)):
        if word in found and other in absent:
            return AnswerKey(word, (a, b), [support, found[word]])
    return None


def on_top_questions(visible: VisibleScene, rng: Random) -> Iterator[CuedQuestion]:
    room = visible.scene.room_type
    for base, support in reordered(rng, visible.named.items()):
        for answer in reordered(rng, plainly_on(visible, support)):
            options = {
                word: present(word, f"{word} on {base}", f"{word} in {room}")
                for word in (answer, *plainly_absent(visible, support))
            }
            yield CuedQuestion((base,), answer, options)


def countable(visible: VisibleScene) -> dict[str, str]:
    """The categories that may be counted in this picture, by their plurals."""
    return _COUNTED_FROM_ABOVE if visible.overhead else _COUNTED_FROM_THE_SIDE


def count(visible: VisibleScene, plural: str) -> AnswerKey | None:
    category = countable(visible)[plural]
    things = [thing for thing in visible.scene.objects if thing.category == category]
    plain = str(len(things)) in _NUMBERS and all(map(visible.can_be_made_out, things))
    return AnswerKey(str(len(things)), _NUMBERS, things) if plain else None


def count_questions(visible: VisibleScene, rng: Random) -> Iterator[CuedQuestion]:
    room = visible.scene.room_type
    for plural, category in reordered(rng, countable(visible).items()):
        if key := count(visible, plural):
            options = {
                n: present(n, f"{n} {noun(category)}", f"{n} {noun(category)} in {room}")
                for n in key.options
            }
            yield CuedQuestion((plural,), key.answer, options)
