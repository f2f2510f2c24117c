"""Make a suite's items in rounds, so that answers stay balanced and no prompt comes twice."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count, islice
from typing import TypeVar

import numpy as np

from roomspace.core.records import Row
from roomspace.core.seeding import Seed, shuffled, stable_hash

T = TypeVar("T")

MAX_REPEATS = 300
MAX_TRIES = 10_000
"""Far more, since a specification that is only hard to meet has not run out."""


def balanced_rows(
    name: str,
    seed: Seed,
    groups: Iterable[Sequence[T]],
    make: Callable[[T, np.random.Generator], Row | None],
) -> Iterator[Row]:
    """Each round has a new row for every specification in every group, shuffled.

    A specification says what `make` is to produce, answer included, and `make` may give up with
    None. A group holds those of one difficulty, one for each answer. When one has run out of new
    prompts its whole group is dropped, since the rest of it would tilt the answers.
    """
    remaining = list(groups)
    seen: set[int] = set()

    def new_row(spec: T, rng: np.random.Generator) -> Row | None:
        made = filter(None, (make(spec, rng) for _ in range(MAX_TRIES)))
        for row in islice(made, MAX_REPEATS):
            if (key := stable_hash(row["prompt"])) not in seen:
                seen.add(key)
                return row
        return None

    for turn in count():
        rng = seed.generator(name, turn)
        made = [(group, [new_row(spec, rng) for spec in group]) for group in remaining]
        complete = [(group, rows) for group, rows in made if None not in rows]
        if not complete:
            return
        remaining = [group for group, _ in complete]
        yield from shuffled([row for _, rows in complete for row in rows if row], rng)
