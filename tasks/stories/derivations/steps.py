"""The form of a derivation: steps that each rest on earlier steps, and on at most one fact."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from roomspace.solver.facts import Triple


class Gap(NamedTuple):
    """Along an axis, 0 east or 1 north, a's tile exceeds b's by `least` or more.

    The room stands for the tile (0, 0), so a gap to it is a column or a row.
    """

    axis: int
    a: str
    b: str
    least: int

    def denied(self) -> "Gap":
        return Gap(self.axis, self.b, self.a, 1 - self.least)


class Among(NamedTuple):
    """Region a has one of these relations to region b."""

    a: str
    b: str
    codes: frozenset[str]


Rule = Literal["fact", "grid", "sum", "compose", "meet", "case", "cases"]


@dataclass(frozen=True, eq=False)
class Step:
    """The rules are:

    - fact: the fact gives the conclusion, with any premises, which are gaps of the same pair.
    - grid: the conclusion holds of any tiles.
    - sum: the premises are gaps along a path, or round a cycle that cannot close.
    - compose: the two premises lead from one region through a second to a third.
    - meet: the two premises are about the same two regions.
    - case: the conclusion is assumed.
    - cases: the premises are two opposite cases, and then the contradiction that each leads to.
    """

    rule: Rule
    conclusion: Gap | Among | None
    """None is a contradiction."""
    premises: tuple["Step", ...] = ()
    fact: Triple | None = None

    @cached_property
    def assumes(self) -> frozenset["Step"]:
        """The cases that it holds in."""
        if self.rule == "case":
            return frozenset([self])
        assumed = frozenset[Step]().union(*(premise.assumes for premise in self.premises))
        return assumed - set(self.premises[:2]) if self.rule == "cases" else assumed

    @cached_property
    def size(self) -> int:
        return len(in_order([self]))


def in_order(goals: Iterable[Step]) -> list[Step]:
    """Each step once, after its premises. What holds outside a case comes before it."""
    done: dict[Step, None] = {}

    def visit(step: Step) -> None:
        if step in done:
            return
        premises = step.premises
        if step.rule == "cases":
            shared = [s for s in in_order(premises) if s.assumes <= step.assumes]
            premises = (*shared, *premises[::2], *premises[1::2])
        for premise in premises:
            visit(premise)
        done[step] = None

    for goal in goals:
        visit(goal)
    return list(done)
