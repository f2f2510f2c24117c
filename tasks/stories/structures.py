"""A network's structure: what is left of it without its names and its order."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import count

from roomspace.calculi.calculus import ROOM
from roomspace.core.seeding import stable_hash
from roomspace.tasks.stories.converses import converses_of
from roomspace.tasks.stories.kinds import StoryKind
from roomspace.tasks.stories.networks import StoryNetwork, Triple
from roomspace.tasks.stories.settings import DISJOINT_SHARES


def structure_of(kind: StoryKind, facts: Sequence[Triple], ends: Sequence[str] = ()) -> str:
    """A hash that is the same however the objects are named, and the facts ordered or turned.

    Objects are told apart by their facts and then by their neighbours' facts, until that adds
    nothing. Two different networks could share a hash only if they have cycles.
    """
    converses = _converses(kind)
    arcs: dict[str, list[tuple[str, str]]] = {}
    for a, code, b in facts:
        arcs.setdefault(a, []).append((code, b))
        arcs.setdefault(b, []).append((converses.get(code) or f"~{code}", a))
    roles = {name: role for role, name in enumerate((ROOM, *ends), 1)}
    colours, rounds = {name: roles.get(name, 0) for name in arcs}, []
    while True:
        looks = [
            (colours[name], *sorted([(code, colours[other]) for code, other in own]))
            for name, own in arcs.items()
        ]
        rounds.append(sorted(looks))
        ranks = dict(zip(dict.fromkeys(rounds[-1]), count()))
        if len(ranks) == len(set(colours.values())):
            return f"{stable_hash(rounds) >> 64:016x}"
        colours = dict(zip(arcs, map(ranks.__getitem__, looks), strict=True))


@lru_cache(maxsize=256)
def _converses(kind: StoryKind) -> dict[str, str]:
    return {code: back for c in kind.pairs for code, back in (converses_of(c) or {}).items()}


def question_structure(kind: StoryKind, network: StoryNetwork) -> str:
    return structure_of(kind, network.facts, (network.subject, network.object))


def is_owned(structure: str, split: str) -> bool:
    """Whether `--disjoint` gives a structure to this split. The hash alone decides."""
    return DISJOINT_SHARES[int(structure, 16) % len(DISJOINT_SHARES)] == split
