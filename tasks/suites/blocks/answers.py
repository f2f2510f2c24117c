"""Answer a question from what is certain, impossible or open about each pair of shapes."""

from collections.abc import Callable

from roomspace.core.compass import PAGE_WORDS, STRAIGHT_STEPS, Step
from roomspace.tasks.answers.writing import NO, YES
from roomspace.tasks.suites.blocks.story import (
    BOTH,
    NEITHER,
    NONE,
    OPEN,
    BlockQuestion,
    BlockStory,
    form_of,
    letter_of,
    shapes_in,
)

Decide = Callable[[str, Step, str], str]
"""Says YES, NO or OPEN to "a is wholly to that side of b"."""


def answer_to(question: BlockQuestion, story: BlockStory, decide: Decide) -> list[str] | None:
    """None for a choice of objects where one is settled and the other open.

    "Every" and "at least one" can be settled shape by shape. All the claims share a landmark and
    a direction, and a cycle of orders passes that landmark's edge only once.
    """
    kind, step, subjects, landmark, quantifier = question
    if step is None:
        certain = [s for s in STRAIGHT_STEPS if decide(subjects[0], s, landmark) == YES]
        return [PAGE_WORDS[s] for s in certain] or [OPEN]
    if kind == "choose-object":
        first, second = (decide(shape, step, landmark) for shape in subjects)
        outcomes = {(YES, NO): subjects[0], (NO, YES): subjects[1]}
        outcomes |= {(YES, YES): BOTH, (NO, NO): NEITHER, (OPEN, OPEN): OPEN}
        return [outcomes[first, second]] if (first, second) in outcomes else None
    if quantifier == "the":
        return [decide(subjects[0], step, landmark)]
    held = shapes_in(story)
    if kind == "yes-no":
        said = {decide(s, step, landmark) for s in held[None] if form_of(s) == subjects[0]}
        precedence = (NO, OPEN, YES) if quantifier == "every" else (YES, OPEN, NO)
        return [min(said, key=precedence.index)]
    decisions = {shape: decide(shape, step, landmark) for shape in held[None]}
    blocks = [b for b, shapes in held.items() if b and YES in map(decisions.get, shapes)]
    return sorted(map(letter_of, blocks)) or [OPEN if OPEN in decisions.values() else NONE]
