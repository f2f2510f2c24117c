"""Facts about named things, and their English."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from roomspace.calculi.calculus import OTHER, StoryView, phrase_about, split_phrase
from roomspace.calculi.registry import BUILT_IN, find_relation

Triple = tuple[str, str, str]  # Subject, code, object.


class Fact(NamedTuple):
    """Reads "subject is relation of object". Several codes mean any one of them."""

    subject: str
    relation: str | Sequence[str]
    object: str


AnyFact = tuple[str, str | Sequence[str], str]


def clause(fact: AnyFact, view: StoryView, verb: str = "is") -> str:
    subject, relation, other = fact
    if isinstance(relation, str):
        before, after = _built_in_phrases(view).get(relation) or split_phrase(
            _phrase(relation, view)
        )
        return f"{subject} {verb} {before} the {other}{after}"
    phrases = [_phrase(code, view) for code in relation]
    if any(OTHER in phrase for phrase in phrases):
        return f"{subject} {verb} " + ", or ".join(phrase_about(p, f"the {other}") for p in phrases)
    return f"{subject} {verb} {' or '.join(phrases)} the {other}"


def stated(facts: Sequence[AnyFact], view: StoryView) -> str:
    clauses = [f"the {clause(fact, view)}" for fact in facts]
    if all(map(str.endswith, clauses, [fact[2] for fact in facts])):
        return listed(clauses)
    return "; and ".join(clauses)  # A phrase that goes on after its object has an "and" of its own.


def listed(parts: list[str]) -> str:
    return parts[0] if len(parts) == 1 else f"{', '.join(parts[:-1])} and {parts[-1]}"


def _phrase(code: str, view: StoryView) -> str:
    calculus, index = find_relation(code)
    return calculus.words(calculus.codes[index], view).phrase


@cache
def _built_in_phrases(view: StoryView) -> dict[str, tuple[str, str]]:
    """A plug-in's are not kept, since it may be unloaded and another take its name."""
    return {code: split_phrase(c.words(code, view).phrase) for c in BUILT_IN for code in c.codes}
