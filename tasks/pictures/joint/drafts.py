"""A story in the making, which must be true of a room and of its twin.

Objects are numbers: the subject is 0, the object 1, and further left-out ones follow. The shown
ones count down from −1. A fact relates a left-out object to a shown one or to a later left-out
one, so the facts form two trees, and one pass over them finds exactly what they allow.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from roomspace.calculi.calculus import RelationTable
from roomspace.calculi.grid import Booleans, Integers
from roomspace.core.seeding import shuffled

NumberedFact = tuple[int, int, int]  # An object, a relation's index, another object.
BOTH_ROOMS = (0, 1)


@dataclass(frozen=True)
class StoryDraft:
    table: RelationTable
    shown: Integers
    """[shown object, room]: its tile. Python's negative indices are the objects' numbers."""
    left_out: Integers
    """[left-out object, room]: its tile."""
    facts: tuple[NumberedFact, ...]

    def with_facts(self, facts: Iterable[NumberedFact]) -> "StoryDraft":
        return replace(self, facts=tuple(facts))

    def shared_facts(self, thing: int) -> Iterator[NumberedFact]:
        """How it is related to each shown object, where that is the same in both rooms."""
        relations = self.table[self.left_out[thing], self.shown].tolist()
        for other, (relation, in_twin) in enumerate(relations, -len(self.shown)):
            if relation == in_twin:
                yield thing, relation, other

    def possible(self, thing: int, room: int) -> Booleans:
        """The tiles that its facts, and those further down its chain, leave it."""
        tiles = np.ones(len(self.table), np.bool_)
        for a, relation, b in self.facts:
            if a == thing and b < 0:
                tiles &= self.table[:, self.shown[b, room]] == relation
            elif a == thing:
                tiles &= (self.table[:, self.possible(b, room)] == relation).any(axis=1)
        return tiles

    def misleading(self, thing: int, room: int) -> Booleans:
        """The tiles that it has in some arrangement with a wrong answer."""
        if thing < 2:
            table = self.table.T if thing else self.table
            answer = self.table[tuple(self.left_out[:2, room])]
            reached = (table[:, self.possible(1 - thing, room)] != answer).any(axis=1)
        else:
            before, relation, _ = next(fact for fact in self.facts if fact[2] == thing)
            reached = (self.table[self.misleading(before, room)] == relation).any(axis=0)
        tiles: Booleans = reached & self.possible(thing, room)
        return tiles

    def settles(self, room: int) -> bool:
        return not self.misleading(0, room).any()

    def needs(self, thing: int, room: int) -> bool:
        fewer = self.with_facts(fact for fact in self.facts if thing not in fact[::2])
        return not fewer.settles(room)

    @cached_property
    def ends(self) -> list[int]:
        """The last object of each chain."""
        leading = {a for a, _, b in self.facts if b >= 0}
        return [thing for thing in range(len(self.left_out)) if thing not in leading]

    @cached_property
    def landmarks(self) -> int:
        """How many shown objects the answer needs, in the room where that is fewer."""
        told = {b for _, _, b in self.facts if b < 0}
        return min(sum(self.needs(thing, room) for thing in told) for room in BOTH_ROOMS)

    def minimal(self, rng: np.random.Generator) -> "StoryDraft":
        """With no fact about a shown object that both rooms can do without."""
        draft = self
        for fact in shuffled([fact for fact in self.facts if fact[2] < 0], rng):
            fewer = draft.with_facts(other for other in draft.facts if other != fact)
            if all(map(fewer.settles, BOTH_ROOMS)):
                draft = fewer
        return draft
