"""Stories in which each sentence puts one thing a unit step from another."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from roomspace.core.compass import STILL, Step, minus, opposite, plus
from roomspace.core.records import Row
from roomspace.core.seeding import shuffled
from roomspace.output.schemas.columns import column
from roomspace.tasks.suites.prompts import FACTS, TEXT_COLUMNS, Unsolvable

LINK_COLUMNS = (
    *TEXT_COLUMNS,
    column("facts", FACTS, "What each sentence says, in the story's order"),
    column("subject", pa.string(), "The first of the two things that the question names"),
    column("object", pa.string(), "The second of them"),
    column("hops", pa.int32(), "The fewest sentences that link them"),
)
DISTRACTORS = column("distractors", pa.int32(), "How many sentences are off that chain")


class Link(NamedTuple):
    """The subject stands at the object's place plus the step."""

    subject: str
    step: Step
    object: str

    def turned(self) -> "Link":
        return Link(self.object, opposite(self.step), self.subject)


class Hop(NamedTuple):
    """A link of a chain, turned so that its subject is the thing reached."""

    number: int
    """Of the sentence, from 1."""
    link: Link


def scrambled(links: Sequence[Link], rng: np.random.Generator) -> list[Link]:
    """In a random order and each either way round, so that neither hints at the answer."""
    turns = rng.random(len(links)) < 0.5
    pairs = zip(shuffled(links, rng), turns, strict=True)
    return [link.turned() if turn else link for link, turn in pairs]


def facts_of(links: Iterable[Link], words: Mapping[Step, str]) -> list[Row]:
    return [{"subject": a, "relation": words[step], "object": b} for a, step, b in links]


class LinkLayout:
    """Where a story puts things, worked out breadth first from one of them.

    Raises `Unsolvable` where the sentences cannot all hold.
    """

    def __init__(self, links: Sequence[Link], origin: str) -> None:
        self._exits: dict[str, list[Hop]] = defaultdict(list)
        for number, link in enumerate(links, 1):
            self._exits[link.object].append(Hop(number, link))
            self._exits[link.subject].append(Hop(number, link.turned()))
        self._arrivals: dict[str, Hop] = {}
        self.places = self._spread(origin)
        """Of all that is linked to the origin, which is at (0, 0)."""
        everywhere = dict(self.places)
        for name in list(self._exits):
            if name not in everywhere:
                everywhere |= self._spread(name)
        for number, (a, step, b) in enumerate(links, 1):
            if minus(everywhere[a], everywhere[b]) != step:
                others = "itself" if a == b else "the others"
                raise Unsolvable(f"sentence {number} contradicts {others}", "contradictory")

    def chain_to(self, name: str) -> list[Hop]:
        """A shortest chain from the origin. Raises `Unsolvable` where there is none."""
        if name not in self.places:
            raise Unsolvable(
                "no chain of sentences links the two that are asked about", "undetermined"
            )
        chain = []
        while hop := self._arrivals.get(name):
            chain.append(hop)
            name = hop.link.object
        return chain[::-1]

    def _spread(self, origin: str) -> dict[str, Step]:
        places, queue = {origin: STILL}, [origin]
        for name in queue:
            for hop in self._exits[name]:
                if (reached := hop.link.subject) not in places:
                    places[reached] = plus(places[name], hop.link.step)
                    self._arrivals[reached] = hop
                    queue.append(reached)
        return places


class Solved(NamedTuple):
    """A story and its question, read and answered."""

    links: list[Link]
    subject: str
    object: str
    chain: list[Hop]
    answer: list[str]

    def columns(self, words: Mapping[Step, str]) -> Row:
        return {
            "facts": facts_of(self.links, words),
            "subject": self.subject,
            "object": self.object,
            "hops": len(self.chain),
        }
