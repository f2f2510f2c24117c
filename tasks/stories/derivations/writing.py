"""A derivation in English: what the story forces, then each relation that is still open."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import cast

from roomspace.calculi.calculus import ROOM
from roomspace.calculi.rcc8 import RCC8
from roomspace.solver.facts import Triple, listed
from roomspace.solver.witnesses import RegionWitness, TileWitness, Witness
from roomspace.tasks.answers.writing import answer_line
from roomspace.tasks.stories.derivations.derivation import Derivation
from roomspace.tasks.stories.derivations.sentences import StepWriter, apart, capital
from roomspace.tasks.stories.derivations.steps import Gap, Step
from roomspace.tasks.stories.networks import pairs_in
from roomspace.tasks.stories.proofs import ProofExplainer
from roomspace.tasks.stories.solving import QueryProof

_NUMBERING = (
    "Number the columns 0 to {last} from west to east, "
    "and the rows 0 to {last} from south to north."
)
_AXES = "Take the columns first.", "Now take the rows."
_OPEN = "Adding up the facts does not settle which of the two is further {way}."
_REGIONS = "Combine the relations that lead from one of the two to the other."


class DerivationWriter:
    """For one row. Its opening is the same whatever the answer, so the conclusion comes last."""

    def __init__(self, derivation: Derivation, explainer: ProofExplainer) -> None:
        self._derivation, self._explainer = derivation, explainer
        self._steps = StepWriter(explainer, derivation.spec.side)
        self._last: list[Triple] = []

    def text(self, proof: QueryProof, codes: Sequence[str], answer: Sequence[str]) -> str | None:
        """About the one relation that is asked, or about every choice.

        None if some refutation would be too long.
        """
        derivation, lines = self._derivation, list(self._opening())
        ruled_out: dict[Step, list[str]] = {}
        for code in codes:
            if step := derivation.ruling_out(code):
                ruled_out.setdefault(step, []).append(code)
        for step, excluded in ruled_out.items():
            choices = listed([f'"{self._explainer.choice(code)}"' for code in excluded])
            lines.append(f"{capital(self._steps.cited([step]))} rules out {choices}.")
        for code in (code for code in codes if not derivation.ruling_out(code)):
            claim = derivation.claim(code)
            lines.append(f"Suppose that {self._explainer.said(claim)}.")
            if code in proof.witnesses:
                lines += self._example(proof.witnesses[code], claim, in_full=len(codes) == 1)
            elif refutation := derivation.refutation(code, proof.cores[code]):
                lines += self._steps.lines([refutation], claim)
                lines.append(f'So "{self._explainer.choice(code)}" is impossible.')
            else:
                return None
        return "\n".join([*lines, answer_line(answer)])

    def _opening(self) -> Iterator[str]:
        forced, side = self._derivation.forced, self._derivation.spec.side
        if self._derivation.spec.kind.asked is RCC8:
            yield _REGIONS
            yield from self._steps.lines(forced) or ["They rule nothing out by themselves."]
            return
        yield _NUMBERING.format(last=side - 1)
        for axis, way in enumerate(("east", "north")):
            goals = [step for step in forced if cast(Gap, step.conclusion).axis == axis]
            lines = self._steps.lines(goals)
            yield from (
                [_AXES[axis], *lines] if goals else [f"{_AXES[axis]} {_OPEN.format(way=way)}"]
            )

    def _example(self, witness: Witness, claim: Triple, in_full: bool) -> Iterator[str]:
        network, said = self._derivation.network, self._explainer.said
        verdict = f'so "{self._explainer.choice(claim[1])}" is possible.'
        if isinstance(witness, RegionWitness):
            settled = {frozenset(claim[::2]), *pairs_in(network.facts)}
            rest = [f for f in witness.scenario if f[2] != ROOM and {*f[::2]} not in settled]
            if rest:
                how = f"like this: {listed(list(map(said, rest)))}"
                yield f"Settle the other pairs {'as before' if rest == self._last else how}."
            self._last = rest
            yield f"Any three of the regions then fit together, {verdict}"
            return
        tiles = cast(TileWitness, witness).tiles
        places = [f"{self._explainer.the(name)} on {tile}" for name, tile in tiles.items()]
        yield f"As (column, row), put {listed(places)}."
        checks = (*network.facts * in_full, claim)
        for (a, b), facts in groupby(checks, key=lambda fact: fact[::2]):
            codes = [code for _, code, _ in facts]
            yield f"- {apart(self._explainer, a, b, tiles, codes)}"
        yield f"Every fact of the story holds{'' if in_full else ' too'}, {verdict}"
