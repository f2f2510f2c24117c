"""Make a puzzle: draw a path, then add symbols that it satisfies and most other paths do not."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from roomspace.tasks.suites.puzzles.board import RULES, Position, Puzzle, Rule
from roomspace.tasks.suites.puzzles.builder import PuzzleBuilder, add_symbols
from roomspace.tasks.suites.puzzles.rules import solves
from roomspace.tasks.suites.puzzles.search import random_route


@dataclass(frozen=True, slots=True)
class PuzzleLevel:
    sizes: tuple[tuple[int, int], ...]
    rules: int
    """How many different rules a puzzle has."""
    copies: int
    """At most this many symbols, or groups of symbols, for each rule."""
    solved_by_chance: int
    """At most this many of `RANDOM_ROUTES` may solve it."""


RANDOM_ROUTES = 12
_YLOP_ODDS = 0.25  # The hardest rule, and the rarest in SPaRC.
LEVELS = {
    1: PuzzleLevel(((2, 2), (2, 3)), rules=2, copies=1, solved_by_chance=4),
    2: PuzzleLevel(((3, 3), (2, 4)), rules=3, copies=2, solved_by_chance=1),
    3: PuzzleLevel(((3, 4), (3, 5)), rules=4, copies=2, solved_by_chance=0),
    4: PuzzleLevel(((4, 4), (4, 5)), rules=5, copies=3, solved_by_chance=0),
    5: PuzzleLevel(((5, 5), (5, 6), (6, 6)), rules=6, copies=4, solved_by_chance=0),
}
LARGEST_SIDE = max(max(size) for level in LEVELS.values() for size in level.sizes)


def generate(
    level: int, rng: np.random.Generator, allowed: Sequence[str] = RULES
) -> tuple[Puzzle, list[Position]]:
    """A puzzle with some of the `allowed` rules, and a path that the checker has passed."""
    settings = LEVELS[level]
    rules = _choose_rules(allowed, settings.rules, rng)
    size = settings.sizes[rng.integers(len(settings.sizes))]
    # Few rules cannot always be tight, so the limit loosens with each miss and the search must end.
    misses = 0
    while True:
        builder = PuzzleBuilder(size, settings.copies, rng)
        add_symbols(builder, rules)
        puzzle = Puzzle(builder.grid, builder.shapes)
        if set(puzzle.rules) != rules or not solves(puzzle, builder.path):
            continue
        solved_by_chance = sum(
            solves(puzzle, random_route(puzzle, rng)) for _ in range(RANDOM_ROUTES)
        )
        if solved_by_chance <= settings.solved_by_chance + misses // 20:
            return puzzle, builder.path
        misses += 1


def _choose_rules(allowed: Sequence[str], count: int, rng: np.random.Generator) -> set[Rule]:
    offered = [rule for rule in RULES if rule in allowed]
    odds = np.array([_YLOP_ODDS if rule == "ylop" else 1.0 for rule in offered])
    drawn = rng.choice(len(offered), min(count, len(offered)), replace=False, p=odds / odds.sum())
    rules = {offered[i] for i in drawn}
    if "ylop" in rules and "polyshape" not in rules:  # A ylop alone can never be satisfied.
        others = [rule for rule in offered if rule in rules and rule != "ylop"]
        if len(rules) == count:
            rules.remove(others[rng.integers(len(others))])
        rules.add("polyshape")
    return rules
