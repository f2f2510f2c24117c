"""A kind of picture question: how one is proposed, and how it is answered."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from roomspace.scenes.scene import SceneObject
from roomspace.tasks.pictures.visibility import VisibleScene

YES_NO = ("Yes", "No")


class Candidate(NamedTuple):
    """A question that might be asked."""

    words: tuple[str, ...]
    """For the blanks of its sentence."""
    choices: tuple[str, ...] = ()
    """Where only some of its options are to be offered."""


class AnswerKey(NamedTuple):
    answer: str
    options: Collection[str]
    """The answer, and every choice that is plainly wrong."""
    objects: Sequence[SceneObject]
    """Those that the answer relies on."""


Solve = Callable[..., AnswerKey | None]
"""Takes a `VisibleScene` and a question's words. Gives None where a reader could dispute the
answer, and raises `KeyError` for a word that names nothing in the picture."""

Propose = Callable[[VisibleScene, Random], Iterable[Candidate]]


@dataclass(frozen=True)
class VisualKind:
    name: str
    view: str
    solve: Solve
    candidates: Propose
    """Chosen so that the words do not give the answer away. Only those solved are asked."""
    fallbacks: Propose = lambda visible, rng: ()
    """For rooms with little else to ask. Their choices are mirror images, such as east and west."""


def yes_no(holds: bool, objects: Sequence[SceneObject]) -> AnswerKey:
    return AnswerKey("Yes" if holds else "No", YES_NO, objects)
