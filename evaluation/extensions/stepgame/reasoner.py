"""Model plus reasoner: the model turns sentences into facts, and our solver does the rest."""

import re
from collections.abc import Iterable

from roomspace.core.compass import PAGE_WORDS, STEPS, signs
from roomspace.core.records import Row
from roomspace.evaluation.extensions.stepgame.examples import SolvedExample, shown
from roomspace.evaluation.methods.method import (
    PARSING_ACCURACY,
    Attempt,
    Chat,
    Item,
    Message,
    Method,
)
from roomspace.evaluation.settings import Settings
from roomspace.tasks.answers.choices import spelling_key
from roomspace.tasks.answers.thinking import without_thinking
from roomspace.tasks.suites.english import AGENT
from roomspace.tasks.suites.links import Link, LinkLayout
from roomspace.tasks.suites.prompts import Unsolvable
from roomspace.tasks.suites.stepgame.suite import SUITE
from roomspace.tasks.suites.stepgame.wording import CLOCK_AND_COMPASS

SENTENCE_ACCURACY = "sentence accuracy"

_QUERY = "query"
_STEPS = {spelling_key(PAGE_WORDS[step]): step for step in STEPS}
_TASK = (
    "Do not answer the question. Turn each sentence into one line, relation(X, Y), which says "
    f"where X is as seen from Y. The relations are {', '.join(PAGE_WORDS[s] for s in STEPS)}. "
    f"{CLOCK_AND_COMPASS} Then turn the question, where X is relative to Y, into {_QUERY}(X, Y)."
)
_TERM = re.compile(
    rf"""\b((?i:(?:upper|lower)[-_ ])?[A-Za-z]{{1,12}})\( *["']?({AGENT})["']?, *["']?({AGENT})\b"""
)


def _asking(row: Row) -> str:
    return f"{_TASK}\n\n{row['story']}\n\n{row['question']}"


def _translation(example: SolvedExample) -> str:
    solved = example.solved
    facts = (f"{PAGE_WORDS[step]}({a}, {b})" for a, step, b in solved.links)
    return "\n".join([*facts, f"{_QUERY}({solved.subject}, {solved.object})"])


def _parsed(reply: str) -> tuple[list[Link], tuple[str, str] | None]:
    terms = [(spelling_key(word), a, b) for word, a, b in _TERM.findall(without_thinking(reply))]
    links = [Link(a, _STEPS[key], b) for key, a, b in terms if key in _STEPS]
    return links, next(((a, b) for key, a, b in reversed(terms) if key == _QUERY), None)


def _either_way(links: Iterable[Link]) -> set[Link]:
    return {min(link, link.turned()) for link in links}


def _measures(row: Row, links: list[Link], query: tuple[str, str] | None) -> dict[str, float]:
    if not row["facts"]:  # An imported story that the audit could not solve.
        return {}
    facts = ((fact["subject"], fact["relation"], fact["object"]) for fact in row["facts"])
    told = (Link(a, _STEPS[spelling_key(word)], b) for a, word, b in facts)
    right, said = _either_way(told), _either_way(links)
    return {
        PARSING_ACCURACY: float(said == right and query == (row["subject"], row["object"])),
        SENTENCE_ACCURACY: len(said & right) / max(len(right), len(said)),
    }


def _deduced(links: list[Link], query: tuple[str, str] | None) -> str:
    if query is None:
        raise Unsolvable("the model gave no query")
    layout = LinkLayout(links, query[1])
    layout.chain_to(query[0])
    return PAGE_WORDS[signs(layout.places[query[0]])]


async def _attempt(item: Item, chat: Chat, settings: Settings) -> Attempt:
    earlier = shown(item, lambda example: _asking(example.row), _translation)
    translation = await chat([*earlier, Message("user", _asking(item.row))])
    links, query = _parsed(translation)
    measures, details = _measures(item.row, links, query), {"translation": translation}
    try:
        return Attempt(f"Answer: {_deduced(links, query)}", measures, details)
    except Unsolvable as fault:
        return Attempt("", measures, details | {"failure": str(fault)})


MODEL_PLUS_REASONER = Method("solver", _attempt, tables=(SUITE.name,))
