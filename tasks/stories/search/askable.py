"""Which relations may be asked about two objects, whatever the story says of the others."""

from functools import lru_cache

import numpy as np

from roomspace.calculi.calculus import Calculus, PointCalculus
from roomspace.calculi.domains import TILE
from roomspace.calculi.grid import Booleans
from roomspace.calculi.rcc8 import EQ, NTPP, NTPPI, RCC8, TPP, TPPI
from roomspace.tasks.stories.kinds import StoryKind
from roomspace.tasks.stories.relations import SceneRelations
from roomspace.tasks.stories.search.chain_golds import allowed_by_places
from roomspace.tasks.stories.search.link_tables import MAX_SIDE, depends_on_offset
from roomspace.tasks.stories.settings import NetworkSpec
from roomspace.tasks.stories.solving import solver_for

_ALIKE = 0.02  # Sizes within this share of each other could coincide.
_SIMILAR = 1.5  # Up to this ratio of sizes, names do not say which of two things is the larger.


def askable_codes(room: SceneRelations, spec: NetworkSpec, is_lenient: bool) -> Booleans:
    """`[subject, object, answer, relation]`, with No first. Lenience is for sparse rooms.

    Where the two objects make no difference, there is one row for them all.
    """
    kind, askable = spec.kind, _always_askable(spec.kind, spec.side)
    if kind.asked is RCC8:
        askable = askable & _fitting(room, _SIMILAR**3 if is_lenient else _SIMILAR)
        askable &= _past_the_room(room)[:, :, None] | is_lenient
    if spec.hops and kind.places and kind.domain is TILE:  # Or a No would not need the chain.
        masks = allowed_by_places(room, spec)[..., None, None]
        askable = askable & (masks >> np.arange(askable.shape[-1]) & 1 == 1)
    return np.ascontiguousarray(askable)


@lru_cache(maxsize=256)
def _always_askable(kind: StoryKind, side: int) -> Booleans:
    return np.tile(solver_for(kind, side).offered & _is_broad(kind.asked), (1, 1, 2, 1))


def _is_broad(calculus: Calculus) -> Booleans | bool:
    """A line of sight passes exactly through few tiles' centres, and which ones is an accident of
    the grid. So a relation is not asked if its share of all pairs dwindles on a finer grid."""
    if not isinstance(calculus, PointCalculus) or depends_on_offset(calculus):
        return True
    coarse, fine = (1 - np.array(calculus.tightness(side)) for side in (MAX_SIDE, 2 * MAX_SIDE))
    return np.asarray(fine > 0.7 * coarse)


def _fitting(room: SceneRelations, similar: float) -> Booleans:
    """Nobody asks whether a bed could be inside a painting. It is not a No either, or the names
    would give the answer."""
    sizes = np.sort([(thing.size_x, thing.size_z) for thing in room.scene.objects])
    ratios = (sizes[:, None] / np.maximum(sizes, 1e-6)).max(axis=-1)
    inside = np.stack([ratios < similar, ratios < 1], axis=-1)
    fitting = np.ones((*inside.shape, len(RCC8.codes)), np.bool_)
    fitting[..., TPP] = fitting[..., NTPP] = inside
    fitting[..., TPPI] = fitting[..., NTPPI] = inside.transpose(1, 0, 2)
    fitting[..., EQ] = (np.maximum(ratios, ratios.T) < 1 + _ALIKE)[..., None]
    return fitting


def _past_the_room(room: SceneRelations) -> Booleans:
    """What the two objects' own relations to the room leave open."""
    table = room.table(RCC8, 0)
    return np.asarray(RCC8.algebra.composition[table[:-1, -1, None], table[-1, :-1]])
