"""Ask a room its text questions."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple, TypeVar

import numpy as np

from roomspace.calculi.calculus import StoryView
from roomspace.calculi.domains import REGION, TILE
from roomspace.calculi.wall import WALL
from roomspace.core.records import Row
from roomspace.core.seeding import Seed
from roomspace.scenes.sampling.sampler import sample_room
from roomspace.scenes.scene import Scene
from roomspace.solver.limits import SearchLimit
from roomspace.tasks.stories.consistency import prove_consistency
from roomspace.tasks.stories.derivations.derivation import derivation_for
from roomspace.tasks.stories.networks import NoHeading, StoryNetwork
from roomspace.tasks.stories.parts import part_to_find
from roomspace.tasks.stories.protocols import draw_original, draw_paired
from roomspace.tasks.stories.relations import SceneRelations
from roomspace.tasks.stories.rows import QueryWriter, RowWriter, text_id
from roomspace.tasks.stories.search.balanced import DrawnNetwork, draw_balanced, warm_up_search
from roomspace.tasks.stories.settings import VERSION, NetworkSpec, TextSettings
from roomspace.tasks.stories.solving import QueryProof, SolvedQuery, solver_for
from roomspace.tasks.stories.structures import is_owned, question_structure, structure_of
from roomspace.tasks.stories.wordings import wording_of
from roomspace.tasks.stories.writing import StoryContext, StoryWriter, nonsense_names

WALLS_CONSIDERED = "wall clauses considered"
WALLS_LEFT_OUT = "wall clauses left out"

_TOO_FEW = "the room has too few objects"
_UNBALANCED = "the room has no network that could be answered both Yes and No"
_DISJOINT_DRAWS = 24
_TOO_HARD = "the solver reached its limit"

A = TypeVar("A")
B = TypeVar("B")


@dataclass
class TextRows:
    rows: dict[str, list[Row]]
    """By table."""
    skips: Counter[str]
    """Networks that were not drawn, by reason."""
    notes: Counter[str]


def ask_text(scene: Scene, seed: Seed, settings: TextSettings) -> TextRows:
    """Each network's rows depend only on the room, the seed, and its own kind and sizes."""
    specs, skips = settings.plan()
    builder = _TextBuilder(scene, seed, settings, skips)
    rows = builder.text(specs) if settings.table == "text" else builder.consistency(specs)
    return TextRows({settings.table: rows}, skips, builder.notes)


def warm_up(settings: TextSettings) -> None:
    """Compile the search and the solvers that these settings need, and build their tables."""
    seed = Seed()
    scene = sample_room(0, seed.generator("warm-up"))
    specs = list({(s.kind, s.d): s for s in reversed(settings.plan().specs)}.values())
    room = SceneRelations(scene)
    for spec in specs if settings.protocol == "balanced" else ():
        if spec.kind.domain in (TILE, REGION) and len(room.subjects(spec)) >= spec.n:
            warm_up_search(room, spec, seed.generator("warm-up"))
    _TextBuilder(scene, seed, settings, Counter()).text(specs)


class _Skipped(Exception):
    """Its message is the reason."""


class _ProvedNetwork(NamedTuple):
    writer: QueryWriter
    asked: str
    proof: QueryProof
    finder: QueryWriter
    """Of the find-relation question, which may be about one part of the asked calculus."""
    found_proof: QueryProof


class _TextBuilder:
    def __init__(
        self, scene: Scene, seed: Seed, settings: TextSettings, skips: Counter[str]
    ) -> None:
        self._seed, self._settings, self._skips = seed, settings, skips
        self.notes: Counter[str] = Counter()
        self._scene_relations = SceneRelations(scene)
        self._context, self._room_id = StoryContext(scene), seed.row_id()

    def text(self, specs: Sequence[NetworkSpec]) -> list[Row]:
        """Each step is taken for every network before the next, so its code stays in cache."""
        drawn = self._each(lambda spec: (spec, self._drawn(spec)), specs)
        proved = self._each(lambda each: self._proved(*each), drawn)
        return list(chain.from_iterable(self._each(self._text, proved)))

    def consistency(self, specs: Sequence[NetworkSpec]) -> list[Row]:
        with_pairs = [spec for spec in specs if spec.m]
        return list(chain.from_iterable(self._each(self._consistency, with_pairs)))

    def _each(self, step: Callable[[A], B], inputs: Sequence[A]) -> list[B]:
        results = []
        for each in inputs:
            try:
                results.append(step(each))
            except (_Skipped, NoHeading) as reason:
                self._skips[str(reason)] += 1
            except SearchLimit:
                self._skips[_TOO_HARD] += 1
        return results

    def _proved(self, spec: NetworkSpec, drawn: DrawnNetwork) -> _ProvedNetwork:
        network, asked, solved = drawn
        writer, solver = self._query_writer(spec, network, solved), solver_for(spec.kind, spec.side)
        if not spec.kind.asked.parts:
            proof = solver.proof(network)
            return _ProvedNetwork(writer, asked, proof, writer, proof)
        part, of_part, found = part_to_find(self._scene_relations, spec, network)
        finder = self._query_writer(part, of_part, found)
        found_proof = solver_for(part.kind, part.side).proof(of_part)
        return _ProvedNetwork(writer, asked, solver.proof(network, [asked]), finder, found_proof)

    def _text(self, proved: _ProvedNetwork) -> list[Row]:
        writer, asked, proof, finder, found_proof = proved
        spec, rows = writer.spec, []
        for view in spec.views:
            teller = self._story_writer("text", writer, view)
            asker = teller if finder is writer else self._story_writer("text", finder, view)
            story = teller.story()
            for row in (
                finder.find_row(view, story, asker.question(None), found_proof),
                writer.could_row(view, story, teller.question(asked), proof, asked),
            ):
                row_id = f"{self._room_id}/{text_id(spec, view, row['question_type'])}"
                rows.append({"id": row_id, **row})
        if spec.kind.has_walls:
            told = sum(code in WALL.codes for _, code, _ in writer.network.facts)
            self.notes.update({WALLS_CONSIDERED: spec.n, WALLS_LEFT_OUT: spec.n - told})
        return rows

    def _consistency(self, spec: NetworkSpec) -> list[Row]:
        network, asked, _ = self._closed(spec)
        claim = network.subject, asked, network.object
        changed = None if asked == network.truth else network.facts.index(claim)
        reason, stable = prove_consistency(network, spec)
        wording = wording_of(self._settings, spec, VERSION)
        row_writer = RowWriter(self._context, wording, spec, network, self._aliases(network))
        rows = []
        for view in spec.views:
            story = self._story_writer("consistency", row_writer, view).story()
            row = row_writer.consistency_row(view, story, reason, changed, stable)
            rows.append({"id": f"{self._room_id}/{text_id(spec, view, 'consistency')}", **row})
        return rows

    def _drawn(self, spec: NetworkSpec) -> DrawnNetwork:
        protocol = self._settings.protocol
        if protocol == "balanced":
            return self._searched(spec)
        if len(self._scene_relations.furniture) < spec.n:
            raise _Skipped(_TOO_FEW)
        draw = draw_paired if protocol == "paired" else draw_original
        network, asked = draw(self._scene_relations, spec, self._seed)
        solver = solver_for(spec.kind, spec.side)
        return DrawnNetwork(network, asked, solver.solve(network))

    def _searched(self, spec: NetworkSpec) -> DrawnNetwork:
        def is_ours(network: StoryNetwork) -> bool:
            return is_owned(question_structure(spec.kind, network), self._seed.split)

        rng, admits = self._rng("text", spec), is_ours if self._settings.disjoint else None
        if drawn := draw_balanced(self._scene_relations, spec, rng, admits=admits):
            return drawn
        raise _Skipped(_UNBALANCED)

    def _closed(self, spec: NetworkSpec) -> DrawnNetwork:
        """Its structure depends on its answer, so one of another split is drawn afresh."""
        rng, split = self._rng("consistency", spec), self._seed.split
        for _ in range(_DISJOINT_DRAWS):
            if not (drawn := draw_balanced(self._scene_relations, spec, rng, closed=True)):
                break
            facts = drawn.network.facts
            if not self._settings.disjoint or is_owned(structure_of(spec.kind, facts), split):
                return drawn
        raise _Skipped(_UNBALANCED)

    def _rng(self, table: str, spec: NetworkSpec) -> np.random.Generator:
        """For a search, unless the room is too small for one."""
        if len(self._scene_relations.subjects(spec)) < spec.n:
            raise _Skipped(_TOO_FEW)
        return self._seed.generator(table, spec.label)

    def _aliases(self, network: StoryNetwork) -> dict[str, str]:
        is_anonymous = self._settings.names == "anonymous"
        return nonsense_names(network, self._seed.generator("names")) if is_anonymous else {}

    def _query_writer(
        self, spec: NetworkSpec, network: StoryNetwork, solved: SolvedQuery
    ) -> QueryWriter:
        wording, aliases = wording_of(self._settings, spec, VERSION), self._aliases(network)
        derivation = derivation_for(self._settings, spec, network)
        return QueryWriter(self._context, wording, spec, network, aliases, derivation, solved)

    def _story_writer(self, table: str, row_writer: RowWriter, view: StoryView) -> StoryWriter:
        varied = row_writer.wording.is_varied
        rng = (
            self._seed.generator("wording", table, row_writer.spec.label, view) if varied else None
        )
        return StoryWriter(
            self._context, row_writer.network, row_writer.words(view), row_writer.aliases, rng
        )
