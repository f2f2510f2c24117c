"""Facts about named things, and their English."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from roomspace.calculi.calculus import OTHER, Calculus, StoryView, phrase_about
from roomspace.calculi.registry import CALCULI, find_relation

Triple = tuple[str, str, str]  # Subject, code, object.


class Fact(NamedTuple):
    """Reads "subject is relation of object". Several codes mean any one of them."""

    subject: str
    relation: str | Sequence[str]
    object: str


def clause(fact: Fact, view: StoryView, verb: str = "is") -> str:
    subject, relation, other = fact
    if isinstance(relation, str):
        return f"{subject} {verb} {phrase_about(_phrase(relation, view), f'the {other}')}"
    phrases = [_phrase(code, view) for code in relation]
    if any(OTHER in phrase for phrase in phrases):
        return f"{subject} {verb} " + ", or ".join(phrase_about(p, f"the {other}") for p in phrases)
    return f"{subject} {verb} {' or '.join(phrases)} the {other}"


def stated(facts: Sequence[Fact], view: StoryView) -> str:
    clauses = [f"the {clause(fact, view)}" for fact in facts]
    if all(text.endswith(fact.object) for text, fact in zip(clauses, facts, strict=True)):
        return listed(clauses)
    return "; and ".join(clauses)  # A phrase that goes on after its object has an "and" of its own.


def listed(parts: list[str]) -> str:
    return parts[0] if len(parts) == 1 else f"{', '.join(parts[:-1])} and {parts[-1]}"


def _phrase(code: str, view: StoryView) -> str:
    # A plug-in may be unloaded and another take its name, so the cache knows whose code it is.
    return _cached_phrase(code, view, CALCULI.get(code.partition(":")[0]) if ":" in code else None)


@lru_cache(maxsize=1024)
def _cached_phrase(code: str, view: StoryView, owner: Calculus | None) -> str:
    calculus, index = find_relation(code)
    return calculus.words(calculus.codes[index], view).phrase
