"""A witness or a refutation, in a sentence of English."""

from collections.abc import Mapping, Sequence

from roomspace.calculi.calculus import StoryView
from roomspace.solver.facts import AnyFact, clause, stated
from roomspace.solver.witnesses import Witness


def explain_witness(
    witness: Witness,
    claim: AnyFact | None = None,
    view: StoryView = "top_down",
    aliases: Mapping[str, str] | None = None,
) -> str:
    """`aliases` renames the witness's objects. The claim has the names to be shown already."""
    if not witness:
        return "There are no facts to contradict."
    opening = f"The {clause(claim, view, 'can be')}" if claim else "The facts can all be true"
    return f"{opening}: {witness.described(view, aliases or {})}."


def explain_core(
    core: Sequence[AnyFact], claim: AnyFact | None = None, view: StoryView = "top_down"
) -> str:
    if claim is None:
        return f"It cannot be {'both ' * (len(core) == 2)}that {stated(core, view)}."
    reason = stated(core, view) if core else "no tiles of the grid are so related"
    return f"The {clause(claim, view, 'cannot be')}, because {reason}."
