"""How much of its story an answer rests on: the columns `needs` and `proof_size`."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import combinations

import numpy as np

from roomspace.calculi.grid import Booleans
from roomspace.solver.limits import SearchLimit
from roomspace.tasks.stories.networks import StoryNetwork, Triple
from roomspace.tasks.stories.settings import NetworkSpec
from roomspace.tasks.stories.solving import solver_for

_MAX_TRIALS = 128  # Sets of facts to try, in seeking a smaller refutation than the stored one.

Core = tuple[Triple, ...]


class Difficulty:
    """For the rows of one network."""

    def __init__(self, spec: NetworkSpec, network: StoryNetwork) -> None:
        self._kind, self._network = spec.kind, network
        self._solver = solver_for(spec.kind, spec.side)
        self._sizes: dict[tuple[str, Core], int] = {}

    def needs(self, gold: Sequence[str], asked: str | None = None) -> list[str]:
        """The calculi whose facts cannot all go without changing gold, or the answer to `asked`."""
        if asked in gold:
            return []
        return [
            name
            for name, codes in self._without_each.items()
            if (asked in codes if asked else len(codes) != len(gold))
        ]

    @cached_property
    def _without_each(self) -> dict[str, Sequence[str]]:
        stated, solver = self._kind.stated, self._solver
        if len(stated) == 1:
            return {stated[0].name: solver.choices}
        kept = np.array([[fact[1] not in c.codes for fact in self._network.facts] for c in stated])
        golds = solver.golds_with(self._network, kept, solver.choices).tolist()
        codes = solver.calculus.codes
        return {
            calculus.name: [code for code, is_in in zip(codes, gold, strict=True) if is_in]
            for calculus, gold in zip(stated, golds, strict=True)
        }

    def proof_size(self, cores: Iterable[tuple[str, Core]]) -> int | None:
        """The most facts that any of these impossible codes needs, given a refutation of each."""
        most = None
        for code, core in sorted(cores, key=lambda entry: -len(entry[1])):
            if most is None or len(core) > most:
                if (code, core) not in self._sizes:
                    self._sizes[code, core] = self._fewest(code, core)
                most = max(most or 0, self._sizes[code, core])
        return most

    def _fewest(self, code: str, core: Core) -> int:
        """Every refutation has the facts that cannot go singly, so only the rest are varied."""
        facts = self._network.facts
        rows = np.array([facts.index(fact) for fact in core], np.int64)
        vital = np.zeros(len(facts), np.bool_)
        try:
            vital[rows] = self._allows(code, np.arange(len(facts)) != rows[:, None])
            others, trials = np.flatnonzero(~vital).tolist(), 0
            for more in range(1, len(core) - int(vital.sum())):
                if (trials := trials + math.comb(len(others), more)) > _MAX_TRIALS:
                    break
                added = np.array([*combinations(others, more)])
                kept = vital[None].repeat(len(added), axis=0)
                np.put_along_axis(kept, added, True, axis=1)
                if not self._allows(code, kept).all():
                    return int(vital.sum()) + more
        except SearchLimit:
            pass
        return len(core)

    def _allows(self, code: str, kept: Booleans) -> Booleans:
        return np.asarray(self._solver.golds_with(self._network, kept, [code]).any(axis=1))
