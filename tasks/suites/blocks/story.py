"""What a story about blocks says, and its words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from roomspace.core.compass import PAGE_WORDS, STRAIGHT_STEPS, Step, page_phrase
from roomspace.core.records import Row
from roomspace.scenes.names import with_article
from roomspace.tasks.answers.writing import NO, YES, ask_for, ask_for_one
from roomspace.tasks.suites.links import Link, facts_of
from roomspace.tasks.suites.prompts import texts

OPEN = "Don't know"
BOTH, NEITHER, NONE = "both", "neither", "none"
EDGES: dict[Step, str] = {(0, 1): "top", (1, 0): "right", (0, -1): "bottom", (-1, 0): "left"}
QUESTION_TYPES = {"yes-no": "yn", "find-relation": "fr", "find-block": "fb", "choose-object": "co"}
QUANTIFIERS = ("the", "every", "at least one")

_CONVENTIONS = (
    "Shapes lie on a page, inside upright rectangles called blocks. A block may hold another "
    "block, and then it also holds all that is in that one. Apart from this, nothing overlaps. "
    "The story lists every block and shape. One thing is to the left of another only if all of it "
    "is further left than all of the other, at any height; right, above and below work alike. "
    "Things may have any size, and what the story does not tell may be either way. A picture, if "
    "you are shown one, is just one arrangement that fits: answer from the story alone."
)
_WHEN_OPEN = f'Say "{OPEN}" if the story leaves it open. '


class Contents(NamedTuple):
    """What lies directly in one block, or on the page. Only such things are compared."""

    owner: str | None
    members: list[str]
    contacts: dict[str, Step]
    """The edge of the owner that a shape is said to touch."""
    orders: list[Link]


BlockStory = Sequence[Contents]
"""From the outside in: the page comes first, and each block after the one that holds it."""


class BlockQuestion(NamedTuple):
    kind: str
    step: Step | None
    """The direction that is asked about, unless that is what is to be found."""
    subjects: tuple[str, ...]
    """The shapes asked about; after "every" and "at least one", a form such as "circle"."""
    landmark: str
    quantifier: str | None = None


def is_block(name: str) -> bool:
    return name.startswith("block ")


def letter_of(block: str) -> str:
    return block.removeprefix("block ")


def form_of(shape: str) -> str:
    return shape.rpartition(" ")[2]


def shapes_in(story: BlockStory) -> dict[str | None, list[str]]:
    """At any depth, for each block and for the page."""
    found: dict[str | None, list[str]] = {}
    for group in reversed(story):
        found[group.owner] = [shape for name in group.members for shape in found.get(name, [name])]
    return found


def columns_of(story: BlockStory, question: BlockQuestion) -> Row:
    """All that is not the answer or the picture."""
    choices, ending = _choices_and_ending(story, question)
    text = "\n".join(" ".join(_sentences(group)) for group in story)
    depths: dict[str | None, int] = {None: 0}
    for group in story:
        depths |= {name: depths[group.owner] + 1 for name in group.members if is_block(name)}
    return {
        "kind": question.kind,
        "question_type": QUESTION_TYPES[question.kind],
        "choices": choices,
        **texts(_CONVENTIONS, text, _question_text(question), ending),
        "facts": [fact for group in story for fact in _facts(group)],
        "asked": question.step and PAGE_WORDS[question.step],
        "quantifier": question.quantifier,
        "blocks": len(story[0].members),
        "depth": max(depths.values()),
        "shapes": sum(not is_block(name) for name in story[-1].members),
    }


def _sentences(group: Contents) -> Iterator[str]:
    names = [name if is_block(name) else with_article(name) for name in group.members]
    yield f"{_opening(group.owner or 'page')} holds {', '.join(names[:-1])} and {names[-1]}."
    for shape, edge in group.contacts.items():
        yield f"The {shape} touches the {EDGES[edge]} edge of {group.owner}."
    for a, step, b in group.orders:
        yield f"{_opening(a)} is {page_phrase(step)} {b if is_block(b) else f'the {b}'}."


def _opening(name: str) -> str:
    return f"Block {letter_of(name)}" if is_block(name) else f"The {name}"


def _facts(group: Contents) -> Iterator[Row]:
    for name in group.members if group.owner else ():
        edge = group.contacts.get(name)
        relation = f"at the {EDGES[edge]} edge" if edge else "inside"
        yield {"subject": name, "relation": relation, "object": group.owner}
    yield from facts_of(group.orders, PAGE_WORDS)


def _question_text(question: BlockQuestion) -> str:
    kind, step, subjects, landmark, quantifier = question
    if step is None:
        return f"Where is the {subjects[0]} relative to the {landmark}?"
    placed = f"{page_phrase(step)} the {landmark}"
    if kind == "yes-no":
        return f"Is {quantifier} {subjects[0]} {placed}?"
    if kind == "find-block":
        return f"Which blocks hold a shape that is {placed}?"
    return f"Which is {placed}: the {subjects[0]} or the {subjects[1]}?"


def _choices_and_ending(story: BlockStory, question: BlockQuestion) -> tuple[list[str], str]:
    if question.kind == "find-relation":
        words = [PAGE_WORDS[step] for step in STRAIGHT_STEPS]
        wanted = f"each of {', '.join(words)} that is certain, separated by commas"
        return [*words, OPEN], ask_for(f'{wanted}, or by "{OPEN}" if not one of them is')
    if question.kind == "find-block":
        letters = sorted(letter_of(group.owner) for group in story if group.owner)
        return [*letters, NONE, OPEN], ask_for(
            "the letter of each block for which this is certain, separated by commas. If there is "
            f'no such block, say "{NONE}" where the story rules out every block, and else "{OPEN}"'
        )
    choices = [YES, NO] if question.kind == "yes-no" else [*question.subjects, BOTH, NEITHER]
    return [*choices, OPEN], _WHEN_OPEN + ask_for_one([*choices, OPEN])
