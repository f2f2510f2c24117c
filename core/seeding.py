"""Randomness that depends on what is being made, never on who makes it or when."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

T = TypeVar("T")


def stable_hash(*parts: object) -> int:
    """A 128-bit number that is the same in every process. Parts are told apart by `str`."""
    text = "\x1f".join(map(str, parts))
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=16).digest())


def generator(*parts: object) -> np.random.Generator:
    return np.random.Generator(np.random.PCG64(stable_hash(*parts)))


def one_of(options: Sequence[T], rng: np.random.Generator) -> T:
    return options[int(rng.random() * len(options))]


def shuffled(things: Iterable[T], rng: np.random.Generator) -> list[T]:
    listed = list(things)
    return [listed[index] for index in rng.permutation(len(listed)).tolist()]


@dataclass(frozen=True, slots=True)
class Seed:
    """Names one room, or one item of a suite."""

    seed: int = 0
    split: str = "test"
    index: int = 0

    def generator(self, stage: str, *parts: object) -> np.random.Generator:
        return generator(self.seed, self.split, self.index, stage, *parts)

    def row_id(self, *parts: object) -> str:
        return "/".join(map(str, (f"s{self.seed}", self.split, self.index, *parts)))
