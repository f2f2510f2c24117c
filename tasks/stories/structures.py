"""A network's structure: what is left of it without its names and its order."""

from collections.abc import Sequence

from roomspace.calculi.calculus import ROOM
from roomspace.core.errors import BadInput, quoted
from roomspace.core.seeding import stable_hash
from roomspace.tasks.stories.converses import converses_of
from roomspace.tasks.stories.kinds import StoryKind
from roomspace.tasks.stories.networks import StoryNetwork, Triple

_OWNERS = ("train", "train", "validation", "test")  # Each has a quarter of all structures.


def structure_of(kind: StoryKind, facts: Sequence[Triple], ends: Sequence[str] = ()) -> str:
    """A hash that is the same however the objects are named, and the facts ordered or turned.

    Objects are told apart by their facts and then by their neighbours' facts, until that adds
    nothing. Two different networks could share a hash only if they have cycles.
    """
    converses = {code: back for c in kind.pairs for code, back in (converses_of(c) or {}).items()}
    arcs: dict[str, list[tuple[str, str]]] = {}
    for a, code, b in facts:
        arcs.setdefault(a, []).append((code, b))
        arcs.setdefault(b, []).append((converses.get(code, f"~{code}"), a))
    roles = {name: role for role, name in enumerate((ROOM, *ends), 1)}
    colours, rounds = {name: roles.get(name, 0) for name in arcs}, []
    while True:
        looks = {
            name: (colours[name], *sorted((code, colours[other]) for code, other in arcs[name]))
            for name in arcs
        }
        rounds.append(sorted(looks.values()))
        ranks = {look: rank for rank, look in enumerate(dict.fromkeys(rounds[-1]))}
        if len(ranks) == len(set(colours.values())):
            return f"{stable_hash(rounds) >> 64:016x}"
        colours = {name: ranks[look] for name, look in looks.items()}


def question_structure(kind: StoryKind, network: StoryNetwork) -> str:
    return structure_of(kind, network.facts, (network.subject, network.object))


def is_owned(structure: str, split: str) -> bool:
    """Whether `--disjoint` gives a structure to this split. The hash alone decides."""
    if split not in _OWNERS:
        raise BadInput(
            f"--disjoint shares the networks among the splits train, validation and test, "
            f"so the split cannot be {quoted(split)}"
        )
    return _OWNERS[int(structure, 16) % len(_OWNERS)] == split
