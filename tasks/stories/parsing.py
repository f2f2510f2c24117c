"""From a story and a question back to facts. Every character must be accounted for."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from string import Formatter
from typing import NamedTuple

from roomspace.calculi.calculus import ROOM, split_phrase
from roomspace.core.errors import quoted
from roomspace.tasks.stories import grammar
from roomspace.tasks.stories.networks import Triple
from roomspace.tasks.stories.vocabulary import Forms, Vocabulary
from roomspace.tasks.stories.writing import StoryContext, separator

MAX_STORY_CHARS = 200_000

_PLAIN_NAME = r"[\w' -]{1,100}"
_GRAMMAR_WORDS = {"the", "is", "be", "from"}


class Unreadable(Exception):
    """The text is not in the grammar."""


class ParsedStory(NamedTuple):
    names: tuple[str, ...]
    facts: tuple[Triple, ...]


class ParsedQuestion(NamedTuple):
    subject: str
    asked: str | None
    object: str


class _PhraseTable:
    """Relations' phrases, which may go on after their second object."""

    def __init__(self, forms: Mapping[str, Forms]) -> None:
        self._codes = {split_phrase(form): code for form, code in _meanings(forms).items()}

    def fields(self, ends: Mapping[str, str]) -> dict[str, str]:
        before, after = (_any_of({parts[i] for parts in self._codes}, "") for i in (0, 1))
        return {**ends, "phrase": f"(?P<phrase>{before})", "b": f"{ends['b']}(?P<after>{after})"}

    def code(self, found: re.Match[str]) -> str:
        if (parts := (found["phrase"], found["after"])) not in self._codes:
            raise _stuck(found[0])
        return self._codes[parts]


class StoryParser:
    """Gives names as the text has them."""

    def __init__(self, words: Vocabulary, odd: tuple[str, ...]) -> None:
        self._words = words
        self._phrases, self._asking = _PhraseTable(words.phrases), _PhraseTable(words.asking)
        self._facings = _meanings(words.facings)
        self._tails, self._zones = _meanings(words.tails), _meanings(words.zones)
        self._walls = _meanings(words.walls) | ({grammar.HANGING: "TPP"} if words.walls else {})
        name = f"{_any_of(odd)}|{_PLAIN_NAME}?"
        ends = {"a": f"(?P<a>{name})", "b": f"(?P<b>{name})"}
        stating = self._phrases.fields(ends) | {"tail": f"(?:, (?P<tail>{_any_of(self._tails)}))?"}
        self._statements = [_compiled(template, stating) for template in words.statements]
        self._could = [_compiled(template, self._asking.fields(ends)) for template in words.could]
        self._where = [_compiled(template, ends) for template in words.where]
        facing = f"(?: (?P<facing>{_any_of(self._facings)}))?"
        zone = f" (?P<zone>{_any_of(self._zones)})" if words.zones else "(?P<zone>)"
        self._item = re.compile(
            f"(?P<last>and )?(?:an?|the) (?P<name>{name}){facing}{zone}"
            f"(?:, (?P<wall>{_any_of(self._walls)}))?(?P<end>{separator(words)}|\\.)"
        )

    def story(self, text: str, context: StoryContext) -> ParsedStory:
        if len(text) > MAX_STORY_CHARS:
            raise Unreadable(f"the story is longer than the limit of {MAX_STORY_CHARS:,} letters")
        kind = self._words.kind
        listing = grammar.FURNITURE_LISTING if kind.domain.on_grid else grammar.THINGS_LISTING
        rest = _after(text, f"{context.opening(kind)} {listing.partition('{')[0]}")
        names: list[str] = []
        facts: list[Triple] = []
        while True:
            item = self._item.match(rest)
            if not item or bool(item["last"]) != (item["end"] == "."):
                raise _stuck(rest)
            names.append(item["name"])
            facts += [(item["name"], self._facings[item["facing"]], ROOM)] if item["facing"] else []
            facts += [(item["name"], self._zones[item["zone"]], ROOM)] if item["zone"] else []
            facts += [(item["name"], self._walls[item["wall"]], ROOM)] if item["wall"] else []
            rest = rest[item.end() :]
            if item["last"]:
                return ParsedStory(tuple(names), (*facts, *self._stated(rest, context)))

    def _stated(self, rest: str, context: StoryContext) -> Iterator[Triple]:
        lead = " "
        if viewer := context.viewer(self._words.view):
            rest, lead = _after(rest, f" {viewer}"), f" {self._words.lead_in}"
        while rest:
            sentence = _after(rest, lead)
            if lead == " ":
                sentence = sentence[:1].swapcase() + sentence[1:]
            found = next(filter(None, (form.match(sentence) for form in self._statements)), None)
            if not found:
                raise _stuck(rest)
            yield found["a"], self._phrases.code(found), found["b"]
            if found["tail"]:
                yield found["a"], self._tails[found["tail"]], found["b"]
            rest, lead = sentence[found.end() :], " "

    def question(self, text: str) -> ParsedQuestion:
        for form in self._could + self._where:
            if found := form.fullmatch(text):
                asked = self._asking.code(found) if form in self._could else None
                return ParsedQuestion(found["a"], asked, found["b"])
        raise Unreadable(f"the question cannot be read: {quoted(text)}")


parser_for = lru_cache(maxsize=1024)(StoryParser)


def odd_names(names: Iterable[str]) -> tuple[str, ...]:
    """The names that a parser must be told. One pattern reads the rest, so few are compiled."""
    return tuple(
        name
        for name in names
        if not re.fullmatch(_PLAIN_NAME, name) or _GRAMMAR_WORDS & set(name.split())
    )


def _meanings(forms: Mapping[str, Forms]) -> dict[str, str]:
    return {form: code for code, each in forms.items() for form in each}


def _any_of(texts: Iterable[str], if_none: str = "(?!)") -> str:
    return "|".join(map(re.escape, sorted(texts, key=len, reverse=True))) or if_none


def _compiled(template: str, fields: Mapping[str, str]) -> re.Pattern[str]:
    parts = Formatter().parse(template)
    return re.compile(
        "".join(re.escape(text) + fields.get(key or "", "") for text, key, *_ in parts)
    )


def _after(text: str, start: str) -> str:
    if not text.startswith(start):
        raise _stuck(text)
    return text[len(start) :]


def _stuck(rest: str) -> Unreadable:
    return Unreadable(f"the story cannot be read at {quoted(rest.strip())}")
