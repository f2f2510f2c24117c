"""A witness or a refutation, in a sentence of English."""

from collections.abc import Sequence

from roomspace.calculi.calculus import ROOM, View
from roomspace.solver.networks import Fact, Placement, options_of


def explain_witness(
    witness: Placement | Sequence[Fact], claim: Fact | None = None, view: View = "top_down"
) -> str:
    if not witness:
        return "There are no facts to contradict."
    opening = f"The {_clause(claim, view, 'can be')}" if claim else "The facts can all be true"
    if isinstance(witness, dict):
        places = _listed([f"the {name} on {tile}" for name, tile in witness.items()])
        return f"{opening}: put {places}, as (column, row) from 0 in the south-west."
    return f"{opening}: it may be that {_stated(witness, view)}."


def explain_core(core: Sequence[Fact], claim: Fact | None = None, view: View = "top_down") -> str:
    if claim is None:
        return f"It cannot be {'both ' * (len(core) == 2)}that {_stated(core, view)}."
    reason = _stated(core, view) if core else "no tiles of the grid are so related"
    return f"The {_clause(claim, view, 'cannot be')}, because {reason}."


def _clause(fact: Fact, view: View, verb: str = "is") -> str:
    phrases = [c.words(c.codes[index], view).phrase for c, index in options_of(fact)]
    if not phrases:
        return f"{fact.subject} {verb} in the {ROOM}"
    return f"{fact.subject} {verb} {' or '.join(phrases)} the {fact.object}"


def _stated(facts: Sequence[Fact], view: View) -> str:
    return _listed([f"the {_clause(fact, view)}" for fact in facts])


def _listed(parts: list[str]) -> str:
    return parts[0] if len(parts) == 1 else f"{', '.join(parts[:-1])} and {parts[-1]}"
