"""Whether a whole story can be true."""

from roomspace.calculi.grid import DEFAULT_TILES, FINE_SIDE
from roomspace.solver.networks import ConstraintNetwork
from roomspace.solver.witnesses import Witness
from roomspace.tasks.stories.networks import StoryNetwork, Triple
from roomspace.tasks.stories.settings import NetworkSpec


def prove_consistency(
    network: StoryNetwork, spec: NetworkSpec
) -> tuple[Witness | tuple[Triple, ...], bool]:
    """A witness or else a minimal contradiction, and whether the finest grid agrees."""
    story = ConstraintNetwork(network.facts, d=spec.d or DEFAULT_TILES)
    witness = story.witness(order=network.names)
    stable = can_hold(network.facts, FINE_SIDE**2) == (witness is not None)
    if witness is None:
        return tuple((a, str(code), b) for a, code, b in story.core()), stable
    return witness, stable


def can_hold(facts: tuple[Triple, ...], d: int | None) -> bool:
    return ConstraintNetwork(facts, d=d or DEFAULT_TILES).possible()
