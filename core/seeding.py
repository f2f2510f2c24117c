"""Randomness that depends on what is being made, never on who makes it or when."""

import hashlib
from dataclasses import dataclass

import numpy as np


def stable_hash(*parts: object) -> int:
    """A 128-bit number that is the same in every process. Parts are told apart by `str`."""
    text = "\x1f".join(map(str, parts))
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=16).digest())


def generator(*parts: object) -> np.random.Generator:
    return np.random.Generator(np.random.PCG64(stable_hash(*parts)))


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
