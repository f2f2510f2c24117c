"""A network's rows. Building and checking both make them here, each from its own findings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from roomspace.calculi.calculus import ROOM, StoryView
from roomspace.core.records import Row
from roomspace.solver.witnesses import Witness
from roomspace.tasks.answers.writing import NO, YES
from roomspace.tasks.stories import grammar, prompts
from roomspace.tasks.stories.derivations.derivation import Derivation
from roomspace.tasks.stories.derivations.writing import DerivationWriter
from roomspace.tasks.stories.difficulty import Difficulty
from roomspace.tasks.stories.networks import StoryNetwork, Triple, pairs_in
from roomspace.tasks.stories.proofs import ProofExplainer, fact_cells, refutation_cell, witness_cell
from roomspace.tasks.stories.settings import NetworkSpec
from roomspace.tasks.stories.solving import QueryProof, SolvedQuery, solver_for, tightness
from roomspace.tasks.stories.structures import question_structure, structure_of
from roomspace.tasks.stories.vocabulary import Vocabulary, vocabulary_for
from roomspace.tasks.stories.wordings import Wording
from roomspace.tasks.stories.writing import StoryContext


def text_id(spec: NetworkSpec, view: StoryView, question_type: str) -> str:
    """What follows the seed, split and room in a row's id."""
    return f"{spec.label}/{view}/{question_type}"


@dataclass(frozen=True)
class RowWriter:
    """One network of one room, ready to be written in any view. Rows come without their ids."""

    context: StoryContext
    wording: Wording
    spec: NetworkSpec
    network: StoryNetwork
    aliases: Mapping[str, str]
    derivation: Derivation | None = None
    """Where rows are to have `reasoning`."""

    def words(self, view: StoryView) -> Vocabulary:
        return vocabulary_for(self.spec.kind, view, self.wording)

    def find_row(
        self, view: StoryView, story: str, question: str, solved: SolvedQuery, proof: QueryProof
    ) -> Row:
        words = self.words(view)
        codes = solver_for(self.spec.kind, self.spec.side).choices
        row = {
            **self._told(words, story, question, prompts.find_ending(words, codes)),
            **self._query,
            "question_type": "fr",
            "choices": [words.choices[code] for code in codes],
            "answer": [words.choices[code] for code in solved.gold],
            "asked": None,
            "choice_codes": list(codes),
            "gold": solved.gold,
            "stable": not solved.unstable,
            "needs": self._difficulty.needs(solved.gold),
            "proof_size": self._difficulty.proof_size(proof.cores.items()),
            "witness": [witness_cell(*entry) for entry in proof.witnesses.items()],
            "refutation": [refutation_cell(*entry) for entry in proof.cores.items()],
            "explanation": self._explainer(words).every(proof),
        }
        row["reasoning"] = self._reasoning(words, proof, codes, row["answer"])
        return self.wording.changed(row)

    def could_row(
        self,
        view: StoryView,
        story: str,
        question: str,
        solved: SolvedQuery,
        proof: QueryProof,
        asked: str,
    ) -> Row:
        words = self.words(view)
        reason = proof.witnesses[asked] if asked in solved.gold else proof.cores[asked]
        row = {
            **self._told(words, story, question, prompts.COULD_ENDING),
            **self._query,
            **self._yes_or_no(words, asked, reason),
            "asked": asked,
            "choice_codes": [],
            "gold": solved.gold,
            "stable": asked not in solved.unstable,
            "needs": self._difficulty.needs(solved.gold, asked),
            "proof_size": self._difficulty.proof_size(
                entry for entry in proof.cores.items() if entry[0] == asked
            ),
        }
        row["reasoning"] = self._reasoning(words, proof, [asked], row["answer"])
        return self.wording.changed(row)

    def consistency_row(
        self,
        view: StoryView,
        story: str,
        reason: Witness | tuple[Triple, ...],
        changed: int | None,
        stable: bool,
    ) -> Row:
        words = self.words(view)
        row = {
            **self._told(words, story, grammar.CAN_BE_TRUE, prompts.CONSISTENCY_ENDING),
            **self._yes_or_no(words, None, reason),
            "structure": structure_of(self.spec.kind, self.network.facts),
            "changed": changed,
            "stable": stable,
        }
        return self.wording.changed(row)

    def _yes_or_no(
        self, words: Vocabulary, code: str | None, reason: Witness | tuple[Triple, ...]
    ) -> Row:
        explainer = self._explainer(words)
        row: Row = {"question_type": "yn", "choices": [YES, NO]}
        if isinstance(reason, tuple):
            return row | {
                "answer": [NO],
                "witness": [],
                "refutation": [refutation_cell(code, reason)],
                "explanation": explainer.impossible(code, reason),
            }
        return row | {
            "answer": [YES],
            "witness": [witness_cell(code, reason)],
            "refutation": [],
            "explanation": explainer.possible(code, reason),
        }

    def _reasoning(
        self, words: Vocabulary, proof: QueryProof, codes: Sequence[str], answer: Sequence[str]
    ) -> str | None:
        if not self.derivation:
            return None
        return DerivationWriter(self.derivation, self._explainer(words)).text(proof, codes, answer)

    def _explainer(self, words: Vocabulary) -> ProofExplainer:
        of_the_room = self.context.is_square or not self.spec.kind.domain.on_grid
        aliases = self.aliases if of_the_room else {**self.aliases, ROOM: grammar.AREA}
        return ProofExplainer(self.network, words, aliases)

    def _told(self, words: Vocabulary, story: str, question: str, ending: str) -> Row:
        conventions = prompts.conventions(words, self.spec.side, self.context.is_square)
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
            "scene_id": self.context.scene_id,
            "n": len(self.network.names),
            "d": spec.d,
            "m": len(pairs_in(facts)),
            "p": tightness(spec.kind, spec.side, facts),
            "facts": fact_cells(facts),
            "aliases": [{"name": name, "alias": alias} for name, alias in self.aliases.items()],
        }

    @cached_property
    def _difficulty(self) -> Difficulty:
        return Difficulty(self.spec, self.network)

    @cached_property
    def _query(self) -> Row:
        return {
            "structure": question_structure(self.spec.kind, self.network),
            "subject": self.network.subject,
            "object": self.network.object,
            "calculus": self.spec.kind.asked.name,
            "hops": self.network.hops,
            "truth": self.network.truth,
        }
