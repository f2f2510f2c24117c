"""What one search of a room is for, and what the next is for if it finds nothing."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from roomspace.calculi.calculus import Calculus
from roomspace.calculi.domains import POSE, REGION, TILE
from roomspace.calculi.grid import Integers
from roomspace.tasks.stories.kinds import StoryKind
from roomspace.tasks.stories.relations import SceneRelations
from roomspace.tasks.stories.search.compiled.offers import USELESS, Floats
from roomspace.tasks.stories.search.compiled.twin_costs import LONE
from roomspace.tasks.stories.search.link_tables import depends_on_offset
from roomspace.tasks.stories.search.story_parts import dropped_calculi
from roomspace.tasks.stories.settings import NetworkSpec, longest_chain

_ATTEMPTS = 4  # All but the last two insist on Nos that need all that they should.
_THOROUGH, _RARE = 3, 6  # The effort for regions, and for a No that few chains give.
_ROUNDS, _RARE_ROUNDS = 4, 2  # A rare No comes of the right short chain, or not at all.
_FEW_RELATIONS = 10  # Their chains are soon all solved and remembered, so more can be tried.
_USUAL_HOPS = 3  # With fewer, every fact of the chain names one of the two objects.
_ROOMY = 2  # A chain of set length wants this many pieces of furniture for each of its objects.
_MUST, _MAY = 24.0, 0.1  # The cost of a No that does without a part of the story.

# A stable No seldom needs both places and pairs, and with exact directions it never does. So half
# are to need each. These are the shares of sampled rooms in which the search finds a No that needs
# all the pairs' calculi, where that is far from every room.
_FOUND = {"o2+d2+layout": 0.52, "o2+d3+layout": 0.73}


class Aim(NamedTuple):
    things: Integers
    """Those that the story may speak of."""
    hops: int
    demands: Floats
    """For each part of the story, the cost of a No that does without it."""
    limit: float
    """The most that twins may cost, or that a No may lack."""
    effort: int
    """How many times the usual number of chains to try."""
    rounds: int
    """Batches of the longest chains, at most."""
    is_lenient: bool = False
    needs_places: bool = False


def aims_for(room: SceneRelations, spec: NetworkSpec, rng: np.random.Generator) -> Iterator[Aim]:
    kind, things = spec.kind, room.subjects(spec)
    if kind.domain.on_grid and len(room.furniture) >= _ROOMY * spec.n:
        things = room.furniture
    needed = kind.pairs or kind.places
    if kind.places and kind.pairs and not spec.hops:
        if rng.random() < 0.5 / _FOUND.get(kind.name, 1):
            is_rare = len(kind.pairs) > 1
            hops = longest_chain(spec.n, spec.m) if is_rare else _some_hops(spec, rng)
            work = (_RARE, _RARE_ROUNDS) if is_rare else (1, _ROUNDS)
            yield Aim(things, hops, _demands(kind, needed, hops), _MUST / 2, *work)
        needed = kind.places
    for attempt in range(1, _ATTEMPTS + 1):
        hops = spec.hops or _some_hops(spec, rng)
        limit = LONE if attempt < _ATTEMPTS - 1 else USELESS
        effort = _effort(kind)
        yield Aim(
            things,
            hops,
            _demands(kind, needed, hops),
            limit,
            effort,
            _ROUNDS,
            attempt > 1,
            needed is kind.places,
        )
        things = room.subjects(spec)


def _effort(kind: StoryKind) -> int:
    if kind.domain in (TILE, REGION):
        return 1 if kind.domain is TILE else _THOROUGH
    # Most chains of poses cannot be told, for want of a heading.
    return 2 if kind.domain is POSE or len(kind.asked.codes) < _FEW_RELATIONS else 1


def _some_hops(spec: NetworkSpec, rng: np.random.Generator) -> int:
    """Where no pairs are stated, the chain is the two objects."""
    longest = longest_chain(spec.n, spec.m) if spec.m else 1
    if not depends_on_offset(spec.kind.asked):  # Weak calculi soon allow everything.
        longest = min(longest, _USUAL_HOPS)
    return int(rng.integers(min(_USUAL_HOPS, longest), longest + 1))


@lru_cache(maxsize=1024)
def _demands(kind: StoryKind, needed: tuple[Calculus, ...], hops: int) -> Floats:
    """The last part is the middle of the chain. In a story of regions, decoys stand in for it."""
    has_middle = needed == kind.pairs and hops >= _USUAL_HOPS and kind.domain is not REGION
    musts = [calculus in needed if calculus else has_middle for calculus in dropped_calculi(kind)]
    return np.where(musts, _MUST, _MAY)
