"""Constraint networks: first a graph of numbered slots, then objects and relations to fill it.

Slot 0 is the subject of the question and slot 1 its object. Slot n is the room.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, count

import numpy as np

from roomspace.calculi.calculus import ROOM, Calculus
from roomspace.calculi.geometry import UNSTATED
from roomspace.calculi.grid import Integers
from roomspace.solver.facts import Triple as Triple
from roomspace.tasks.stories.kinds import DISTANCES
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
        kind = spec.kind
        to_room = [calculus for calculus in (*kind.places, *kind.pairs) if calculus.to_room]
        # A distance ends its sentence.
        between = sorted(kind.pairs, key=lambda calculus: calculus.name in DISTANCES)
        self.spec, self.listing = spec, listing
        self.links: list[tuple[int, Calculus, int]] = [
            *((slot, calculus, spec.n) for slot in listing for calculus in to_room),
            *((a, calculus, b) for a, b in pairs for calculus in between),
        ]
        self.ends = np.array([(a, b) for a, _, b in self.links], np.int64)
        self.calculi = np.array([kind.calculi.index(c) for _, c, _ in self.links], np.int64)
        """Each link's calculus, by its place in the kind's."""

    def relations(self, scene_relations: SceneRelations, assignments: Integers) -> Integers:
        """For each assignment of objects to slots, the index of each link's relation."""
        things = np.full((len(assignments), self.spec.n + 1), scene_relations.room)
        things[:, :-1] = assignments
        tables = np.array(
            [scene_relations.table(c, self.spec.side) for c in self.spec.kind.calculi]
        )
        subjects, objects = things[:, self.ends[:, 0]], things[:, self.ends[:, 1]]
        return np.asarray(tables[self.calculi, subjects, objects])

    def filled(
        self,
        scene_relations: SceneRelations,
        assignment: Integers,
        relations: Integers | None = None,
    ) -> StoryNetwork:
        """By default with the relations that hold in the room."""
        if relations is None:
            relations = self.relations(scene_relations, assignment[None])[0]
        names = [*(scene_relations.names[thing] for thing in assignment.tolist()), ROOM]
        asked = self.spec.kind.asked
        truth = scene_relations.table(asked, self.spec.side)[
            assignment[SUBJECT], assignment[OBJECT]
        ]
        if truth == UNSTATED or (relations[self.ends[:, 1] != self.spec.n] == UNSTATED).any():
            raise NoHeading
        return StoryNetwork(
            subject=names[SUBJECT],
            object=names[OBJECT],
            names=tuple(names[slot] for slot in self.listing),
            facts=tuple(
                (names[a], calculus.codes[index], names[b])
                for (a, calculus, b), index in zip(self.links, relations.tolist(), strict=True)
                if index != UNSTATED
            ),
            truth=asked.codes[truth],
        )


def chain(hops: int) -> list[int]:
    """The slots on a chain from the subject to the object."""
    return [SUBJECT, *range(2, hops + 1), OBJECT]


def unstated_pairs(n: int, taken: Iterable[Pair]) -> list[Pair]:
    """The pairs that may still be stated. The question's own pair never is."""
    used = {(SUBJECT, OBJECT), *((min(pair), max(pair)) for pair in taken)}
    return [pair for pair in combinations(range(n), 2) if pair not in used]


def shuffled(pairs: Sequence[Pair], rng: np.random.Generator) -> list[Pair]:
    """In a random order, each in a random direction."""
    keys = rng.random((len(pairs), 2)).tolist()
    ordered = sorted(zip(keys, pairs, strict=True))
    return [(a, b) if turn < 0.5 else (b, a) for (_, turn), (a, b) in ordered]
