"""The parts of a story that a No should need."""

import numpy as np

from roomspace.calculi.calculus import Calculus
from roomspace.calculi.grid import Booleans, Integers
from roomspace.tasks.stories.kinds import StoryKind


def parts_of(kind: StoryKind, a: Integers, calculi: Integers, b: Integers, end: int) -> Booleans:
    """`[part, fact]`: the whole story, and then the story without each thing that should matter.

    Those are each calculus, and the facts that name neither slot 0 nor slot `end`.
    """
    parts = [calculi != kind.calculi.index(c) if c else calculi >= 0 for c in dropped_calculi(kind)]
    if kind.pairs:
        parts[-1] = (a == 0) | (a == end) | (b == 0) | (b == end)
    return np.array(parts)


def dropped_calculi(kind: StoryKind) -> list[Calculus | None]:
    """For each of `parts_of`, the calculus that it leaves out, if any."""
    return [None, *(kind.stated if len(kind.stated) > 1 else ()), *[None] * bool(kind.pairs)]
