"""How much of its story an answer rests on: the columns `needs` and `proof_size`."""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import combinations, compress

from roomspace.solver.interface import EVERY
from roomspace.solver.limits import SearchLimit
from roomspace.tasks.stories.networks import StoryNetwork, Triple
from roomspace.tasks.stories.settings import NetworkSpec
from roomspace.tasks.stories.solving import solver_for

_MAX_TRIALS = 128  # Sets of facts to try, in seeking a smaller refutation than the stored one.

Refutation = tuple[Triple, ...]


class Difficulty:
    """For the rows of one network. Sets of its facts, and of codes, are masks."""

    def __init__(self, spec: NetworkSpec, network: StoryNetwork, gold: Sequence[str]) -> None:
        self._facts, self._n = network.facts, len(network.names)
        self._solver = solver_for(spec.kind, spec.side)
        self._rows = self._solver.rows(network, network.facts)
        self._stated, self._gold = spec.kind.stated, gold
        self._gains: dict[str, int] = {}
        self._sizes: dict[tuple[str, Refutation], int] = {}

    def needs(self, asked: str | None = None) -> list[str]:
        """The calculi whose facts cannot all go without changing gold, or the answer to `asked`."""
        if asked in self._gold:
            return []
        self._gains = self._gains or self._gained_without_each()
        wanted = self._solver.bits[asked] if asked else EVERY
        return [name for name, gained in self._gains.items() if gained & wanted]

    def _gained_without_each(self) -> dict[str, int]:
        """By calculus, the impossible codes that become possible without its facts."""
        excluded = self._solver.offered_mask & ~self._solver.mask(self._gold)
        if len(self._stated) == 1:
            return {self._stated[0].name: excluded}
        dropped = {calculus.name: 0 for calculus in self._stated}
        for row, (_, code, _) in enumerate(self._facts):
            dropped[self._solver.solver.relation[code][0].name] |= 1 << row
        return dict(zip(dropped, self._allowed([*dropped.values()], excluded), strict=True))

    def proof_size(self, cores: Iterable[tuple[str, Refutation]]) -> int | None:
        """The most facts that any of these impossible codes needs, given a refutation of each."""
        most = None
        for code, core in sorted(cores, key=lambda entry: -len(entry[1])):
            if most is not None and len(core) <= most:
                break
            if (code, core) not in self._sizes:
                self._sizes[code, core] = self._fewest(self._solver.bits[code], core)
            most = max(most or 0, self._sizes[code, core])
        return most

    def _fewest(self, code: int, core: Refutation) -> int:
        """Every refutation has the facts that cannot go singly, so only the rest are varied."""
        singles = [1 << self._facts.index(fact) for fact in core]
        with suppress(SearchLimit):
            vital = list(compress(singles, self._allowed(singles, code)))
            others = [1 << row for row in range(len(self._facts)) if 1 << row not in vital]
            trials, every_other = 0, sum(others)
            for more in range(1, len(core) - len(vital)):
                if (trials := trials + math.comb(len(others), more)) > _MAX_TRIALS:
                    break
                dropped = [every_other - sum(kept) for kept in combinations(others, more)]
                if not all(self._allowed(dropped, code)):
                    return len(vital) + more
        return len(core)

    def _allowed(self, dropped: Sequence[int], wanted: int) -> list[int]:
        return self._solver.golds_without(self._rows, self._n, dropped, wanted)
