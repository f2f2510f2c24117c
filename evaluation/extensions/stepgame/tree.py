"""Tree of thoughts: the model searches for the linking chain, and then follows it.

The search only keeps the books. Whether a sentence really links two agents is the model's call.
"""

import re
from typing import NamedTuple

from roomspace.core.records import Row
from roomspace.evaluation.extensions.stepgame.chain import guided, link_map_calculate, working
from roomspace.evaluation.extensions.stepgame.examples import SolvedExample, shown
from roomspace.evaluation.methods.method import Attempt, Chat, Item, Message, Method
from roomspace.evaluation.settings import MAX_DEPTH, Settings
from roomspace.tasks.answers.choices import read_choices
from roomspace.tasks.answers.markup import plain
from roomspace.tasks.answers.thinking import without_thinking
from roomspace.tasks.suites.english import AGENT, read_question
from roomspace.tasks.suites.prompts import Unsolvable
from roomspace.tasks.suites.stepgame.check import sentences_of
from roomspace.tasks.suites.stepgame.suite import SUITE

DEFAULT_BREADTH = 3
CHAIN_FOUND = "chain found"

_VALUES = {"sure": 2, "likely": 1, "impossible": 0}
_PROPOSAL = re.compile(rf"\b({AGENT}) ?\((?i:sentence) (\d{{1,4}})\)")


class _Chain(NamedTuple):
    agents: tuple[str, ...]
    sentences: tuple[int, ...] = ()

    def __str__(self) -> str:
        steps = zip(self.agents[1:], self.sentences, strict=True)
        return self.agents[0] + "".join(f" -> {agent} (sentence {n})" for agent, n in steps)


class _Search:
    def __init__(self, row: Row, chat: Chat, breadth: int) -> None:
        self._chat, self._breadth = chat, breadth
        self._sentences = dict(enumerate(sentences_of(row["story"]), 1))
        self._target, self._start = read_question(row["question"])

    async def run(self, depth: int | None) -> _Chain | None:
        """Breadth first, keeping the most promising chains of each length."""
        beam = [_Chain((self._start,))]
        for _ in range(depth or min(len(self._sentences), MAX_DEPTH)):
            grown = [longer for chain in beam for longer in await self._proposals(chain)]
            if done := [chain for chain in grown if chain.agents[-1] == self._target]:
                return done[0]
            values = {chain: await self._value(chain) for chain in grown}
            beam = sorted(filter(values.get, grown), key=lambda c: -values[c])[: self._breadth]
            if not beam:
                break
        return None

    async def _proposals(self, chain: _Chain) -> list[_Chain]:
        reply = await self._ask(
            chain,
            f"List each agent that an unused sentence links directly to {chain.agents[-1]}, one a "
            'line, in the form "Next: X (sentence N)". If there is none, say so.',
        )
        found = ((agent, int(n)) for agent, n in _PROPOSAL.findall(plain(without_thinking(reply))))
        fresh = [
            _Chain((*chain.agents, agent), (*chain.sentences, number))
            for agent, number in dict.fromkeys(found)
            if agent not in chain.agents and number in self._unused(chain)
        ]
        return fresh[: max(self._breadth, DEFAULT_BREADTH)]

    async def _value(self, chain: _Chain) -> int:
        last = chain.agents[-1]
        reply = await self._ask(
            chain,
            f'Can this chain reach the target? It is "sure" if an unused sentence links {last} to '
            f'{self._target}, "likely" if one mentions {last}, and "impossible" if none does. End '
            'with a line that reads "Answer: " followed by that word.',
        )
        # A rating that cannot be read is no reason to give the chain up.
        return _VALUES.get((read_choices(reply, list(_VALUES)) or ["likely"])[0], 1)

    def _unused(self, chain: _Chain) -> dict[int, str]:
        return {n: text for n, text in self._sentences.items() if n not in chain.sentences}

    async def _ask(self, chain: _Chain, task: str) -> str:
        unused = "\n".join(f"{number}. {text}" for number, text in self._unused(chain).items())
        state = f"Chain so far: {chain}\nTarget: {self._target}\nUnused sentences:\n{unused}"
        opening = "We are looking for a chain of sentences that links two agents."
        return await self._chat([Message("user", f"{opening}\n\n{state}\n\n{task}")])


def _with_chain(prompt: str, chain: _Chain) -> str:
    return guided(f"Follow this chain: {chain}\n\n{prompt}")


def _example_prompt(example: SolvedExample) -> str:
    hops = example.solved.chain
    agents = example.solved.object, *(hop.link.subject for hop in hops)
    return _with_chain(example.row["prompt"], _Chain(agents, tuple(hop.number for hop in hops)))


async def _attempt(item: Item, chat: Chat, settings: Settings) -> Attempt:
    try:
        search = _Search(item.row, chat, settings.breadth or DEFAULT_BREADTH)
    except Unsolvable:  # An imported question that does not name two agents.
        chain = None
    else:
        chain = await search.run(settings.depth)
    if chain is None:
        reply = (await link_map_calculate(item, chat, settings)).reply
    else:
        asking = Message("user", _with_chain(item.prompt, chain))
        reply = await chat([*shown(item, _example_prompt, working), asking])
    return Attempt(reply, {CHAIN_FOUND: float(bool(chain))}, {"chain": chain and str(chain)})


TREE_OF_THOUGHTS = Method(
    "tot", _attempt, tables=(SUITE.name,), options=("shots", "breadth", "depth"), converses=True
)
