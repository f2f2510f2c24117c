"""The model only turns the story into facts, and the solver answers."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from roomspace.calculi.calculus import ROOM
from roomspace.calculi.grid import DEFAULT_TILES
from roomspace.calculi.registry import find_relation
from roomspace.core.errors import BadInput
from roomspace.core.records import Row
from roomspace.evaluation.methods.method import (
    PARSING_ACCURACY,
    Attempt,
    Chat,
    Item,
    Message,
    Method,
)
from roomspace.evaluation.settings import Settings
from roomspace.solver.records import solve_record
from roomspace.tasks.answers.markup import plain
from roomspace.tasks.answers.thinking import without_thinking
from roomspace.tasks.stories.prompts import glossary

Fact = tuple[str, str, str]

_REQUEST = """\
Translate this story into facts. Do not answer any question about it.

{story}

Write one line for each thing that the story states, in the form "A | CODE | B". A and B are \
objects, named as in the story, and B is "room" where the fact gives a place in the room. One \
sentence may state several facts. The codes are:

{codes}"""


def _request(row: Row) -> Message:
    codes = "\n".join(f"{code}: {meaning}" for code, meaning in glossary(row).items())
    return Message("user", _REQUEST.format(story=row["story"], codes=codes))


def _told_names(row: Row) -> dict[str, str]:
    """The story's name for each object, by the scene's."""
    names = [
        row["subject"],
        row["object"],
        *(f[k] for f in row["facts"] for k in ("subject", "object")),
    ]
    return {n: n for n in [*names, ROOM]} | {a["name"]: a["alias"] for a in row["aliases"]}


def _stated(row: Row) -> list[Fact]:
    return [(fact["subject"], fact["relation"], fact["object"]) for fact in row["facts"]]


def _worked(row: Row) -> Message:
    told = _told_names(row)
    lines = (f"{told[a]} | {code} | {told[b]}" for a, code, b in _stated(row))
    return Message("assistant", "\n".join(lines))


def read_facts(row: Row, translation: str) -> Iterator[Fact]:
    """Lines of any other form are passed over. An object that the story lacks is kept."""
    codes = {code.lower(): code for code in glossary(row)}
    names = {told.lower(): name for name, told in _told_names(row).items()}
    for line in without_thinking(translation).splitlines():
        parts = [part.strip(" \"'.`*").lower() for part in line.strip(" |").split("|")]
        if len(parts) == 3 and parts[1] in codes:
            a, b = (
                re.sub(r"^(?:(?:[-•]|\d+[.)]) )?\"?(?:the )?", "", plain(p)) for p in parts[::2]
            )
            yield names.get(a, a), codes[parts[1]], names.get(b, b)


@cache
def _reversed(code: str, tiles: int) -> list[str]:
    record = {"facts": [["a", code, "b"]], "query": ["b", "a"], "d": tiles}
    return list(solve_record(record | {"calculus": find_relation(code)[0].name}).get("gold", ()))


def _meanings(facts: Iterable[Fact], tiles: int) -> set[Fact]:
    """The same for a fact and its converse, where it has one."""
    meanings = set()
    for a, code, b in facts:
        try:
            back = _reversed(code, tiles) if ROOM not in (a, b) else []
        except BadInput:  # A place in the room, stated of two objects.
            back = []
        has_converse = len(back) == 1 and _reversed(back[0], tiles) == [code]
        meanings.add(min((a, code, b), (b, back[0], a)) if has_converse else (a, code, b))
    return meanings


def _answer(row: Row, facts: list[Fact], tiles: int) -> str:
    query = {"query": [row["subject"], row["object"]], "calculus": row["calculus"]}
    try:
        gold = solve_record({"facts": facts, "d": tiles} | query).get("gold") if facts else None
    except BadInput:
        gold = None
    if not gold:
        return ""
    if row["asked"]:
        return f"Answer: {'Yes' if row['asked'] in gold else 'No'}"
    words = dict(zip(row["choice_codes"], row["choices"], strict=True))
    return f"Answer: {', '.join(word for code, word in words.items() if code in gold)}"


async def _translate(item: Item, chat: Chat, settings: Settings) -> Attempt:
    row, tiles = item.row, item.row["d"] or DEFAULT_TILES
    examples = [m for other in item.examples for m in (_request(other.row), _worked(other.row))]
    translation = await chat([*examples, _request(row)])
    facts = list(dict.fromkeys(read_facts(row, translation)))
    read, stated = _meanings(facts, tiles), _meanings(_stated(row), tiles)
    measures = {
        PARSING_ACCURACY: float(read == stated),
        "facts found": len(read & stated) / len(stated),
    }
    return Attempt(_answer(row, facts, tiles), measures, {"translation": translation})


TRANSLATION = Method("solver", _translate, tables=("text",))
