"""Ask a room its text questions."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from roomspace.calculi.calculus import View
from roomspace.calculi.wall import WALL
from roomspace.core.records import Row
from roomspace.core.seeding import Seed
from roomspace.scenes.sampling.sampler import sample_room
from roomspace.scenes.scene import Scene
from roomspace.solver.limits import SearchLimit
from roomspace.tasks.stories.balanced import Drawn, draw_balanced
from roomspace.tasks.stories.consistency import settle
from roomspace.tasks.stories.networks import Network
from roomspace.tasks.stories.protocols import draw_original, draw_paired
from roomspace.tasks.stories.reasoning import reasoner_for
from roomspace.tasks.stories.rows import Sheet, text_id
from roomspace.tasks.stories.settings import Spec, TextSettings
from roomspace.tasks.stories.survey import Survey
from roomspace.tasks.stories.telling import Backdrop, Teller, nonsense_names

WALLS_CONSIDERED = "wall clauses considered"
WALLS_LEFT_OUT = "wall clauses left out"

_TOO_FEW = "the room has too few objects"
_UNBALANCED = "the room has no network that could be answered both Yes and No"
_TOO_HARD = "the solver reached its limit"


@dataclass
class Asked:
    rows: dict[str, list[Row]]
    """By table."""
    skips: Counter[str]
    """Networks that were not drawn, by reason."""
    notes: Counter[str] = field(default_factory=Counter)


def ask_text(scene: Scene, seed: Seed, settings: TextSettings) -> Asked:
    """Each network's rows depend only on the room, the seed, and its own kind, n, m and d."""
    specs, skips = settings.plan()
    asked = Asked({"text": []} | ({"consistency": []} if settings.consistency else {}), skips)
    asker = _Asker(scene, seed, settings, asked.notes)
    for spec in specs:
        for table, rows in asked.rows.items():
            try:
                rows += list(asker.rows(table, spec))
            except _Skipped as reason:
                skips[str(reason)] += 1
            except SearchLimit:
                skips[_TOO_HARD] += 1
    return asked


def warm_up(settings: TextSettings) -> None:
    """Compile the solvers that these settings need, and build their tables."""
    seed = Seed()
    asker = _Asker(sample_room(0, seed.generator("warm-up")), seed, settings, Counter())
    for kind, d in dict.fromkeys((spec.kind, spec.d) for spec in settings.plan().specs):
        with suppress(_Skipped):
            list(asker.rows("text", Spec(kind, 3, 2 * bool(kind.pairs), d, kind.views[:1])))


class _Skipped(Exception):
    """Its message is the reason."""


class _Asker:
    def __init__(
        self, scene: Scene, seed: Seed, settings: TextSettings, notes: Counter[str]
    ) -> None:
        self._seed, self._settings, self._notes = seed, settings, notes
        self._survey = Survey(scene, exact=settings.rules == "original")
        self._backdrop = Backdrop(scene)

    def rows(self, table: str, spec: Spec) -> Iterator[Row]:
        return self._text(spec) if table == "text" else self._consistency(spec)

    def _text(self, spec: Spec) -> Iterator[Row]:
        network, asked, verdict = self._drawn(spec)
        proof = reasoner_for(spec.kind, spec.side, self._settings.rules).proof(network)
        sheet = self._sheet(spec, network)
        if WALL in spec.kind.places:
            self._notes[WALLS_CONSIDERED] += spec.n
            self._notes[WALLS_LEFT_OUT] += spec.n - sum(f[1] in WALL.codes for f in network.facts)
        for view in spec.views:
            teller = self._teller("text", sheet, view)
            story = teller.story()
            for row in (
                sheet.find_row(view, story, teller.question(None), verdict, proof),
                sheet.could_row(view, story, teller.question(asked), verdict, proof, asked),
            ):
                yield {"id": self._seed.row_id(text_id(spec, view, row["question_type"]))} | row

    def _consistency(self, spec: Spec) -> Iterator[Row]:
        if not spec.m:
            return
        network, asked, _ = self._searched("consistency", spec)
        claim = network.subject, asked, network.object
        changed = None if asked == network.truth else network.facts.index(claim)
        reason, stable = settle(network, spec)
        sheet = self._sheet(spec, network)
        for view in spec.views:
            story = self._teller("consistency", sheet, view).story()
            row = sheet.consistency_row(view, story, reason, changed, stable)
            yield {"id": self._seed.row_id(text_id(spec, view, "consistency"))} | row

    def _drawn(self, spec: Spec) -> Drawn:
        protocol = self._settings.protocol
        if protocol == "balanced":
            return self._searched("text", spec)
        if len(self._survey.furniture) < spec.n:
            raise _Skipped(_TOO_FEW)
        draw = draw_paired if protocol == "paired" else draw_original
        network, asked = draw(self._survey, spec, self._seed)
        reasoner = reasoner_for(spec.kind, spec.side, self._settings.rules)
        return Drawn(network, asked, reasoner.verdict(network))

    def _searched(self, table: str, spec: Spec) -> Drawn:
        if len(self._survey.subjects(spec.kind)) < spec.n:
            raise _Skipped(_TOO_FEW)
        rng = self._seed.generator(table, spec.label)
        if drawn := draw_balanced(self._survey, spec, rng, closed=table == "consistency"):
            return drawn
        raise _Skipped(_UNBALANCED)

    def _sheet(self, spec: Spec, network: Network) -> Sheet:
        aliases = {}
        if self._settings.names == "anonymous":
            aliases = nonsense_names(network, self._seed.generator("names"))
        return Sheet(self._backdrop, self._settings, spec, network, aliases)

    def _teller(self, table: str, sheet: Sheet, view: View) -> Teller:
        varied = self._settings.wording == "varied"
        rng = self._seed.generator("wording", table, sheet.spec.label, view) if varied else None
        return Teller(self._backdrop, sheet.network, sheet.words(view), sheet.aliases, rng)
