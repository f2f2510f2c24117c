"""Make a tree around two relatives."""

from itertools import pairwise

import numpy as np

from roomspace.core.records import Row
from roomspace.core.seeding import one_of, shuffled
from roomspace.tasks.suites.walks.wording import KINSHIPS, THINGS, tree_row

_NEW_ROOT_CHANCE = 0.2  # So that the root is no safe guess for an ancestor.


def tree_item(kinship: str, nodes: int, rng: np.random.Generator) -> Row:
    up, down, _ = KINSHIPS[kinship]
    names = shuffled(THINGS, rng)[:nodes]
    subject, root = names[0], names[up]
    parents = dict(pairwise(names[: up + 1]))
    parents |= {child: parent for parent, child in pairwise(names[up : up + down + 1])}
    for count in range(up + down + 1, nodes):
        if rng.random() < _NEW_ROOT_CHANCE:
            parents[root] = names[count]
            root = names[count]
        else:
            parents[names[count]] = one_of(names[:count], rng)
    relatives = [name for name in names if _generations(parents, subject, name) == (up, down)]
    return tree_row(dict(shuffled(list(parents.items()), rng)), subject, kinship, relatives)


def _generations(parents: dict[str, str], a: str, b: str) -> tuple[int, int]:
    """From each node up to the nearest ancestor that they share."""
    first, second = _lineage(parents, a), _lineage(parents, b)
    shared = len(set(first) & set(second))
    return len(first) - shared, len(second) - shared


def _lineage(parents: dict[str, str], node: str) -> list[str]:
    return [node, *_lineage(parents, parents[node])] if node in parents else [node]
