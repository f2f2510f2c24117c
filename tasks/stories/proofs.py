"""A proof as columns: `witness`, `refutation`, and the `explanation` worded from them."""

from collections.abc import Iterable, Mapping, Sequence
from operator import itemgetter

from roomspace.calculi.registry import find_relation
from roomspace.core.records import Row
from roomspace.solver.explanations import explain_core, explain_witness
from roomspace.solver.facts import listed, stated
from roomspace.solver.witnesses import Witness
from roomspace.tasks.stories.networks import StoryNetwork, Triple
from roomspace.tasks.stories.solving import QueryProof
from roomspace.tasks.stories.vocabulary import Vocabulary

_AS_TRIPLE = itemgetter("subject", "relation", "object")


def fact_cells(facts: Iterable[Triple]) -> list[Row]:
    return [{"subject": a, "relation": code, "object": b} for a, code, b in facts]


def facts_in(cells: Iterable[Row]) -> tuple[Triple, ...]:
    return tuple(map(_AS_TRIPLE, cells))


def proof_cells(
    witnesses: Iterable[tuple[str | None, Witness]],
    cores: Iterable[tuple[str | None, tuple[Triple, ...]]],
) -> Row:
    """The columns `witness` and `refutation`, from each code's witness or core."""
    cells: dict[tuple[Triple, ...], list[Row]] = {}
    return {
        "witness": [{"relation": code, **witness.to_cell()} for code, witness in witnesses],
        "refutation": [
            {"relation": code, "facts": cells.get(core) or cells.setdefault(core, fact_cells(core))}
            for code, core in cores
        ],
    }


class ProofExplainer:
    """Words proofs about one network, under the names and in the view of its story."""

    def __init__(
        self, network: StoryNetwork, words: Vocabulary, aliases: Mapping[str, str]
    ) -> None:
        self._network, self._words, self._aliases = network, words, aliases

    def possible(self, code: str | None, witness: Witness) -> str:
        """With no code, that the story itself can be true."""
        return explain_witness(witness, self._claim(code), self._words.view, self._aliases)

    def impossible(self, code: str | None, core: Sequence[Triple]) -> str:
        return explain_core(self._told(core), self._claim(code), self._words.view)

    def every(self, proof: QueryProof) -> str:
        """What is possible, with one witness for an example, and then why the rest is not."""
        sentences = []
        for code, witness in list(proof.witnesses.items())[:1]:
            sentences.append(self.possible(code, witness))
            if others := [self._words.choices[other] for other in proof.witnesses][1:]:
                sentences.append(f"Other arrangements give the {_answers(others)}.")
        groups: dict[tuple[Triple, ...], list[str]] = {}
        for code, core in proof.cores.items():
            groups.setdefault(core, []).append(self._words.choices[code])
        ordered = sorted(groups, key=lambda core: len(groups[core]))
        for core in ordered:
            rest = core is ordered[-1] and len(groups[core]) > 2
            what = "All the other answers" if rest else f"The {_answers(groups[core])}"
            verb = "is" if len(groups[core]) == 1 else "are"
            reason = stated(self._told(core), self._words.view)
            sentences.append(f"{what} {verb} ruled out, because {reason}.")
        return " ".join(sentences)

    def said(self, fact: Triple) -> str:
        return stated(self._told([fact]), self._words.view)

    def the(self, name: str) -> str:
        return f"the {self._aliases.get(name, name)}"

    def choice(self, code: str) -> str:
        """Of any of the story's calculi."""
        return self._words.choices.get(code) or find_relation(code)[0].words(code).choice

    def _claim(self, code: str | None) -> Triple | None:
        return (
            self._told([(self._network.subject, code, self._network.object)])[0] if code else None
        )

    def _told(self, facts: Sequence[Triple]) -> Sequence[Triple]:
        if not (self._aliases or self._words.wording.front_is_north):
            return facts
        alias, spoken = self._aliases.get, self._words.spoken
        return [(alias(a, a), spoken(code), alias(b, b)) for a, code, b in facts]


def _answers(choices: list[str]) -> str:
    return f"{'answer' if len(choices) == 1 else 'answers'} {listed(choices)}"
