"""Check a stored proof. A witness is held against the relations' own tables, with no search."""

from collections.abc import Sequence
from itertools import combinations

from roomspace.core.records import Row
from roomspace.solver.witnesses import Witness, witness_in
from roomspace.tasks.stories.consistency import can_hold
from roomspace.tasks.stories.networks import Triple
from roomspace.tasks.stories.proofs import facts_in
from roomspace.tasks.stories.rows import RowWriter
from roomspace.tasks.stories.solving import KindSolver, QueryProof, solver_for


class RowFault(Exception):
    """What is wrong with a row, where that stops the rest from being checked."""


class ProofChecker:
    """For the rows of one network, which mostly repeat each other's proofs."""

    def __init__(self, row_writer: RowWriter, solver: KindSolver, gold: Sequence[str]) -> None:
        self._row_writer, self._solver, self._gold = row_writer, solver, gold
        self._sound = QueryProof({}, {})
        self._last: dict[str | None, tuple[object, QueryProof]] = {}

    def checked(self, row: Row, asked: str | None = None) -> QueryProof:
        """The row's proof, which is about `asked` or else about every choice."""
        cells = row["witness"], row["refutation"]
        if asked not in self._last or self._last[asked][0] != cells:
            self._last[asked] = cells, self._read(row, asked)
        return self._last[asked][1]

    def _read(self, row: Row, asked: str | None) -> QueryProof:
        proof = QueryProof(
            {cell["relation"]: witness_in(cell) for cell in row["witness"]},
            {cell["relation"]: facts_in(cell["facts"]) for cell in row["refutation"]},
        )
        codes = [asked] if asked else self._solver.choices
        if list(proof.witnesses) != [code for code in codes if code in self._gold]:
            raise RowFault("the witnesses are not for just the relations that the story allows")
        if list(proof.cores) != [code for code in codes if code not in self._gold]:
            raise RowFault(
                "the refutations are not for just the relations that the story rules out"
            )
        self._check_witnesses(proof)
        self._check_cores(proof)
        self._sound.witnesses.update(proof.witnesses)
        self._sound.cores.update(proof.cores)
        return proof

    def _check_witnesses(self, proof: QueryProof) -> None:
        network = self._row_writer.network
        for code, witness in proof.witnesses.items():
            if self._sound.witnesses.get(code) != witness:
                facts = (*network.facts, (network.subject, code, network.object))
                if not self._solver.satisfies(witness, network.names, facts):
                    raise RowFault(
                        f"the witness for {code} does not fit the story and the question"
                    )

    def _check_cores(self, proof: QueryProof) -> None:
        network = self._row_writer.network
        groups: dict[tuple[Triple, ...], list[str]] = {}
        for code, core in proof.cores.items():
            if self._sound.cores.get(code) != core:
                groups.setdefault(core, []).append(code)
        for core, codes in groups.items():
            if not (_among(core, network.facts) and self._solver.is_core(network, core, codes)):
                raise RowFault(f"the refutation of {codes[0]} is not a minimal set of story facts")


def consistency_reason(
    row: Row, row_writer: RowWriter, possible: bool
) -> Witness | tuple[Triple, ...]:
    """The witness or the contradiction that a row of `consistency` holds."""
    facts, d = row_writer.network.facts, row_writer.spec.d
    if (len(row["witness"]), len(row["refutation"])) != (possible, not possible):
        raise RowFault(
            f"the story {'can' if possible else 'cannot'} be true, and the proof differs"
        )
    if possible:
        witness = witness_in(row["witness"][0])
        solver = solver_for(row_writer.spec.kind, row_writer.spec.side)
        if not solver.satisfies(witness, row_writer.network.names, facts):
            raise RowFault("the witness does not fit the story")
        return witness
    core = facts_in(row["refutation"][0]["facts"])
    parts = combinations(core, max(len(core) - 1, 0))
    if not _among(core, facts) or can_hold(core, d) or not all(can_hold(p, d) for p in parts):
        raise RowFault("the refutation is not a minimal set of story facts that contradict")
    return core


def _among(core: Sequence[Triple], facts: Sequence[Triple]) -> bool:
    return len(core) <= len(facts) and set(core) <= set(facts)
