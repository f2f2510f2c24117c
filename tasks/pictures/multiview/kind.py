"""What makes a kind of question."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from roomspace.tasks.pictures.multiview.pool import FramePool
from roomspace.tasks.pictures.multiview.query import Case, JudgedQuery, Query

Proposals = Iterator[Sequence[Query]]
"""Each is a query and its twins, if it has any. The first that is fair is asked."""

CENTRES = (
    "An object's place is the centre of the smallest upright box around it. Places and distances "
    "are those on the floor plan, so heights play no part."
)


@dataclass(frozen=True)
class MultiviewKind:
    name: str
    question_type: str
    judge: Callable[[Case], JudgedQuery]
    """Works out the words and the answer, or raises `Unfair`. `verify` runs it on stored rows."""
    proposers: Sequence[Callable[[FramePool], Proposals]]
    """One for each sort of answer. A room is asked only if all succeed, so each is as common."""
    states_a_length: bool = False
    two_visits: bool = False
    """Whether the last picture was taken after an object had been moved."""


def either_way(
    propose: Callable[[FramePool, bool], Proposals],
) -> list[Callable[[FramePool], Proposals]]:
    """The proposers of a kind with two sorts of answer."""
    return [lambda pool: propose(pool, True), lambda pool: propose(pool, False)]
