"""Make the two tasks' items."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import AfterValidator, Field

from roomspace.core.compass import (
    COMPASS_WORDS,
    PAGE_WORDS,
    STILL,
    Step,
    minus,
    plus,
    signs,
)
from roomspace.core.ranges import Numbers
from roomspace.core.records import Row
from roomspace.core.seeding import Seed, one_of, shuffled
from roomspace.tasks.answers.writing import NO, YES
from roomspace.tasks.options import TaskOptions, within
from roomspace.tasks.suites.babi import wording
from roomspace.tasks.suites.babi.wording import STEPS_BY_COUNT
from roomspace.tasks.suites.balancing import balanced_rows
from roomspace.tasks.suites.links import Link, facts_of, scrambled


def _four_or_eight(counts: tuple[int, ...]) -> tuple[int, ...]:
    if not set(counts) <= set(STEPS_BY_COUNT):
        raise ValueError("there can be 4 or 8 directions")
    return counts


class BabiOptions(TaskOptions):
    hops: Annotated[Numbers, within(2, 20)] = Field(
        (2, 3, 4, 5, 6), description="The lengths of the chain, from 2 to 20."
    )
    directions: Annotated[Numbers, AfterValidator(_four_or_eight)] = Field(
        (4,), description="4, or 8 to add the diagonals, or 4,8 for some of each."
    )
    distractors: int = Field(
        3, ge=0, le=20, description="How many sentences are off the chain, from 0 to 20."
    )


class _BabiSpec(NamedTuple):
    hops: int
    directions: int
    distractors: int
    step: Step
    """The direction that is asked about, or a route's first move."""
    holds: bool


def positions(options: BabiOptions, seed: Seed) -> Iterator[Row]:
    return balanced_rows("babi17", seed, _groups(options, (True, False)), _position)


def paths(options: BabiOptions, seed: Seed) -> Iterator[Row]:
    return balanced_rows("babi19", seed, _groups(options, (True,)), _path)


def _groups(options: BabiOptions, truths: Sequence[bool]) -> Iterator[list[_BabiSpec]]:
    for hops, directions in product(options.hops, options.directions):
        wanted = product(STEPS_BY_COUNT[directions], truths)
        yield [_BabiSpec(hops, directions, options.distractors, *rest) for rest in wanted]


def _position(spec: _BabiSpec, rng: np.random.Generator) -> Row | None:
    names = shuffled(wording.SHAPES, rng)
    tree = _Tree(names, STEPS_BY_COUNT[spec.directions], spaced=False)
    if not tree.grow_chain(spec.hops, rng):
        return None
    claim = Link(names[spec.hops], spec.step, names[0])
    found = signs(tree.cells[spec.hops])
    if any(asked not in (0, sign) for asked, sign in zip(spec.step, found, strict=True)):
        return None
    # The chain runs straight on past both ends, so that what is said of an end points both ways.
    ends = shuffled([(0, 1), (spec.hops, spec.hops - 1)], rng)[: spec.distractors]
    if not all(tree.extend_straight(end, before) for end, before in ends):
        return None
    if not tree.grow_branches(spec.distractors - len(ends), rng, barred=(0, spec.hops)):
        return None
    # A No is a mirrored Yes, so the two have the same words and the same shapes of chain.
    links = scrambled(tree.links if spec.holds else _mirrored(tree.links, spec.step, rng), rng)
    sentences = [wording.position_sentence(link) for link in links]
    return {
        **wording.position_texts(sentences, wording.position_question(claim), spec.directions),
        "answer": [YES if spec.holds else NO],
        "facts": facts_of(links, PAGE_WORDS),
        "subject": claim.subject,
        "object": claim.object,
        "hops": spec.hops,
        "distractors": spec.distractors,
        "asked": PAGE_WORDS[spec.step],
    }


def _mirrored(links: list[Link], asked: Step, rng: np.random.Generator) -> list[Link]:
    """Flipped along one or both axes of a diagonal, or else turned right round."""
    x, y = one_of([(-1, -1), (-1, -1), (-1, 1), (1, -1)], rng) if all(asked) else (-1, -1)
    return [Link(a, (dx * x, dy * y), b) for a, (dx, dy), b in links]


def _path(spec: _BabiSpec, rng: np.random.Generator) -> Row | None:
    names = shuffled(wording.PLACES, rng)
    tree = _Tree(names, STEPS_BY_COUNT[spec.directions], spaced=True)
    tree.add(0, spec.step)
    if not tree.grow_chain(spec.hops, rng) or not tree.grow_branches(spec.distractors, rng):
        return None
    links, start, goal = scrambled(tree.links, rng), names[0], names[spec.hops]
    sentences = [wording.path_sentence(link) for link in links]
    return {
        **wording.path_texts(sentences, wording.path_question(start, goal), spec.directions),
        "answer": [COMPASS_WORDS[link.step] for link in tree.links[: spec.hops]],
        "facts": facts_of(links, COMPASS_WORDS),
        "subject": start,
        "object": goal,
        "hops": spec.hops,
        "distractors": spec.distractors,
    }


class _Tree:
    """Things on cells of their own, each placed next to an earlier one: a chain, then branches.

    In a spaced tree, things are neighbours only where a sentence says so. A reader who walks
    between any neighbouring places then finds the same route.
    """

    def __init__(self, names: list[str], steps: Sequence[Step], spaced: bool) -> None:
        self._names, self._steps, self._spaced = names, steps, spaced
        self.cells = [STILL]
        self.links: list[Link] = []

    def grow_chain(self, hops: int, rng: np.random.Generator) -> bool:
        """False where it has walled itself in."""
        return all(self._add_neighbour([last], rng) for last in range(len(self.links), hops))

    def grow_branches(
        self, size: int, rng: np.random.Generator, barred: Sequence[int] = ()
    ) -> bool:
        for _ in range(size):
            parents = [parent for parent in range(len(self.cells)) if parent not in barred]
            if not self._add_neighbour(shuffled(parents, rng), rng):
                return False
        return True

    def extend_straight(self, end: int, before: int) -> bool:
        cell = plus(self.cells[end], minus(self.cells[end], self.cells[before]))
        if is_free := cell not in self.cells:
            self.add(end, cell)
        return is_free

    def add(self, parent: int, cell: Step) -> None:
        step = minus(cell, self.cells[parent])
        self.links.append(Link(self._names[len(self.cells)], step, self._names[parent]))
        self.cells.append(cell)

    def _add_neighbour(self, parents: Sequence[int], rng: np.random.Generator) -> bool:
        """Add a thing beside the first of these that has room."""
        for parent in parents:
            if free := self._free_by(parent):
                self.add(parent, one_of(free, rng))
                return True
        return False

    def _free_by(self, parent: int) -> list[Step]:
        taken = set(self.cells)
        free = [cell for cell in self._around(self.cells[parent]) if cell not in taken]
        if self._spaced:
            return [cell for cell in free if len(taken.intersection(self._around(cell))) == 1]
        return free

    def _around(self, cell: Step) -> list[Step]:
        return [plus(cell, step) for step in self._steps]
