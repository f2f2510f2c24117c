"""Deal a suite's items in rounds, so that answers stay balanced and no prompt comes twice."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count, islice
from typing import TypeVar

import numpy as np

from roomspace.core.records import Row
from roomspace.core.seeding import Seed, stable_hash

T = TypeVar("T")

MAX_REPEATS = 300
MAX_TRIES = 10_000
"""Far more, since an order that is only hard to fill has not run out."""


def one_of(options: Sequence[T], rng: np.random.Generator) -> T:
    return options[int(rng.random() * len(options))]


def shuffled(things: Sequence[T], rng: np.random.Generator) -> list[T]:
    return [things[index] for index in rng.permutation(len(things)).tolist()]


def dealt(
    name: str,
    seed: Seed,
    hands: Iterable[Sequence[T]],
    make: Callable[[T, np.random.Generator], Row | None],
) -> Iterator[Row]:
    """Each round has a new row for every order in every hand, shuffled.

    An order says what `make` is to produce, answer included, and `make` may give up with None.
    A hand holds the orders of one difficulty, one for each answer. When an order has run out of
    new prompts its whole hand is retired, since the rest of it would tilt the answers.
    """
    live = list(hands)
    seen: set[int] = set()

    def fresh(order: T, rng: np.random.Generator) -> Row | None:
        made = filter(None, (make(order, rng) for _ in range(MAX_TRIES)))
        for row in islice(made, MAX_REPEATS):
            if (key := stable_hash(row["prompt"])) not in seen:
                seen.add(key)
                return row
        return None

    for turn in count():
        rng = seed.generator(name, turn)
        made = [(hand, [fresh(order, rng) for order in hand]) for hand in live]
        whole = [(hand, rows) for hand, rows in made if None not in rows]
        if not whole:
            return
        live = [hand for hand, _ in whole]
        yield from shuffled([row for _, rows in whole for row in rows if row], rng)
