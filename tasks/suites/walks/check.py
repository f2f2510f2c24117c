"""Solve a walk with the map's true angles, and a kinship by going up and down the tree."""

import cmath
import math
import re
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise

from roomspace.core.records import Row
from roomspace.tasks.suites.prompts import Unsolvable, matched, story_and_question
from roomspace.tasks.suites.walks.wording import KINSHIPS, MAPS, RING, Walk, tree_row, walk_row

_DEGREES = {
    "square": {"right": 0, "up": 90, "left": 180, "down": 270},
    "hexagonal": {
        "up-right": 30, "up": 90, "up-left": 150, "down-left": 210, "down": 270, "down-right": 330,
    },
    "triangular": {
        "right": 0, "up-right": 60, "up-left": 120, "left": 180, "down-left": 240,
        "down-right": 300,
    },
}  # fmt: skip


def read_back(prompt: str) -> Row:
    story, question = story_and_question(prompt)
    name = next((name for name, opening in MAPS.items() if prompt.startswith(opening)), None)
    return _read_walk(name, story) if name else _read_tree(story, question)


def visits(name: str, moves: Sequence[str], ring_size: int | None = None) -> list[int]:
    """For the start and each move, the number of the move that first reached that place."""
    places = _on_ring(moves, ring_size) if ring_size else _on_tiles(name, moves)
    return [next(n for n, other in enumerate(places) if abs(other - at) < 1e-6) for at in places]


def relatives_of(parents: Mapping[str, str], subject: str, kinship: str) -> set[str]:
    up, down, _ = KINSHIPS[kinship]
    generation, own_line = {subject}, set()
    for _ in range(up):
        own_line |= generation
        generation = {parents[node] for node in generation if node in parents}
    for _ in range(down):
        generation = {child for child, parent in parents.items() if parent in generation} - own_line
    return generation


def _on_tiles(name: str, moves: Sequence[str]) -> list[complex]:
    if not set(moves) <= set(_DEGREES.get(name, ())):
        raise Unsolvable(f"a move does not fit a {name} map")
    angles = [_DEGREES[name][move] for move in moves]
    if name == "hexagonal" and any((b - a) % 120 == 0 for a, b in pairwise(angles)):
        raise Unsolvable("a move crosses a hexagon")
    return list(accumulate((cmath.rect(1, math.radians(angle)) for angle in angles), initial=0j))


def _on_ring(moves: Sequence[str], size: int) -> list[complex]:
    jumps = (matched(r"(\d\d?) (anti)?clockwise", move) for move in moves)
    turned = accumulate((int(jump[1]) * (1 if jump[2] else -1) for jump in jumps), initial=0)
    return [cmath.rect(1, math.tau * places / size) for places in turned]


def _read_walk(name: str, story: str) -> Row:
    size = int(matched(r"(?s)The ring has (\d\d?) .*", story)[1]) if name == RING else None
    told = matched(r"(?s).*?You start beside a (\w+)\.(.*)Without looking, you go (.*)\.", story)
    seen = re.findall(r"You go (.*) and see a (\w+)\.", told[2])
    things = [told[1], *(thing for _, thing in seen)]
    moves = [*(move for move, _ in seen), *told[3].split(", then ")]
    visited = visits(name, moves, size)
    if visited[: len(things)] != list(range(len(set(things)))):
        raise Unsolvable("the story has two things at one place, or one at two", "contradictory")
    if visited[-1] >= len(things):
        raise Unsolvable("the walk ends at a place not seen before", "undetermined")
    return walk_row(Walk(name, size, things, moves), visited[-1])


def _read_tree(story: str, question: str) -> Row:
    kinship, subject = matched(
        rf"Name every ({'|'.join(KINSHIPS)}) of the (\w+)\.", question
    ).groups()
    parents = {
        child: parent
        for parent, child in re.findall(r"The (\w+) is the parent of the (\w+)", story)
    }
    nodes = list(set(parents.values()) - set(parents))[:1]
    for node in nodes:
        nodes += [child for child, parent in parents.items() if parent == node]
    if len(nodes) != len(parents) + 1:
        raise Unsolvable("the story is not one tree", "contradictory")
    if not (relatives := relatives_of(parents, subject, kinship)):
        raise Unsolvable(f"the subject has no {kinship}")
    return tree_row(parents, subject, kinship, relatives)
