"""Which of a question's pictures its answer rests on."""

from collections.abc import Callable, Sequence


def minimal_evidence(count: int, suffice: Callable[[Sequence[int]], bool]) -> list[int] | None:
    """Indices of pictures that suffice, none of which can be spared; None if all of them do not.

    `suffice` takes indices in order, and must hold for every superset of a set that it holds for.
    """
    kept = list(range(count))
    if not suffice(kept):
        return None
    if alone := next(([index] for index in kept if suffice([index])), None):
        return alone
    for index in reversed(range(count)):
        if suffice(fewer := [other for other in kept if other != index]):
            kept = fewer
    return kept
