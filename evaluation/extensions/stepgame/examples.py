"""Worked examples. Their working is derived from their stories, so none is written by hand."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import NamedTuple

from roomspace.core.records import Row
from roomspace.core.seeding import Seed
from roomspace.evaluation.methods.method import Item, Message
from roomspace.tasks.suites.links import Solved
from roomspace.tasks.suites.prompts import Unsolvable
from roomspace.tasks.suites.stepgame.check import sentences_of, solve
from roomspace.tasks.suites.stepgame.generate import StepGameOptions, items

_STOCK_SIZE = 2


class SolvedExample(NamedTuple):
    row: Row
    solved: Solved


def examples_for(item: Item) -> list[SolvedExample]:
    """Those of `--shots` whose label is right, or else two that are made for the purpose."""
    return list(_sound([example.row for example in item.examples])) or _stock()


def shown(
    item: Item, ask: Callable[[SolvedExample], str], work: Callable[[SolvedExample], str]
) -> list[Message]:
    """The examples as earlier turns of a conversation."""
    return [
        message
        for example in examples_for(item)
        for message in (Message("user", ask(example)), Message("assistant", work(example)))
    ]


def _sound(rows: list[Row]) -> Iterator[SolvedExample]:
    for row in rows:
        with suppress(Unsolvable):
            solved = solve(sentences_of(row["story"]), row["question"])
            if solved.answer == row["answer"]:
                yield SolvedExample(row, solved)


@cache
def _stock() -> list[SolvedExample]:
    options = StepGameOptions(hops=(3,), noise=("irrelevant",), distractors=4)
    return list(_sound(list(islice(items(options, Seed(split="worked")), _STOCK_SIZE))))
