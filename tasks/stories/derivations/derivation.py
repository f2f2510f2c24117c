"""What a story forces of the question's two objects, and a refutation of each other No."""

from functools import cached_property
from typing import cast

from roomspace.calculi.cardinal import CARDINAL
from roomspace.calculi.rcc8 import RCC8
from roomspace.calculi.wall import WALL
from roomspace.calculi.zone import ZONE
from roomspace.solver.facts import Triple
from roomspace.tasks.stories.derivations.checking import is_sound
from roomspace.tasks.stories.derivations.gaps import forced_gaps, offsets_of, refute_on_grid
from roomspace.tasks.stories.derivations.regions import derive_regions, seen_from
from roomspace.tasks.stories.derivations.steps import Among, Gap, Step
from roomspace.tasks.stories.kinds import DISTANCES
from roomspace.tasks.stories.networks import StoryNetwork
from roomspace.tasks.stories.settings import NetworkSpec, TextSettings

_ON_AXES = {CARDINAL.name, ZONE.name, WALL.name, *DISTANCES}


def derivation_for(
    settings: TextSettings, spec: NetworkSpec, network: StoryNetwork
) -> "Derivation | None":
    """None unless it is asked for, and the kind's answers can be derived."""
    kind = spec.kind
    is_on_axes = kind.asked is CARDINAL and all(c.name in _ON_AXES for c in kind.calculi)
    is_derivable = is_on_axes or kind.asked is RCC8
    return Derivation(spec, network) if settings.reasoning and is_derivable else None


class Derivation:
    """For the rows of one network."""

    def __init__(self, spec: NetworkSpec, network: StoryNetwork) -> None:
        self.spec, self.network = spec, network
        self._refutations: dict[tuple[Triple, ...], Step | None] = {}
        self._checked: set[Step] = set()

    @cached_property
    def forced(self) -> list[Step]:
        """Each is about the subject and the object, and rules out some relation."""
        a, b, facts = self.network.subject, self.network.object, self.network.facts
        if self.spec.kind.asked is RCC8:
            in_order = sorted(facts, key=lambda fact: a not in fact)
            step = derive_regions(in_order, RCC8.algebra)[0].get(frozenset((a, b)))
            return [step] if step else []
        directions, zones = (tuple(f for f in facts if f[1] in c.codes) for c in (CARDINAL, ZONE))
        trials = dict.fromkeys(filter(None, [directions, zones, facts]))
        return forced_gaps(list(trials), self.spec.side, a, b)

    def ruling_out(self, code: str) -> Step | None:
        """One of `forced` that leaves no room for the relation."""
        return min(
            (step for step in self.forced if not self._admits(step.conclusion, code)),
            key=lambda step: step.size,
            default=None,
        )

    def _admits(self, conclusion: Gap | Among | None, code: str) -> bool:
        if isinstance(conclusion, Among):
            return code in seen_from(conclusion, self.network.subject, RCC8.algebra).codes
        axis, a, _, least = cast(Gap, conclusion)
        sign = 1 if a == self.network.subject else -1
        return any(sign * offset[axis] >= least for offset in offsets_of(code, self.spec.side))

    def claim(self, code: str) -> Triple:
        return self.network.subject, code, self.network.object

    def refutation(self, code: str, core: tuple[Triple, ...]) -> Step | None:
        """A contradiction from the relation and the facts that rule it out, if one is short."""
        facts = (self.claim(code), *core)
        if facts not in self._refutations:
            self._refutations[facts] = (
                derive_regions(facts, RCC8.algebra)[1]
                if self.spec.kind.asked is RCC8
                else refute_on_grid(facts, self.spec.side)
            )
        return self._refutations[facts]

    def is_sound(self) -> bool:
        """Whether every step that has been derived so far follows."""
        goals = [(step, self.network.facts) for step in self.forced]
        goals += [(step, facts) for facts, step in self._refutations.items() if step]
        unchecked = [(step, facts) for step, facts in goals if step not in self._checked]
        if not all(is_sound(step, facts, self.spec.side) for step, facts in unchecked):
            return False
        self._checked.update(step for step, _ in unchecked)
        return True
