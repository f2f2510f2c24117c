"""A question as its row records it, and what a kind's judge makes of it."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from roomspace.scenes.names import noun
from roomspace.scenes.scene import Point, SceneObject
from roomspace.tasks.pictures.frame_view import nameable
from roomspace.tasks.pictures.multiview.views import View
from roomspace.tasks.pictures.visibility import is_bent

CANNOT_TELL = "cannot tell"


class Unfair(Exception):
    """The pictures do not settle the question, or not by a clear margin."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Unfair(otherwise)


class Annotation(NamedTuple):
    """A label drawn on a picture: on an object's outline, or on a cross at a spot of the floor."""

    picture: int
    label: str
    target: SceneObject | Point


@dataclass(frozen=True)
class Query:
    views: Sequence[View]
    objects: Sequence[SceneObject] = ()
    marks: Sequence[Annotation] = ()
    offered: Sequence[str] = ()
    """The choices, in the kinds where they are not settled by the rest."""
    may_be_open: bool = False
    """Whether "cannot tell" is a choice."""
    witness: Sequence[SceneObject] = ()
    """Where that is the answer, the objects that a second room has otherwise."""


@dataclass(frozen=True)
class JudgedQuery:
    text: str
    answer: Sequence[str]
    choices: Sequence[str] = ()
    conventions: Sequence[str] = ()
    """What the answer assumes, for the prompt to say first."""
    region: NDArray[np.bool_] | None = None


class Case:
    """A query before a judge. It notes which pictures each step of the judgement rests on."""

    def __init__(self, query: Query) -> None:
        self.query, self.views, self.objects = query, query.views, query.objects
        self.last = len(query.views) - 1
        self.needs: list[frozenset[int]] = []
        """Each is met by any one of its pictures."""
        self.unseen: list[SceneObject] = []
        """The objects that are named, but have no pixel in any picture."""

    def rely_on(self, *pictures: int) -> None:
        self.needs += (frozenset([picture]) for picture in pictures)

    def rely_on_any(self, pictures: Iterable[int], otherwise: str) -> None:
        self.needs.append(frozenset(pictures))
        require(self.needs[-1], otherwise)

    def refer_to(self, thing: SceneObject, *, whole: bool = False) -> str:
        """The words that pick it out: its mark, or else its noun. `whole` is for judging size."""
        require(not is_bent(thing), f"the {thing.name} has its centre over bare floor")
        for mark in self.query.marks:
            if mark.target == thing:
                is_cut = whole and not self.views[mark.picture].has_whole(thing)
                require(not is_cut, f"the picture's edge cuts the object {mark.label}")
                self.rely_on(mark.picture)
                return f"object {mark.label} in picture {mark.picture + 1}"
        return f"the {self.name(thing)}"

    def name(self, thing: SceneObject, within: Collection[int] | None = None) -> str:
        """Its noun. It must be recognised in one of the pictures `within`, by default any."""
        known = {other.id for other in nameable(self.views[0].scene.objects)}
        require(thing.id in known, f"the {thing.name} cannot be told by its noun")
        if any(thing.id in view.showing for view in self.views):
            pictures = range(len(self.views)) if within is None else within
            found = (index for index in pictures if thing.id in self.views[index].recognised)
            self.rely_on_any(found, f"the {thing.name} shows too little to be recognised")
        else:
            self.unseen.append(thing)
        return noun(thing.category)
