"""The shape of every kind of question about a tour."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from roomspace.scenes.names import noun
from roomspace.scenes.scene import SceneObject
from roomspace.tasks.pictures.tour.record import Tour

Things = Sequence[SceneObject]

OPEN_PLAN = "A kitchen and a living room, say, are two rooms even if no wall divides them."


class Subject(NamedTuple):
    """What one question is about. `tour` may be a part of the whole walk."""

    tour: Tour
    things: Things = ()
    choices: Sequence[str] = ()
    group: str | None = None


class Settled(NamedTuple):
    text: str
    answer: list[str]
    evidence: list[int]


@dataclass(frozen=True)
class TourKind:
    name: str
    question_type: str
    judge: Callable[[Tour, Things], Settled | None]
    """None where the frames leave any doubt. It uses no chance, so `verify` calls it again."""
    propose: Callable[[Tour, np.random.Generator], Iterable[Subject]]
    """Subjects that `judge` accepts, drawn so that the words do not give the answer away."""
    ending: str = ""


def the(thing: SceneObject) -> str:
    return f"the {noun(thing.category)}"


def room_with(thing: SceneObject) -> str:
    return f"the room with {the(thing)}"
