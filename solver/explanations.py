"""A witness or a refutation, in a sentence of English."""

from collections.abc import Sequence
from functools import lru_cache

from roomspace.calculi.calculus import Calculus, View
from roomspace.calculi.registry import CALCULI, find_relation
from roomspace.calculi.zone import ANYWHERE
from roomspace.solver.networks import Fact, Placement


def explain_witness(
    witness: Placement | Sequence[Fact], claim: Fact | None = None, view: View = "top_down"
) -> str:
    if not witness:
        return "There are no facts to contradict."
    opening = f"The {_clause(claim, view, 'can be')}" if claim else "The facts can all be true"
    if isinstance(witness, dict):
        places = listed([f"the {name} on {tile}" for name, tile in witness.items()])
        return f"{opening}: put {places}, as (column, row) from 0 in the south-west."
    return f"{opening}: it may be that {stated(witness, view)}."


def explain_core(core: Sequence[Fact], claim: Fact | None = None, view: View = "top_down") -> str:
    if claim is None:
        return f"It cannot be {'both ' * (len(core) == 2)}that {stated(core, view)}."
    reason = stated(core, view) if core else "no tiles of the grid are so related"
    return f"The {_clause(claim, view, 'cannot be')}, because {reason}."


def _clause(fact: Fact, view: View, verb: str = "is") -> str:
    subject, relation, other = fact
    if isinstance(relation, str):
        return f"{subject} {verb} {_phrase(relation, view)} the {other}"
    return f"{subject} {verb} {' or '.join(_phrase(code, view) for code in relation)} the {other}"


def _phrase(code: str, view: View) -> str:
    # A plug-in may be unloaded and another take its name, so the cache knows whose code it is.
    return _cached_phrase(code, view, CALCULI.get(code.partition(":")[0]) if ":" in code else None)


@lru_cache(maxsize=1024)
def _cached_phrase(code: str, view: View, owner: Calculus | None) -> str:
    if code.strip().upper() == ANYWHERE:
        return "in"
    calculus, index = find_relation(code)
    return calculus.words(calculus.codes[index], view).phrase


def stated(facts: Sequence[Fact], view: View) -> str:
    return listed([f"the {_clause(fact, view)}" for fact in facts])


def listed(parts: list[str]) -> str:
    return parts[0] if len(parts) == 1 else f"{', '.join(parts[:-1])} and {parts[-1]}"
