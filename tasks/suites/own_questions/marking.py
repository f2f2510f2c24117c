"""Mark a reply by the words of the choices, or by the letters that their file gave them."""

import re

from roomspace.core.records import Row
from roomspace.tasks.answers.final import read_answer
from roomspace.tasks.answers.marking import Mark, mark_answer
from roomspace.tasks.answers.markup import plain
from roomspace.tasks.suites.own_questions.choices import Choices, by_label, by_words

_BETWEEN_LETTERS = re.compile(r"\s*(?:,\s*and|,|\band\b)\s*")
_LETTERED_LINE = re.compile(r"^[ *(]*[A-Z][.)]", re.MULTILINE)


def mark(row: Row, reply: str) -> Mark:
    """Our prompt shows no letters, but replies that were gathered elsewhere give them."""
    in_words = mark_answer(row, reply)
    if not row["choices"] or (in_words.answer and set(in_words.answer) <= set(row["choices"])):
        return in_words
    choices = Choices([plain(choice) for choice in row["choices"]], row.get("labels") or [])
    named = read_answer(
        reply, lambda stated: _named(stated.line, choices), lambda text: _opening(text, choices)
    )
    if named is None or len(set(choices.words)) < len(choices.words):
        return in_words
    answer = tuple(row["choices"][choices.words.index(words)] for words in named)
    return Mark(answer, float(set(answer) == set(row["answer"])))


def _opening(text: str, choices: Choices) -> list[str] | None:
    """The first line counts, unless the reply is going through the choices one by one."""
    first, _, rest = text.partition("\n")
    return None if _LETTERED_LINE.search(rest) else _named(plain(first), choices)


def _named(line: str, choices: Choices) -> list[str] | None:
    """A bare number is more likely an answer that is not on offer than a label."""
    for parts in [line], [line.rstrip(". ")], _BETWEEN_LETTERS.split(line):
        named = [
            by_words(part, choices) or (None if part.isdigit() else by_label(part, choices))
            for part in parts
        ]
        if all(named):
            return list(dict.fromkeys(filter(None, named)))
    return None
