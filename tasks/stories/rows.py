"""A network's rows. Building and checking both make them here, each from its own findings."""

from collections.abc import Mapping, Sequence

from roomspace.calculi.calculus import ROOM, StoryView
from roomspace.core.records import Row
from roomspace.solver.witnesses import Witness
from roomspace.tasks.answers.writing import NO, YES
from roomspace.tasks.stories import grammar, prompts
from roomspace.tasks.stories.derivations.derivation import Derivation
from roomspace.tasks.stories.derivations.writing import DerivationWriter
from roomspace.tasks.stories.difficulty import Difficulty
from roomspace.tasks.stories.networks import StoryNetwork, Triple, pairs_in
from roomspace.tasks.stories.proofs import ProofExplainer, fact_cells, proof_cells
from roomspace.tasks.stories.settings import NetworkSpec
from roomspace.tasks.stories.solving import QueryProof, SolvedQuery, solver_for, tightness
from roomspace.tasks.stories.structures import question_structure, structure_of
from roomspace.tasks.stories.vocabulary import Vocabulary, vocabulary_for
from roomspace.tasks.stories.wordings import Wording
from roomspace.tasks.stories.writing import StoryContext


def text_id(spec: NetworkSpec, view: StoryView, question_type: str) -> str:
    """What follows the seed, split and room in a row's id."""
    return f"{spec.label}/{view}/{question_type}"


class RowWriter:
    """One network of one room, ready to be written in any view. Rows come without their ids."""

    def __init__(
        self,
        context: StoryContext,
        wording: Wording,
        spec: NetworkSpec,
        network: StoryNetwork,
        aliases: Mapping[str, str],
    ) -> None:
        self.context, self.wording, self.spec, self.network = context, wording, spec, network
        self.aliases = aliases
        self._words: dict[StoryView, Vocabulary] = {}
        self._shared = {
            "kind": spec.kind.name,
            "scene_id": context.scene_id,
            "n": len(network.names),
            "d": spec.d,
            "m": len(pairs_in(network.facts)),
            "p": tightness(spec.kind, spec.side, network.facts),
            "facts": fact_cells(network.facts),
            "aliases": [{"name": name, "alias": alias} for name, alias in aliases.items()],
        }

    def words(self, view: StoryView) -> Vocabulary:
        if view not in self._words:
            self._words[view] = vocabulary_for(self.spec.kind, view, self.wording)
        return self._words[view]

    def consistency_row(
        self,
        view: StoryView,
        story: str,
        reason: Witness | tuple[Triple, ...],
        changed: int | None,
        stable: bool,
    ) -> Row:
        words = self.words(view)
        return {
            **self._told(words, story, grammar.CAN_BE_TRUE, prompts.CONSISTENCY_ENDING),
            **self._yes_or_no(words, None, reason),
            "structure": structure_of(self.spec.kind, self.network.facts),
            "changed": changed,
            "stable": stable,
        }

    def _yes_or_no(
        self, words: Vocabulary, code: str | None, reason: Witness | tuple[Triple, ...]
    ) -> Row:
        explainer = self._explainer(words)
        if isinstance(reason, tuple):
            answer, row = NO, proof_cells([], [(code, reason)])
            explanation = explainer.impossible(code, reason)
        else:
            answer, row = YES, proof_cells([(code, reason)], [])
            explanation = explainer.possible(code, reason)
        return row | {
            "question_type": "yn",
            "choices": [YES, NO],
            "answer": [answer],
            "explanation": self.wording.changed(explanation),
        }

    def _explainer(self, words: Vocabulary) -> ProofExplainer:
        of_the_room = self.context.is_square or not self.spec.kind.domain.on_grid
        aliases = self.aliases if of_the_room else {**self.aliases, ROOM: grammar.AREA}
        return ProofExplainer(self.network, words, aliases)

    def _told(self, words: Vocabulary, story: str, question: str, ending: str) -> Row:
        conventions = prompts.conventions(words, self.spec.side, self.context.is_square)
        story, question = self.wording.changed(story), self.wording.changed(question)
        return self._shared | {
            "view": words.view,
            "prompt": prompts.prompt(conventions, story, question, ending),
            "story": story,
            "question": question,
        }


class QueryWriter(RowWriter):
    """Also writes the questions about the network's subject and object, once it is solved."""

    def __init__(
        self,
        context: StoryContext,
        wording: Wording,
        spec: NetworkSpec,
        network: StoryNetwork,
        aliases: Mapping[str, str],
        derivation: Derivation | None,
        solved: SolvedQuery,
    ) -> None:
        """With a `derivation`, rows have `reasoning`."""
        super().__init__(context, wording, spec, network, aliases)
        self.derivation = derivation
        self._unstable, self._codes = solved.unstable, solver_for(spec.kind, spec.side).choices
        self._gold, self._difficulty = solved.gold, Difficulty(spec, network, solved.gold)
        self._proved: tuple[QueryProof | None, Row] = None, {}
        self._shared |= {
            "structure": question_structure(spec.kind, network),
            "subject": network.subject,
            "object": network.object,
            "calculus": spec.kind.asked.name,
            "hops": network.hops,
            "truth": network.truth,
            "gold": solved.gold,
        }

    def find_row(self, view: StoryView, story: str, question: str, proof: QueryProof) -> Row:
        words, codes = self.words(view), self._codes
        answer = [words.choices[code] for code in self._gold]
        return {
            **self._told(words, story, question, prompts.find_ending(words, codes)),
            **self._proof_columns(proof),
            "question_type": "fr",
            "choices": [words.choices[code] for code in codes],
            "answer": answer,
            "asked": None,
            "choice_codes": list(codes),
            "stable": not self._unstable,
            "explanation": self.wording.changed(self._explainer(words).every(proof)),
            "reasoning": self._reasoning(words, proof, codes, answer),
        }

    def _proof_columns(self, proof: QueryProof) -> Row:
        """They are the same in every view."""
        if proof is not self._proved[0]:
            self._proved = proof, {
                "needs": self._difficulty.needs(),
                "proof_size": self._difficulty.proof_size(proof.cores.items()),
                **proof_cells(proof.witnesses.items(), proof.cores.items()),
            }  # fmt: skip
        return self._proved[1]

    def could_row(
        self, view: StoryView, story: str, question: str, proof: QueryProof, asked: str
    ) -> Row:
        words, core = self.words(view), None if asked in self._gold else proof.cores[asked]
        said = self._yes_or_no(words, asked, proof.witnesses[asked] if core is None else core)
        return {
            **self._told(words, story, question, prompts.COULD_ENDING),
            **said,
            "asked": asked,
            "choice_codes": [],
            "stable": asked not in self._unstable,
            "needs": self._difficulty.needs(asked),
            "proof_size": None if core is None else self._difficulty.proof_size([(asked, core)]),
            "reasoning": self._reasoning(words, proof, [asked], said["answer"]),
        }

    def _reasoning(
        self, words: Vocabulary, proof: QueryProof, codes: Sequence[str], answer: Sequence[str]
    ) -> str | None:
        if not self.derivation:
            return None
        text = DerivationWriter(self.derivation, self._explainer(words)).text(proof, codes, answer)
        return text and self.wording.changed(text)
