"""The grammar's choices for one kind, view and wording."""

import re
from functools import lru_cache

from roomspace.calculi.calculus import Calculus, RelationWords, StoryView
from roomspace.calculi.cardinal import CARDINAL
from roomspace.calculi.compass import SAME_TILE
from roomspace.calculi.domains import POSE
from roomspace.calculi.heading import HEADING
from roomspace.calculi.zone import ZONE
from roomspace.tasks.stories import grammar
from roomspace.tasks.stories.kinds import DISTANCES, StoryKind
from roomspace.tasks.stories.wordings import Wording

Forms = tuple[str, ...]

_NORTH_FOR_SOUTH = str.maketrans("NS", "SN")


class Vocabulary:
    """Each table gives the forms that a code may take, the default first."""

    def __init__(self, kind: StoryKind, view: StoryView, wording: Wording) -> None:
        self.kind, self.view, self.wording = kind, view, wording
        self._count = None if wording.is_varied else 1
        self.statements = grammar.STATEMENTS[: self._count]
        self.could = grammar.COULD[: self._count]
        self.where = grammar.WHERE.get(kind.asked.name, grammar.HOW_RELATED)[: self._count]
        self.choices = {code: self._words(kind.asked, code).choice for code in kind.asked.codes}
        self.asking = {code: self._phrases(kind.asked, code, True) for code in kind.asked.codes}
        self.phrases = {code: self._phrases(c, code) for c in kind.pairs for code in c.codes}
        self.tails = self._filled(grammar.TAILS, [c for c in kind.pairs if c.name in DISTANCES])
        self.zones = self._filled(grammar.ZONES, [c for c in kind.places if c.name == ZONE.name])
        # A fact in an object's own frame is not told from the viewer's perspective.
        self.lead_in = "" if kind.domain is POSE else grammar.PERSPECTIVE
        self.facings = self._filled(grammar.FACINGS, [c for c in kind.places if c is HEADING])
        walls = grammar.WALLS if kind.has_walls else {}
        self.walls = {code: forms[: self._count] for code, forms in walls.items()}

    def spoken(self, code: str) -> str:
        """The code whose words are used. To the original's viewer, "in front of" is north."""
        mirrored = (
            self.wording.front_is_north and self.view != "top_down" and code in CARDINAL.codes
        )
        return code.translate(_NORTH_FOR_SOUTH) if mirrored else code

    def _words(self, calculus: Calculus, code: str) -> RelationWords:
        return calculus.words(self.spoken(code), self.view)

    def _filled(self, templates: Forms, calculi: list[Calculus]) -> dict[str, Forms]:
        return {
            code: tuple(t.format(choice=c.words(code).choice) for t in templates[: self._count])
            for c in calculi
            for code in c.codes
        }

    def _phrases(self, calculus: Calculus, code: str, asking: bool = False) -> Forms:
        default = phrase = self._words(calculus, code).phrase
        if calculus.name == CARDINAL.name and code != SAME_TILE:
            if self.view == "top_down":
                default = f"placed {phrase}"
            elif asking:
                default = f"positioned {phrase}{self.wording.after_asked_phrase}"
        others = (
            re.sub(pattern, replacement, phrase)
            for pattern, replacements in grammar.REWORDINGS.get(calculus.name, {}).items()
            if re.search(pattern, phrase)
            for replacement in replacements
        )
        return (default, *others)[: self._count]


vocabulary_for = lru_cache(maxsize=1024)(Vocabulary)
