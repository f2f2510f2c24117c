"""Make items about blocks: choose the answer, then search scenes for a question that has it."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import Field

from roomspace.core.compass import PAGE_WORDS, STEPS, STRAIGHT_STEPS, Step, opposite
from roomspace.core.ranges import Numbers, Words
from roomspace.core.records import Row
from roomspace.core.seeding import Seed, one_of, shuffled
from roomspace.tasks.answers.writing import NO, YES
from roomspace.tasks.options import TaskOptions, among, within
from roomspace.tasks.suites.balancing import balanced_rows
from roomspace.tasks.suites.blocks import story as words
from roomspace.tasks.suites.blocks.answers import answer_to
from roomspace.tasks.suites.blocks.picture import drawn
from roomspace.tasks.suites.blocks.scene import BlockScene, SceneSize
from roomspace.tasks.suites.blocks.story import (
    OPEN,
    QUANTIFIERS,
    BlockQuestion,
    BlockStory,
    form_of,
)

KINDS = tuple(words.QUESTION_TYPES)

_QUESTIONS_PER_SCENE = 60
_PLACES = ("first", "second")
# Each kind has about nine outcomes, so that the kinds are equally common.
_OUTCOMES = {
    "yes-no": [YES, NO, OPEN],
    "find-relation": [*(PAGE_WORDS[step] for step in STEPS), OPEN],
    "find-block": ["one", "several", words.NONE, OPEN] * 2,
    "choose-object": [*_PLACES, words.BOTH, words.NEITHER, OPEN] * 2,
}


class BlocksOptions(TaskOptions):
    kinds: Annotated[Words, among("kind", KINDS)] = Field(
        KINDS, description=f"The kinds of question: {', '.join(KINDS)}."
    )
    blocks: Annotated[Numbers, within(2, 4)] = Field(
        (2, 3), description="How many blocks lie directly on the page, from 2 to 4."
    )
    depth: Annotated[Numbers, within(1, 3)] = Field(
        (1, 2), description="How deeply blocks are nested, from 1 (not at all) to 3."
    )
    shapes: Annotated[Numbers, within(3, 5)] = Field(
        (3,), description="How many shapes lie directly in each block, from 3 to 5."
    )


class _BlocksSpec(NamedTuple):
    size: SceneSize
    kind: str
    quantifier: str | None
    outcome: str


def items(options: BlocksOptions, seed: Seed) -> Iterator[Row]:
    groups = [
        [
            _BlocksSpec(SceneSize(*size), kind, quantifier, outcome)
            for quantifier in (QUANTIFIERS if kind == "yes-no" else [None])
            for outcome in _OUTCOMES[kind]
            # With all four quarters filled, no block is alone on its side of the page.
            if (outcome, size[0]) != (words.NONE, 4)
        ]
        for size in product(options.blocks, options.depth, options.shapes)
        for kind in options.kinds
    ]
    return balanced_rows("blocks", seed, groups, _item)


def _item(spec: _BlocksSpec, rng: np.random.Generator) -> Row | None:
    scene = BlockScene(spec.size, rng)
    story, decide = scene.story, NestingSolver(scene.story).decide
    shapes = words.shapes_in(story)[None]
    told = {frozenset((a, b)) for group in story for a, _, b in group.orders}
    aims = list(product(shapes, STRAIGHT_STEPS))
    if spec.outcome == words.NONE:  # Only a shape at an edge can have nothing beyond it.
        aims = [contact for group in story for contact in group.contacts.items()]
    for landmark, step in shuffled(aims, rng)[:_QUESTIONS_PER_SCENE]:
        question = _question(spec, landmark, step, shapes, rng)
        if not question or any({s, question.landmark} in told for s in question.subjects):
            continue
        answer = answer_to(question, story, decide)
        if answer and answer[0] in question.subjects and spec.outcome in _PLACES:
            # Either shape can be named first, which halves the search for this rarest answer.
            others = [shape for shape in question.subjects if shape != answer[0]]
            others.insert(_PLACES.index(spec.outcome), answer[0])
            question = question._replace(subjects=tuple(others))
        if answer and _outcome(question, answer) == spec.outcome:
            return {
                **words.columns_of(story, question),
                "answer": answer,
                "image": {"bytes": drawn(scene.boxes), "path": None},
                "boxes": [{"name": name, **box._asdict()} for name, box in scene.boxes.items()],
            }
    return None


def _question(
    spec: _BlocksSpec, landmark: str, step: Step, shapes: list[str], rng: np.random.Generator
) -> BlockQuestion | None:
    others = [shape for shape in shapes if shape != landmark]
    others.remove(first := one_of(others, rng))
    if spec.kind == "find-relation":
        return BlockQuestion(spec.kind, None, (first,), landmark)
    if spec.kind == "find-block":
        return BlockQuestion(spec.kind, step, (), landmark)
    if spec.kind == "choose-object":
        return BlockQuestion(spec.kind, step, (first, one_of(others, rng)), landmark)
    if spec.quantifier == "the":
        return BlockQuestion(spec.kind, step, (first,), landmark, spec.quantifier)
    form = form_of(first)
    if form == form_of(landmark) or [*map(form_of, shapes)].count(form) < 2:
        return None
    return BlockQuestion(spec.kind, step, (form,), landmark, spec.quantifier)


def _outcome(question: BlockQuestion, answer: list[str]) -> str:
    """The class of answer that is balanced."""
    if answer[0] in (OPEN, words.NONE) or question.kind == "yes-no":
        return answer[0]
    if question.kind == "find-block":
        return "one" if len(answer) == 1 else "several"
    if question.kind == "choose-object":
        places = dict(zip(question.subjects, _PLACES, strict=True))
        return places.get(answer[0], answer[0])
    steps = [step for step in STRAIGHT_STEPS if PAGE_WORDS[step] in answer]
    return PAGE_WORDS[sum(x for x, _ in steps), sum(y for _, y in steps)]


class NestingSolver:
    """Reasons from the nesting: two shapes lie as the two things of one group that hold them."""

    def __init__(self, story: BlockStory) -> None:
        self._contacts = {name: edge for group in story for name, edge in group.contacts.items()}
        self._lineages: dict[str | None, list[str]] = {None: []}
        self._next: dict[tuple[str, Step], list[str]] = defaultdict(list)
        for owner, members, _, orders in story:
            self._lineages |= {name: [*self._lineages[owner], name] for name in members}
            for a, (x, y), b in orders:
                for step in (x, 0), (0, y):
                    self._next[b, step].append(a)
                    self._next[a, opposite(step)].append(b)

    def decide(self, a: str, step: Step, b: str) -> str:
        for x, y in zip(self._lineages[a], self._lineages[b], strict=False):
            if x != y:
                break
        else:
            return NO
        if self._beyond(x, step, y):
            return YES
        # Nothing in a block gets past a shape that touches the block's edge.
        pinned = self._contacts.get(y) == step or self._contacts.get(x) == opposite(step)
        return NO if pinned or self._beyond(y, step, x) else OPEN

    def _beyond(self, a: str, step: Step, b: str) -> bool:
        """Whether a chain of sentences leads from b to a in that direction."""
        onward = self._next.get((b, step))
        return bool(onward and (a in onward or any(self._beyond(a, step, c) for c in onward)))
