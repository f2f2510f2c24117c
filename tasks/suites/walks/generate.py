"""Make walks, with the answer as often in one part of the story as in another, and trees."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Annotated

from pydantic import Field

from roomspace.core.ranges import Numbers, Words
from roomspace.core.records import Row
from roomspace.core.seeding import Seed
from roomspace.tasks.options import TaskOptions, among, within
from roomspace.tasks.suites.balancing import balanced_rows
from roomspace.tasks.suites.walks.loops import loop_item
from roomspace.tasks.suites.walks.trees import tree_item
from roomspace.tasks.suites.walks.wording import KINSHIPS, MAPS, TREE

_KINDS = (*MAPS, TREE)


class WalksOptions(TaskOptions):
    maps: Annotated[Words, among("map", _KINDS)] = Field(
        _KINDS, description=f"Any of {', '.join(_KINDS)}."
    )
    places: Annotated[Numbers, within(4, 14)] = Field(
        (6, 8, 10, 12), description="How many places a walk sees, from 4 to 14."
    )
    nodes: Annotated[Numbers, within(8, 40)] = Field(
        (10, 15, 20), description="How many nodes a tree has, from 8 to 40."
    )


def items(options: WalksOptions, seed: Seed) -> Iterator[Row]:
    # A return to either of the last two places would need no map.
    groups: list[list[Callable[..., Row | None]]] = [
        [partial(loop_item, name, places, target) for target in range(places - 2)]
        for name in options.maps
        if name != TREE
        for places in options.places
    ]
    if TREE in options.maps:
        groups += [[partial(tree_item, kin, nodes) for kin in KINSHIPS] for nodes in options.nodes]
    return balanced_rows("walks", seed, groups, lambda make, rng: make(rng))
