"""Which way a relation typically points, and how far: all that a rule of thumb knows of it."""

from functools import lru_cache

import numpy as np

from roomspace.calculi.boxes import BoxCalculus, every_order
from roomspace.calculi.calculus import Calculus, GridCalculus
from roomspace.calculi.cardinal import CARDINAL
from roomspace.calculi.domains import TILE
from roomspace.calculi.grid import Integers, all_tiles
from roomspace.tasks.stories.converses import converses_of
from roomspace.tasks.stories.kinds import StoryKind
from roomspace.tasks.stories.search.compiled.offers import Floats
from roomspace.tasks.stories.search.link_tables import depends_on_offset

_SIDE = 12
_FAINT = 0.3  # Of its typical length. A relation whose mean step is shorter points nowhere.
_NO_BEARING = 100.0


@lru_cache(maxsize=256)
def typical_steps(calculus: Calculus) -> Floats:
    """For each relation, a unit step east and north, or none, and its length beside the others'.

    For a place the step is from the room's middle, in thirds. The last row is for no fact.
    """
    steps = np.tile([0.0, 0.0, 1.0], (len(calculus.codes) + 1, 1))
    if not (samples := _samples(calculus)):
        return steps
    offsets, table, weights = samples
    for index, step in enumerate(steps[:-1]):
        if not (found := offsets[table == index]).size:
            continue
        mean, length = (np.average(x, weights=weights[table == index]) for x in (found, abs(found)))
        if abs(mean) > _FAINT * length:
            mean /= abs(mean) if calculus.between_objects else _SIDE / 3
            step[:2] = mean.real, mean.imag
        step[2] = np.abs(found).mean() / np.abs(offsets).mean()
    return steps.round(6)  # So that the order of additions decides nothing.


def _samples(calculus: Calculus) -> tuple[np.ndarray, np.ndarray, Floats] | None:
    """Steps as complex numbers, the relation that each is an example of, and how much it counts."""
    if isinstance(calculus, BoxCalculus):  # Between centres, with up taken for north.
        a, b = every_order()
        return (a - b).mean(axis=-1) @ [1, 1j, 1j], calculus.table, np.ones(calculus.table.shape)
    if not (isinstance(calculus, GridCalculus) and calculus.domain is TILE):
        return None
    tiles, table = all_tiles(_SIDE) @ [1, 1j], calculus.table(_SIDE)
    offsets = tiles - tiles.mean()
    if not calculus.between_objects:
        return offsets, table, np.ones(len(tiles))
    middle = np.abs(offsets.real) < 1  # From the middle columns, a line of sight runs north.
    offsets = tiles[:, None] - tiles[middle]
    # The walls cut off long steps more on one side than on another, so short ones count most.
    return offsets, table[:, middle], 0.3 ** np.abs(offsets)


@lru_cache(maxsize=256)
def bearings_of(calculus: Calculus) -> Floats:
    """For each relation, its step east and north, and that in radians clockwise from north."""
    east, north, _ = typical_steps(calculus)[:-1].T
    angle = np.where((east != 0) | (north != 0), np.arctan2(east, north).round(6), _NO_BEARING)
    return np.column_stack([east, north, angle])


@lru_cache(maxsize=256)
def guess_weights(kind: StoryKind) -> Floats:
    """What it costs that a guess tells a Yes from a No. See `offers.GUESSES` for their order.

    No weight goes to one that is the very reasoning that the kind tests.
    """
    axes = 0.0 if kind.asked is CARDINAL else 1.0
    ends = 0.0 if depends_on_offset(kind.asked) else 2.5  # Elsewhere the axes are alike.
    places = 0.5 if len(kind.places) > 1 else 0.0
    link = 1.5 if kind.pairs or places else 0.0
    return np.array([1.5, 0.3, link, link, places, axes, ends, ends])


@lru_cache(maxsize=256)
def hints_of(kind: StoryKind) -> tuple[Floats, Integers]:
    """By stated calculus and index, the typical step and two masks of one bit. The last is no fact.

    The second mask is the same whichever way round the pair is told, where that changes nothing.
    The lowest bit is left free, to mark a link that is told backwards.
    """
    shape, used = (len(kind.stated), max(len(c.codes) for c in kind.stated) + 1), 0
    steps, masks = np.tile([0.0, 0.0, 1.0], (*shape, 1)), np.zeros((*shape, 2), np.int64)
    for place, calculus in enumerate(kind.stated):
        codes, converses = calculus.codes, converses_of(calculus) or {}
        steps[place, : len(codes)] = typical_steps(calculus)[:-1]
        if calculus.between_objects and calculus is not kind.asked:  # It adds only a length.
            steps[place, :, :2] = 0
        indices = [(i, min(i, codes.index(converses.get(c, c)))) for i, c in enumerate(codes)]
        masks[place, : len(codes)] = 2 << (np.array(indices, np.int64) + used) % 62
        used += len(codes)
    return steps, masks
