"""Lay out blocks and shapes, and tell part of what is true of them."""

from collections.abc import Iterator
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from roomspace.core.compass import STRAIGHT_STEPS, Step
from roomspace.core.seeding import one_of, shuffled
from roomspace.tasks.suites.blocks.picture import COLOURS, FORMS, SIDE, PixelBox
from roomspace.tasks.suites.blocks.story import BlockStory, Contents
from roomspace.tasks.suites.links import Link

_SHAPES = [f"{colour} {form}" for colour in COLOURS for form in FORMS]
_LETTERS = "BCDEFG"  # In a reply, A would read as the article.
_CELLS = list(product(range(3), repeat=2))
_QUARTERS = list(product(range(2), repeat=2))
_MARGIN = 8
_CONTACT_CHANCE = 0.4
_BOTH_AXES_CHANCE = 0.5


class SceneSize(NamedTuple):
    blocks: int
    depth: int
    shapes: int


class BlockScene:
    """The page has 2×2 cells, and a block 3×3, of which an inner block takes four."""

    def __init__(self, size: SceneSize, rng: np.random.Generator) -> None:
        self._size, self._rng = size, rng
        self._shapes = iter(shuffled(_SHAPES, rng))
        letters = shuffled(_LETTERS[: size.blocks + size.depth - 1], rng)
        self._blocks = (f"block {letter}" for letter in letters)
        self.boxes: dict[str, PixelBox] = {}
        page = PixelBox(0, 0, SIDE, SIDE)
        outer = [
            self._add_block(page.cell(x, y, 2)) for x, y in shuffled(_QUARTERS, rng)[: size.blocks]
        ]
        groups = [Contents(None, sorted(outer), {}, self._orders(outer))]
        for block in sorted(outer):
            groups += self._fill(block, size.depth if block == outer[0] else 1)
        self.story: BlockStory = groups

    def _add_block(self, cell: PixelBox) -> str:
        name = next(self._blocks)
        self.boxes[name] = cell.shrunk(_MARGIN)
        return name

    def _fill(self, block: str, depth: int) -> Iterator[Contents]:
        box, free, inner = self.boxes[block], _CELLS, []
        if depth > 1:
            x, y = one_of(_QUARTERS, self._rng)
            inner = [self._add_block(box.cell(x, y, 3, span=2))]
            free = [(i, j) for i, j in _CELLS if (i - x, j - y) not in _QUARTERS]
        shapes, contacts = [], {}
        for x, y in shuffled(free, self._rng)[: self._size.shapes]:
            shapes.append(name := next(self._shapes))
            cell = box.cell(x, y, 3)
            self.boxes[name] = cell.shrunk((cell.right - cell.left) // 5)
            edges = [s for s in STRAIGHT_STEPS if s in ((x - 1, 0), (0, y - 1))]
            if edges and self._rng.random() < _CONTACT_CHANCE:
                contacts[name] = edge = one_of(edges, self._rng)
                self.boxes[name] = self.boxes[name].pushed(edge, box)
        yield Contents(block, shapes + inner, contacts, self._orders(shapes + inner))
        for name in inner:
            yield from self._fill(name, depth - 1)

    def _orders(self, names: list[str]) -> list[Link]:
        """A chain through all of them. Each link is told along one axis or both."""
        chain = shuffled(names, self._rng)
        pairs = (shuffled(pair, self._rng) for pair in pairwise(chain))
        return [Link(a, self._told(self.boxes[a].side_of(self.boxes[b])), b) for a, b in pairs]

    def _told(self, step: Step) -> Step:
        if not all(step) or self._rng.random() < _BOTH_AXES_CHANCE:
            return step
        return one_of([(step[0], 0), (0, step[1])], self._rng)
