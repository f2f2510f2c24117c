"""A chain of thought whose every step links, maps and calculates."""

from collections.abc import Iterator

from roomspace.core.compass import PAGE_WORDS, STILL, page_phrase, plus
from roomspace.evaluation.extensions.stepgame.examples import SolvedExample, shown
from roomspace.evaluation.methods.method import Attempt, Chat, Item, Message, Method
from roomspace.evaluation.settings import Settings
from roomspace.tasks.suites.stepgame.check import sentences_of
from roomspace.tasks.suites.stepgame.suite import SUITE

_GUIDANCE = (
    "Put the second agent of the question at (0, 0), and work towards the first. At each step, "
    "link: find an unused sentence about the current agent; map: say where it puts the next "
    "agent; calculate: add that step to get the next agent's coordinates."
)


def guided(prompt: str) -> str:
    return f"{_GUIDANCE}\n\n{prompt}"


def working(example: SolvedExample) -> str:
    return "\n".join(_lines(example))


def _lines(example: SolvedExample) -> Iterator[str]:
    solved, sentences, place = example.solved, sentences_of(example.row["story"]), STILL
    yield f"{solved.object} is at {place}."
    for number, (reached, step, current) in solved.chain:
        yield f'Link: sentence {number} mentions {current}: "{sentences[number - 1]}"'
        yield f"Map: {reached} is one step {page_phrase(step)} {current}: {PAGE_WORDS[step]}."
        yield f"Calculate: {reached} = {place} + {step} = {plus(place, step)}."
        place = plus(place, step)
    yield f"{solved.subject} is at {place}, and {solved.object} at {STILL}."
    yield f"Answer: {solved.answer[0]}"


async def link_map_calculate(item: Item, chat: Chat, settings: Settings) -> Attempt:
    earlier = shown(item, lambda example: guided(example.row["prompt"]), working)
    return Attempt(await chat([*earlier, Message("user", guided(item.prompt))]))


LINK_MAP_CALCULATE = Method("link-map-calculate", link_map_calculate, tables=(SUITE.name,))
