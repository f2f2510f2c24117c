"""Mark a reply by the words of the choices, or by the letters that their file gave them."""

import re

from roomspace.core.records import Row
from roomspace.tasks.answers.final import final_answer
from roomspace.tasks.answers.marking import Mark, mark_answer
from roomspace.tasks.suites.own_questions.choices import Choices, by_label, by_words

_BETWEEN_LETTERS = re.compile(r"\s*(?:,\s*and|,|\band\b)\s*")


def mark(row: Row, reply: str) -> Mark:
    """Our prompt shows no letters, but replies that were gathered elsewhere give them."""
    in_words = mark_answer(row, reply)
    choices = Choices(row["choices"], row.get("labels") or [])
    if in_words.answer and set(in_words.answer) <= set(choices.words):
        return in_words
    text = final_answer(reply) or ""
    for parts in [text], _BETWEEN_LETTERS.split(text):
        named = [by_words(part, choices) or _by_letter(part, choices) for part in parts]
        if all(named):
            answer = tuple(dict.fromkeys(filter(None, named)))
            return Mark(answer, float(set(answer) == set(row["answer"])))
    return in_words


def _by_letter(text: str, choices: Choices) -> str | None:
    """A bare number is more likely an answer that is not on offer than a label."""
    return None if text.isdigit() else by_label(text, choices)
