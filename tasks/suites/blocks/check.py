"""Read a prompt about blocks, and solve it in the point algebra."""

import re
from collections import defaultdict
from collections.abc import Iterator

from roomspace.core.compass import STRAIGHT_STEPS, Step, opposite
from roomspace.core.errors import quoted
from roomspace.core.records import Row
from roomspace.tasks.answers.writing import NO, YES
from roomspace.tasks.suites.blocks import story as words
from roomspace.tasks.suites.blocks.answers import answer_to
from roomspace.tasks.suites.blocks.picture import COLOURS, FORMS, PixelBox, missing_shapes
from roomspace.tasks.suites.blocks.story import OPEN, BlockQuestion, BlockStory, Contents, is_block
from roomspace.tasks.suites.english import read_sentence
from roomspace.tasks.suites.links import Link
from roomspace.tasks.suites.prompts import Unsolvable, checked_by, matched, story_and_question

_FORM = "|".join(FORMS)
_SHAPE = rf"(?:{'|'.join(COLOURS)}) (?:{_FORM})"
_THING = rf"(?:[Tt]he )?({_SHAPE}|[Bb]lock [A-Z])"
_SIDE = r"(above|below|to the left of|to the right of)"
_EDGES = {word: step for step, word in words.EDGES.items()}

_End = tuple[str, Step]
"""How far a thing reaches in one direction."""


def faults(row: Row) -> Iterator[str]:
    found = list(checked_by(read_back)(row))
    yield from found or _picture_faults(row, read_story(row["story"]))


def read_story(text: str) -> BlockStory:
    story = [_group(line) for line in text.split("\n")]
    named: list[str] = []
    for group in story:
        in_turn = group.owner in named if named else group.owner is None
        if not in_turn or len(group.members) < 2:
            raise Unsolvable("the story does not list things from the outside in")
        named += group.members
    owners = sorted(group.owner or "" for group in story[1:])
    if len(set(named)) < len(named) or owners != sorted(filter(is_block, named)):
        raise Unsolvable("the story names something twice, or leaves a block untold")
    return story


def read_back(prompt: str) -> Row:
    text, asking = story_and_question(prompt)
    story, question = read_story(text), _question(asking)
    shapes = words.shapes_in(story)[None]
    if not {*question.subjects, question.landmark} <= {*shapes, *map(words.form_of, shapes)}:
        raise Unsolvable("the question names a shape that the story lacks")
    answer = answer_to(question, story, PointAlgebraSolver(story).decide)
    if answer is None:
        raise Unsolvable("the story settles only one of the two shapes")
    return {"answer": answer, **words.columns_of(story, question)}


def _group(line: str) -> Contents:
    listing, *sentences = line.removesuffix(".").split(". ")
    owner, listed = matched(r"(?:The page|B(lock [A-Z])) holds (.+)", listing).groups()
    members = re.findall(rf"{_SHAPE}|block [A-Z]", listed)
    group = Contents(owner and f"b{owner}", members, {}, [])
    for sentence in sentences:
        if touch := re.fullmatch(rf"The ({_SHAPE}) touches the (\w+) edge of .+", sentence):
            names = [touch[1]]
            group.contacts[touch[1]] = _EDGES[matched("|".join(_EDGES), touch[2])[0]]
        else:
            a, phrase, b = matched(rf"{_THING} is (.+?) {_THING}", sentence).groups()
            names = [a.replace("Block", "block"), b]
            group.orders.append(Link(names[0], _step(phrase), b))
        if not set(names) <= set(members):
            raise Unsolvable(f"{quoted(sentence)} is about something outside its block")
    return group


def _step(phrase: str) -> Step:
    return read_sentence(f"X is {phrase} Y.").step


def _question(text: str) -> BlockQuestion:
    placed = rf"{_SIDE} the ({_SHAPE})"
    if found := re.fullmatch(rf"Where is the ({_SHAPE}) relative to the ({_SHAPE})\?", text):
        return BlockQuestion("find-relation", None, (found[1],), found[2])
    if found := re.fullmatch(rf"Which blocks hold a shape that is {placed}\?", text):
        return BlockQuestion("find-block", _step(found[1]), (), found[2])
    if found := re.fullmatch(rf"Which is {placed}: the ({_SHAPE}) or the ({_SHAPE})\?", text):
        return BlockQuestion("choose-object", _step(found[1]), (found[3], found[4]), found[2])
    found = re.fullmatch(rf"Is (the) ({_SHAPE}) {placed}\?", text)
    found = found or matched(rf"Is (every|at least one) ({_FORM}) {placed}\?", text)
    return BlockQuestion("yes-no", _step(found[3]), (found[2],), found[4], found[1])


class PointAlgebraSolver:
    """For each direction, which ends of things are known to lie at least as far as which others."""

    def __init__(self, story: BlockStory) -> None:
        self._next: dict[tuple[Step, _End], list[_End]] = defaultdict(list)
        for step in STRAIGHT_STEPS:
            for near, far in self._orders(story, step):
                self._next[step, near].append(far)
        for group in story:
            for a, (x, y), b in group.orders:
                if any(self.decide(a, step, b) == NO for step in ((x, 0), (0, y)) if any(step)):
                    raise Unsolvable(f"the story contradicts itself about {a} and {b}")

    def decide(self, a: str, step: Step, b: str) -> str:
        a_starts, b_ends = (a, opposite(step)), (b, step)
        if self._leads(step, a_starts, b_ends):
            return NO
        # Only a sentence of direction leads from an end to a start, and it leaves a gap.
        return YES if self._leads(step, b_ends, a_starts) else OPEN

    @staticmethod
    def _orders(story: BlockStory, step: Step) -> Iterator[tuple[_End, _End]]:
        back = opposite(step)
        for owner, members, contacts, orders in story:
            for name in members:
                yield (name, back), (name, step)
                if owner:
                    yield from (((owner, back), (name, back)), ((name, step), (owner, step)))
                    if contacts.get(name) == step:
                        yield (owner, step), (name, step)
                    if contacts.get(name) == back:
                        yield (name, back), (owner, back)
            for a, (x, y), b in orders:
                if along := x * step[0] + y * step[1]:
                    yield ((b, step), (a, back)) if along > 0 else ((a, step), (b, back))

    def _leads(self, step: Step, start: _End, goal: _End) -> bool:
        seen, stack = {start}, [start]
        while stack and goal not in seen:
            fresh = set(self._next[step, stack.pop()]) - seen
            seen |= fresh
            stack += fresh
        return goal in seen


def _picture_faults(row: Row, story: BlockStory) -> Iterator[str]:
    try:
        boxes = {box["name"]: PixelBox(*map(box.get, PixelBox._fields)) for box in row["boxes"]}
        untrue = [name for group in story for name in _misplaced(group, boxes)]
        untrue += missing_shapes(row["image"]["bytes"], boxes)
    except Exception:  # Pillow reports a damaged file in many ways.
        yield "the picture or its boxes cannot be read"
    else:
        yield from (f"the picture does not show {name} as the story has it" for name in untrue)


def _misplaced(group: Contents, boxes: dict[str, PixelBox]) -> Iterator[str]:
    if group.owner:
        outer = boxes[group.owner]
        yield from (name for name in group.members if not outer.holds(boxes[name]))
        yield from (n for n, e in group.contacts.items() if boxes[n].pushed(e, outer) != boxes[n])
    for a, step, b in group.orders:
        sides = zip(step, boxes[a].side_of(boxes[b]), strict=True)
        if any(told not in (0, seen) for told, seen in sides):
            yield a
