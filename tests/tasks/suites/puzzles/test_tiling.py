from collections import Counter
from itertools import product
from random import Random

import pytest

from roomspace.core.errors import BadInput
from roomspace.tasks.suites.puzzles import tiling
from roomspace.tasks.suites.puzzles.board import shape_of

CELLS = list(product(range(3), range(2)))


def every_cover(shapes):
    """The layers that each way of placing all the shapes on a 3×2 board lays down."""
    placed = [
        [
            cells
            for dx, dy in CELLS
            if set(cells := [(x + dx, y + dy) for x, y in shape]) <= set(CELLS)
        ]
        for shape in shapes
    ]
    return [Counter(cell for piece in way for cell in piece) for way in product(*placed)]


def test_agrees_with_trying_every_placement():
    rng, outcomes = Random(0), Counter()

    def shapes(count):
        return tuple(shape_of(rng.sample(CELLS, rng.randint(1, 3))) for _ in range(count))

    while outcomes.total() < 600:
        polyshapes, ylops = shapes(rng.randint(1, 3)), shapes(rng.randint(0, 2))
        area = sum(map(len, polyshapes)) - sum(map(len, ylops))
        if 0 <= area <= len(CELLS):
            region = frozenset(rng.sample(CELLS, area or 2))
            base, covers = Counter(region if area else ()), every_cover(polyshapes)
            expected = any(base + layers in covers for layers in every_cover(ylops))
            assert tiling.fits(region, polyshapes, ylops, 3, 2) == expected
            outcomes[expected, area == 0] += 1
    assert len(outcomes) == 4


def test_a_search_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(tiling, "MAX_PLACEMENTS", 3)
    with pytest.raises(BadInput, match="limit of 3"):
        tiling.fits(frozenset(CELLS), (shape_of([(0, 0)]),) * 6, (), 7, 7)
