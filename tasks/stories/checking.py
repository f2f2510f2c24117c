"""Check stored rows, trusting nothing in them.

A row's story and question are read back into a network, which is held against the room and
solved again. The row is then written anew from those findings, and compared column by column.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from roomspace.calculi.calculus import ROOM, StoryView
from roomspace.calculi.grid import FINE_SIDE
from roomspace.core.errors import BadInput, quoted
from roomspace.core.records import Row
from roomspace.output.schemas.columns import first_version
from roomspace.scenes.scene import Scene
from roomspace.solver.limits import SearchLimit
from roomspace.solver.witnesses import NO_ARRANGEMENT
from roomspace.tasks.stories import columns, grammar
from roomspace.tasks.stories.consistency import can_hold
from roomspace.tasks.stories.derivations.derivation import derivation_for
from roomspace.tasks.stories.networks import ConstraintGraph, NoHeading, StoryNetwork, pairs_in
from roomspace.tasks.stories.parsing import (
    ParsedStory,
    StoryParser,
    Unreadable,
    odd_names,
    parser_for,
)
from roomspace.tasks.stories.proof_checks import ProofChecker, RowFault, consistency_reason
from roomspace.tasks.stories.protocols import original_network
from roomspace.tasks.stories.relations import SceneRelations
from roomspace.tasks.stories.rows import QueryWriter, RowWriter, text_id
from roomspace.tasks.stories.settings import VERSION, NetworkSpec, TextSettings
from roomspace.tasks.stories.solving import solver_for
from roomspace.tasks.stories.structures import is_owned
from roomspace.tasks.stories.vocabulary import vocabulary_for
from roomspace.tasks.stories.wordings import Wording, wording_of
from roomspace.tasks.stories.writing import StoryContext, StoryWriter

_ID_ENDINGS = {"text": ("fr", "yn"), "consistency": ("consistency",)}
_MALFORMED = (AttributeError, BadInput, LookupError, TypeError, ValueError)

Aliases = tuple[tuple[str, str], ...]


def text_faults(
    table: str, rows: Sequence[Row], scene: Scene, settings: TextSettings, version: int = VERSION
) -> Iterator[tuple[str, str]]:
    """(id, fault) for one scene's rows of `text` or `consistency`, which `version` wrote."""
    forms = _forms(table, settings.plan(version).specs)
    checker = _RowChecker(scene, settings, version)
    present: dict[str, tuple[str, set[str]]] = {}
    for row in rows:
        row_id = str(row.get("id"))
        form = row_id.split("/", 3)[-1]
        if form not in forms:
            yield row_id, "its id names no question that these settings ask"
            continue
        spec, view, ending = forms[form]
        present.setdefault(spec.label, (row_id.removesuffix(form), set()))[1].add(form)
        yield from ((row_id, fault) for fault in checker.faults(row, spec, view, ending))
    for form, (spec, _, _) in forms.items():
        if spec.label in present and form not in present[spec.label][1]:
            yield present[spec.label][0] + form, "the row is missing"


def _forms(
    table: str, specs: Sequence[NetworkSpec]
) -> dict[str, tuple[NetworkSpec, StoryView, str]]:
    """What each end of an id stands for."""
    return {
        text_id(spec, view, ending): (spec, view, ending)
        for spec in specs
        for view in spec.views
        for ending in _ID_ENDINGS[table]
    }


class _Told(NamedTuple):
    """A story as it was read, under the scene's names."""

    story: ParsedStory
    aliases: Aliases
    text: str
    """In the words of version 1."""


@lru_cache(maxsize=8)
def _columns_after(version: int) -> frozenset[str]:
    return frozenset(column.name for column in columns.TEXT if first_version(column) > version)


class _RowChecker:
    def __init__(self, scene: Scene, settings: TextSettings, version: int) -> None:
        self._settings, self._context = settings, StoryContext(scene)
        self._wording = partial(wording_of, settings, version=version)
        self._later_columns = _columns_after(version)
        self._scene_relations = SceneRelations(scene)
        self._numbers = {name: number for number, name in enumerate(self._scene_relations.names)}
        self._odd_names = odd_names(self._context.things)
        # A network's rows share their findings.
        self._stories: dict[tuple[StoryParser, str], tuple[ParsedStory, str]] = {}
        self._solved: dict[object, tuple[QueryWriter, ProofChecker]] = {}
        self._written: dict[tuple[RowWriter, StoryView], str] = {}

    def faults(self, row: Row, spec: NetworkSpec, view: StoryView, ending: str) -> list[str]:
        try:
            if ending == "fr" and spec.kind.asked.parts:
                parts = {part.asked.name: part for part in spec.kind.parts}
                spec = spec.asking(parts.get(row["calculus"], spec.kind.parts[0]))
            if self._later_columns:
                row = row | {"witness": [NO_ARRANGEMENT | cell for cell in row["witness"]]}
            wording = self._wording(spec)
            parser = parser_for(vocabulary_for(spec.kind, view, wording), self._odd_names)
            told = self._told(row, parser, wording)
            if ending == "consistency":
                due = self._consistency_row(row, spec, view, told)
            else:
                question = wording.undone(row["question"])
                due = self._text_row(row, spec, view, told, question, parser, ending)
            if self._settings.disjoint and not is_owned(due["structure"], row["id"].split("/")[1]):
                raise RowFault("its structure belongs to another split")
            if due.items() <= row.items():
                return []
            known = (key for key in due if key not in self._later_columns)
            return [_difference(key, row[key], due[key]) for key in known if row[key] != due[key]]
        except (RowFault, Unreadable, SearchLimit, NoHeading) as fault:
            return [str(fault)]
        except _MALFORMED as error:
            return [f"the row is malformed ({type(error).__name__}: {quoted(str(error))})"]

    def _text_row(
        self,
        row: Row,
        spec: NetworkSpec,
        view: StoryView,
        told: _Told,
        question: str,
        parser: StoryParser,
        ending: str,
    ) -> Row:
        story, aliases, _ = told
        subject, asked, other = parser.question(question)
        if (asked is None) != (ending == "fr"):
            raise RowFault("the question is not of the type that its id names")
        real = {alias: name for name, alias in aliases}
        ends = (real[subject], real[other]) if real else (subject, other)
        key = spec.label, spec.kind.asked, story, ends, aliases
        if key not in self._solved:
            self._solved[key] = self._solve(spec, story, ends, aliases)
        row_writer, proofs = self._solved[key]
        texts = view, self._rewritten(told, row_writer, view), question
        if asked is None:
            due = row_writer.find_row(*texts, proofs.checked(row))
        else:
            due = row_writer.could_row(*texts, proofs.checked(row, asked), asked)
        if row_writer.derivation and not row_writer.derivation.is_sound():
            raise RowFault("a step of its derivation does not follow")
        return due

    def _solve(
        self, spec: NetworkSpec, story: ParsedStory, ends: tuple[str, str], aliases: Aliases
    ) -> tuple[QueryWriter, ProofChecker]:
        network = self._in_room(spec, story, ends, spec.m)
        if wrong := _wrong_facts(story, network):
            told = story.facts[wrong[0]]
            raise RowFault(f"the story says {told}, but the room has {network.facts[wrong[0]]}")
        if frozenset(ends) in pairs_in(network.facts):
            raise RowFault("the story states the pair that is asked about")
        if self._settings.protocol == "original" and network != original_network(
            self._scene_relations, spec
        ):
            raise RowFault("the network is not the one that the original protocol takes")
        if spec.hops and network.hops != spec.hops:
            raise RowFault(f"the shortest chain between the two objects is not of {spec.hops} hops")
        solver = solver_for(spec.kind, spec.side)
        solved = solver.solve(network)
        if solved.unstable and spec.must_be_stable and self._settings.protocol == "balanced":
            raise RowFault("gold changes on the finest grid")
        wording, derivation = self._wording(spec), derivation_for(self._settings, spec, network)
        writer = QueryWriter(
            self._context, wording, spec, network, dict(aliases), derivation, solved
        )
        return writer, ProofChecker(writer, solver, solved.gold)

    def _consistency_row(self, row: Row, spec: NetworkSpec, view: StoryView, told: _Told) -> Row:
        story, aliases, _ = told
        first, _, second = story.facts[-1]
        true = self._in_room(spec, story, (first, second), spec.m + 1)
        changed = _wrong_facts(story, true)
        if len(changed) > 1:
            raise RowFault(f"{len(changed)} of the story's facts are false in the room")
        network = replace(true, facts=story.facts)
        row_writer = RowWriter(self._context, self._wording(spec), spec, network, dict(aliases))
        possible = can_hold(story.facts, spec.d)
        stable = can_hold(story.facts, FINE_SIDE**2) == possible
        reason = consistency_reason(row, row_writer, possible)
        text = self._rewritten(told, row_writer, view)
        return row_writer.consistency_row(view, text, reason, next(iter(changed), None), stable)

    def _rewritten(self, told: _Told, writer: RowWriter, view: StoryView) -> str:
        """The parser passes over what no fact depends on, such as articles, and this does not."""
        if writer.wording.is_varied:
            return told.text
        if (writer, view) not in self._written:
            self._written[writer, view] = StoryWriter(
                self._context, writer.network, writer.words(view), writer.aliases, None
            ).story()
        return self._written[writer, view]

    def _told(self, row: Row, parser: StoryParser, wording: Wording) -> _Told:
        key = parser, row["story"]
        if key not in self._stories:
            text = wording.undone(row["story"])
            self._stories[key] = parser.story(text, self._context), text
        story, text = self._stories[key]
        if self._settings.names == "natural":
            return _Told(story, (), text)
        real = {cell["alias"]: cell["name"] for cell in row["aliases"]}
        if set(real) != set(story.names) or not set(real) <= set(grammar.NONSENSE_NAMES):
            raise RowFault("aliases are not the story's nonsense names")
        aliases = tuple((real[alias], alias) for alias in story.names)
        facts = tuple((real[a], code, b if b == ROOM else real[b]) for a, code, b in story.facts)
        return _Told(ParsedStory(tuple(name for name, _ in aliases), facts), aliases, text)

    def _in_room(
        self, spec: NetworkSpec, story: ParsedStory, ends: tuple[str, str], m: int
    ) -> StoryNetwork:
        """What the room says of the story's objects and pairs, in the story's order."""
        names = list(dict.fromkeys([*ends, *story.names]))
        subjects = set(self._scene_relations.subjects(spec).tolist())
        if unknown := [name for name in names if self._numbers.get(name) not in subjects]:
            raise RowFault(f"the room has no {quoted(unknown[0])} that this kind can speak of")
        if (
            not len(names) == len(story.names) == len(set(story.names)) == spec.n
            or len({*ends}) < 2
        ):
            raise RowFault(f"the story and the question are not about {spec.n} listed objects")
        pairs = dict.fromkeys((a, b) for a, _, b in story.facts if b != ROOM)
        if not all(a in names and b in names and a != b for a, b in pairs):
            raise RowFault("the story relates an object that it does not list")
        if not len(pairs) == len(pairs_in(story.facts)) == m:
            raise RowFault(f"the story does not relate {m} different pairs")
        slots = [(names.index(a), names.index(b)) for a, b in pairs]
        graph = ConstraintGraph(spec, [names.index(name) for name in story.names], slots)
        return graph.filled(
            self._scene_relations, np.array([self._numbers[name] for name in names])
        )


def _wrong_facts(story: ParsedStory, true: StoryNetwork) -> list[int]:
    if [fact[::2] for fact in story.facts] != [fact[::2] for fact in true.facts]:
        raise RowFault("the story has more or fewer facts than its kind states in this room")
    return [index for index, fact in enumerate(story.facts) if fact != true.facts[index]]


def _difference(column: str, found: object, due: object) -> str:
    if column in ("prompt", "story", "explanation", "reasoning"):
        return f"{column} is not the text that the facts and the proof give"
    return f"{column} is {quoted(found)}, but should be {quoted(due)}"
