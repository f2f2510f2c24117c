"""Mark a reply, which may say "upper-left" for two directions, or name two shapes for "both"."""

import re

from roomspace.core.compass import PAGE_WORDS, STEPS
from roomspace.core.records import Row
from roomspace.tasks.answers.choices import read_choices
from roomspace.tasks.answers.final import final_answer
from roomspace.tasks.answers.marking import UNPARSED, Mark
from roomspace.tasks.suites.blocks.story import BOTH, NEITHER

_HALVES = {PAGE_WORDS[x, y]: (PAGE_WORDS[0, y], PAGE_WORDS[x, 0]) for x, y in STEPS if x and y}


def mark(row: Row, reply: str) -> Mark:
    choices = list(row["choices"])
    named = read_choices(reply, [*choices, *_HALVES] if row["kind"] == "find-relation" else choices)
    if named is None:
        return UNPARSED
    said = tuple(dict.fromkeys(half for word in named for half in _HALVES.get(word, (word,))))
    line = final_answer(reply) or ""
    names_both = BOTH in choices and set(said) - {BOTH} == set(choices[:2])
    if names_both and not re.search(r"\bor\b|/", line):
        said = (BOTH,)
    elif said[0] == NEITHER and re.search(r"\bnor\b", line):
        said = (NEITHER,)
    return Mark(said, float(set(said) == set(row["answer"])))
