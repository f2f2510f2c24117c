"""Constraint networks: first a graph of numbered slots, then objects and relations to fill it.

Slot 0 is the subject of the question and slot 1 its object. Slot n is the room.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations, count

import numpy as np

from roomspace.calculi.calculus import ROOM, Calculus
from roomspace.calculi.geometry import UNSTATED
from roomspace.calculi.grid import Integers
from roomspace.solver.facts import Triple as Triple
from roomspace.tasks.stories.kinds import DISTANCES, StoryKind
from roomspace.tasks.stories.relations import SceneRelations
from roomspace.tasks.stories.settings import NetworkSpec

SUBJECT, OBJECT = 0, 1

Pair = tuple[int, int]


class NoHeading(Exception):
    """A pair of objects cannot be related, for want of a heading."""

    def __str__(self) -> str:
        return "an object whose heading matters has no front, or does not stand square to the room"


@dataclass(frozen=True)
class StoryNetwork:
    subject: str
    object: str
    names: tuple[str, ...]
    """In the order that the story lists them."""
    facts: tuple[Triple, ...]
    truth: str

    @cached_property
    def slots(self) -> dict[str, int]:
        """By name."""
        names = dict.fromkeys((self.subject, self.object, *self.names))
        return dict(zip(names, count()))

    @property
    def path(self) -> list[str]:
        """The objects on a shortest chain of stated pairs from subject to object, if any."""
        neighbours: dict[str, list[str]] = defaultdict(list)
        for a, _, b in self.facts:
            if b != ROOM:
                neighbours[a].append(b)
                neighbours[b].append(a)
        paths = {self.subject: [self.subject]}
        for here in (reached := [self.subject]):
            for there in neighbours[here]:
                if there not in paths:
                    paths[there] = [*paths[here], there]
                    reached.append(there)
        return paths.get(self.object, [])

    @property
    def hops(self) -> int | None:
        return len(path) - 1 if (path := self.path) else None


def pairs_in(facts: Iterable[Triple]) -> set[frozenset[str]]:
    return {frozenset((a, b)) for a, _, b in facts if b != ROOM}


class ConstraintGraph:
    """Which slots each fact relates, and in which calculus, in the order that they are told."""

    def __init__(self, spec: NetworkSpec, listing: Sequence[int], pairs: Sequence[Pair]) -> None:
        to_room, between = _told_calculi(spec.kind)
        self.spec, self.listing = spec, listing
        self.links: list[tuple[int, Calculus, int]] = [
            *[(slot, calculus, spec.n) for slot in listing for calculus in to_room],
            *[(a, calculus, b) for a, b in pairs for calculus in between],
        ]

    @cached_property
    def ends(self) -> Integers:
        return np.array([(a, b) for a, _, b in self.links], np.int64)

    @cached_property
    def calculi(self) -> Integers:
        """Each link's calculus, by its place in the kind's."""
        return np.array([self.spec.kind.calculi.index(c) for _, c, _ in self.links], np.int64)

    def relations(self, scene_relations: SceneRelations, assignment: Integers) -> Integers:
        """The index of each link's relation, with these objects in the slots."""
        return np.array(self._read(scene_relations, assignment.tolist()))

    def _read(self, scene_relations: SceneRelations, assignment: list[int]) -> list[int]:
        things = [*assignment, scene_relations.room]
        tables = {c: scene_relations.table(c, self.spec.side) for c in self.spec.kind.calculi}
        return [tables[calculus].item(things[a], things[b]) for a, calculus, b in self.links]

    def filled(
        self,
        scene_relations: SceneRelations,
        assignment: Integers,
        relations: Integers | None = None,
    ) -> StoryNetwork:
        """By default with the relations that hold in the room."""
        things, asked = assignment.tolist(), self.spec.kind.asked
        indices = self._read(scene_relations, things) if relations is None else relations.tolist()
        names, facts = [*[scene_relations.names[thing] for thing in things], ROOM], []
        truth = scene_relations.table(asked, self.spec.side).item(things[SUBJECT], things[OBJECT])
        for (a, calculus, b), index in zip(self.links, indices, strict=True):
            if index != UNSTATED:
                facts.append((names[a], calculus.codes[index], names[b]))
            elif b != self.spec.n:
                raise NoHeading
        if truth == UNSTATED:
            raise NoHeading
        return StoryNetwork(
            subject=names[SUBJECT],
            object=names[OBJECT],
            names=tuple(names[slot] for slot in self.listing),
            facts=tuple(facts),
            truth=asked.codes[truth],
        )


@lru_cache(maxsize=256)
def _told_calculi(kind: StoryKind) -> tuple[list[Calculus], list[Calculus]]:
    """Those of an object to the room, and those of a pair, whose distance ends its sentence."""
    to_room = [calculus for calculus in (*kind.places, *kind.pairs) if calculus.to_room]
    return to_room, sorted(kind.pairs, key=lambda calculus: calculus.name in DISTANCES)


def chain(hops: int) -> list[int]:
    """The slots on a chain from the subject to the object."""
    return [SUBJECT, *range(2, hops + 1), OBJECT]


def unstated_pairs(n: int, taken: Iterable[Pair]) -> list[Pair]:
    """The pairs that may still be stated. The question's own pair never is."""
    used = {(SUBJECT, OBJECT), *((min(pair), max(pair)) for pair in taken)}
    return [pair for pair in combinations(range(n), 2) if pair not in used]
