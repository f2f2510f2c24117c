import re

import pytest

from roomspace.tasks.stories import grammar
from roomspace.tasks.stories.kinds import find_kind
from roomspace.tasks.stories.vocabulary import vocabulary_for
from roomspace.tasks.stories.wordings import Wording

# Every word that a rewording may add or drop, and the word that it stands for, if any.
MEANINGS = {
    **dict.fromkeys(["a", "and", "at", "both", "in", "of", "on", "the", "to", "with", "as"], ""),
    **dict.fromkeys(["placed", "somewhere", "very", "wholly", "just", "away", "region"], ""),
    **dict.fromkeys(["due", "exactly", "straight", "or", "less", "edge"], ""),
    **dict.fromkeys(["approximately", "more"], "roughly"),
    **dict.fromkeys(["observed", "sighted"], "seen"),
    **dict.fromkeys(["within", "contained"], "inside"),
    **dict.fromkeys(["containing", "encompassing"], "enclosing"),
    **dict.fromkeys(["partially", "partial"], "partly"),
    **dict.fromkeys(["sharing", "coinciding", "coincident"], "same"),
    "separate": "apart",
    "contact": "touching",
    "overlap": "overlapping",
}


def meaning(phrase):
    return {MEANINGS.get(word, word) for word in phrase.split()} - {""}


@pytest.mark.parametrize("name", ["o2+d5", "cone", "one_cross", "tpcc", "rcc8"])
def test_a_rewording_says_what_the_phrase_says(name):
    kind = find_kind(name)
    for view in kind.views:
        for phrase, *others in vocabulary_for(kind, view, Wording(is_varied=True)).phrases.values():
            assert all(meaning(other) == meaning(phrase) for other in others), others


def test_each_wall_clause_says_against_or_denies_it():
    assert all(
        "against" in form and not re.search("not|away", form) for form in grammar.WALLS["TPP"]
    )
    assert all(re.match("not against|away from", form) for form in grammar.WALLS["NTPP"])
