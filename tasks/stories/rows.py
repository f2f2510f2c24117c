"""A network's rows. Building and checking both make them here, each from its own findings."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from roomspace.calculi.calculus import ROOM, View
from roomspace.core.records import Row
from roomspace.tasks.stories import grammar, prompts
from roomspace.tasks.stories.networks import Network, Triple, pairs_in
from roomspace.tasks.stories.proofs import Explainer, fact_cells, refutation_cell, witness_cell
from roomspace.tasks.stories.reasoning import Proof, Verdict, Witness, reasoner_for, tightness
from roomspace.tasks.stories.settings import Spec, TextSettings
from roomspace.tasks.stories.telling import Backdrop
from roomspace.tasks.stories.vocabulary import Vocabulary, vocabulary_for


def text_id(spec: Spec, view: View, question_type: str) -> str:
    """What follows the seed, split and room in a row's id."""
    return f"{spec.label}/{view}/{question_type}"


@dataclass(frozen=True)
class Sheet:
    """One network of one room, ready to be written in any view. Rows come without their ids."""

    backdrop: Backdrop
    settings: TextSettings
    spec: Spec
    network: Network
    aliases: Mapping[str, str]

    def words(self, view: View) -> Vocabulary:
        return vocabulary_for(self.spec.kind, view, self.settings.wording, self.settings.rules)

    def find_row(
        self, view: View, story: str, question: str, verdict: Verdict, proof: Proof
    ) -> Row:
        words = self.words(view)
        codes = reasoner_for(self.spec.kind, self.spec.side, self.settings.rules).choices
        return {
            **self._told(words, story, question, prompts.find_ending(words, codes)),
            **self._query,
            "question_type": "fr",
            "choices": [words.choices[code] for code in codes],
            "answer": [words.choices[code] for code in verdict.gold],
            "asked": None,
            "choice_codes": list(codes),
            "gold": verdict.gold,
            "stable": not verdict.unstable,
            "witness": [witness_cell(*entry) for entry in proof.witnesses.items()],
            "refutation": [refutation_cell(*entry) for entry in proof.cores.items()],
            "explanation": self._explainer(words).every(proof),
        }

    def could_row(
        self, view: View, story: str, question: str, verdict: Verdict, proof: Proof, asked: str
    ) -> Row:
        words = self.words(view)
        reason = proof.witnesses[asked] if asked in verdict.gold else proof.cores[asked]
        return {
            **self._told(words, story, question, prompts.COULD_ENDING),
            **self._query,
            **self._yes_or_no(words, asked, reason),
            "asked": asked,
            "choice_codes": [],
            "gold": verdict.gold,
            "stable": asked not in verdict.unstable,
        }

    def consistency_row(
        self,
        view: View,
        story: str,
        reason: Witness | tuple[Triple, ...],
        changed: int | None,
        stable: bool,
    ) -> Row:
        words = self.words(view)
        return {
            **self._told(words, story, grammar.CAN_BE_TRUE, prompts.CONSISTENCY_ENDING),
            **self._yes_or_no(words, None, reason),
            "changed": changed,
            "stable": stable,
        }

    def _yes_or_no(
        self, words: Vocabulary, code: str | None, reason: Witness | tuple[Triple, ...]
    ) -> Row:
        explainer = self._explainer(words)
        row: Row = {"question_type": "yn", "choices": [prompts.YES, prompts.NO]}
        if isinstance(reason, tuple):
            return row | {
                "answer": [prompts.NO],
                "witness": [],
                "refutation": [refutation_cell(code, reason)],
                "explanation": explainer.impossible(code, reason),
            }
        return row | {
            "answer": [prompts.YES],
            "witness": [witness_cell(code, reason)],
            "refutation": [],
            "explanation": explainer.possible(code, reason),
        }

    def _explainer(self, words: Vocabulary) -> Explainer:
        of_the_room = self.backdrop.is_square or self.spec.kind.of_regions
        aliases = self.aliases if of_the_room else {**self.aliases, ROOM: grammar.AREA}
        return Explainer(self.network, words, aliases)

    def _told(self, words: Vocabulary, story: str, question: str, ending: str) -> Row:
        conventions = prompts.conventions(words, self.spec.side, self.backdrop.is_square)
        return self._shared | {
            "view": words.view,
            "prompt": prompts.prompt(conventions, story, question, ending),
            "story": story,
            "question": question,
        }

    @cached_property
    def _shared(self) -> Row:
        spec, facts = self.spec, self.network.facts
        return {
            "kind": spec.kind.name,
            "scene_id": self.backdrop.scene_id,
            "n": len(self.network.names),
            "d": spec.d,
            "m": len(pairs_in(facts)),
            "p": tightness(spec.kind, spec.side, self.settings.rules, facts),
            "facts": fact_cells(facts),
            "aliases": [{"name": name, "alias": alias} for name, alias in self.aliases.items()],
        }

    @cached_property
    def _query(self) -> Row:
        return {
            "subject": self.network.subject,
            "object": self.network.object,
            "calculus": self.spec.kind.asked.name,
            "hops": self.network.hops,
            "truth": self.network.truth,
        }
