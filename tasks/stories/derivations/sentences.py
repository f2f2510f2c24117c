"""One step of a derivation, or one check of an example, as a sentence."""

from collections.abc import Mapping, Sequence
from typing import cast

from roomspace.calculi.calculus import ROOM, PointCalculus
from roomspace.calculi.rcc8 import RCC8
from roomspace.calculi.registry import find_relation
from roomspace.solver.facts import Triple, listed
from roomspace.tasks.stories.derivations.regions import seen_from
from roomspace.tasks.stories.derivations.steps import Among, Gap, Step, in_order
from roomspace.tasks.stories.kinds import DISTANCES
from roomspace.tasks.stories.proofs import ProofExplainer

_UNITS = "column", "row"
_WAYS = ("east", "west"), ("north", "south")


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _count(number: int, axis: int) -> str:
    return f"{number} {_UNITS[axis]}{'s' * (number != 1)}"


def _is_distance(code: str) -> bool:
    return find_relation(code)[0].name in DISTANCES


def apart(
    words: ProofExplainer,
    a: str,
    b: str,
    tiles: Mapping[str, tuple[int, int]],
    codes: Sequence[str],
) -> str:
    """Why facts about a and b hold of their tiles."""
    column, row = tiles[a]
    names = listed([f'"{words.choice(code)}"' for code in codes])
    if b == ROOM:
        return f"{capital(words.the(a))} is in column {column} and row {row}: {names}."
    gaps = column - tiles[b][0], row - tiles[b][1]
    ways = [f"{_count(abs(g), i)} {_WAYS[i][g < 0]}" for i, g in enumerate(gaps) if g]
    where = f"{listed(ways)} of" if ways else "on the tile of"
    length = f", at a distance of √{gaps[0] ** 2 + gaps[1] ** 2}" * any(map(_is_distance, codes))
    return f"{capital(words.the(a))} is {where} {words.the(b)}{length}: {names}."


class StepWriter:
    """Numbers the steps of one row, and writes none twice."""

    def __init__(self, words: ProofExplainer, side: int) -> None:
        self._words, self._side, self._count = words, side, 0
        self._numbers: dict[Step, int] = {}
        self._from_story: dict[str, int] = {}

    def lines(self, goals: Sequence[Step], claim: Triple | None = None) -> list[str]:
        lines, supposed = [], set[Step]()
        for step in in_order(goals):
            if step.rule == "case" or (claim and step.fact == claim) or supposed & {*step.premises}:
                supposed.add(step)
            if step in self._numbers:
                continue
            sentence = capital(self._sentence(step, claim))
            if sentence not in self._from_story:
                self._count += 1
                lines.append(f"{self._count}. {sentence}")
            self._numbers[step] = self._from_story.get(sentence, self._count)
            if step not in supposed:
                self._from_story[sentence] = self._numbers[step]
        return lines

    def cited(self, steps: Sequence[Step]) -> str:
        numbers = [str(number) for number in sorted(self._numbers[step] for step in steps)]
        return f"step{'s' * (len(steps) > 1)} {listed(numbers)}"

    def _sentence(self, step: Step, claim: Triple | None) -> str:
        cited = self.cited(step.premises) if step.premises else ""
        match step.rule, step.conclusion:
            case "grid", Gap() as gap:
                return f"The grid's size means that {self._gap(gap)}."
            case "case", Gap() as gap:
                return f"Take the case where {self._gap(gap)}."
            case "cases", _:
                return (
                    f"The cases of {self.cited(step.premises[:2])} cover everything, and both fail."
                )
            case "sum", Gap() as gap:
                return f"Adding {cited}, {self._gap(gap)}."
            case "compose" | "meet", Among() as among:
                return f"By {cited}, {self._among(among)}."
            case "fact", _:
                return self._from_fact(step, cast(Triple, step.fact), claim)
        return f"{cited} contradict each other."

    def _from_fact(self, step: Step, fact: Triple, claim: Triple | None) -> str:
        said = "as supposed, " * (fact == claim) + self._words.said(fact)
        if isinstance(step.conclusion, Among):
            return f"{said}."
        if not step.premises:
            return f"{said}, so {self._gap(cast(Gap, step.conclusion), fact[0])}."
        cited, why = self.cited(step.premises), self._arithmetic(step, fact)
        if step.conclusion is None:
            return f"{said}, but by {cited} {why or 'that cannot be so'}. That is a contradiction."
        aside = f", since otherwise {why}" * bool(why)
        return f"{said}. By {cited}, {self._gap(step.conclusion, fact[0])}{aside}."

    def _arithmetic(self, step: Step, fact: Triple) -> str:
        """The distance that comes nearest to fitting, where the step's conclusion fails."""
        if not _is_distance(fact[1]):
            return ""
        gaps = [cast(Gap, premise.conclusion) for premise in step.premises]
        gaps += [step.conclusion.denied()] if isinstance(step.conclusion, Gap) else []
        side = self._side
        spans = []
        for axis in range(2):
            low, high = (
                max((g.least for g in gaps if g[:2] == (axis, name)), default=1 - side)
                for name in fact[::2]
            )
            spans.append(sorted(abs(gap) for gap in range(low, 1 - high)) or [0])
        calculus, index = find_relation(fact[1])
        nearest = cast(PointCalculus, calculus).table(side)[0, spans[0][0] + side * spans[1][0]]
        end, bound, fault = (0, "least", "long") if nearest > index else (-1, "most", "short")
        x, y = spans[0][end], spans[1][end]
        length = f"√({x}² + {y}²) = √{x * x + y * y}"
        return f"their distance would be at {bound} {length}, which is too {fault}"

    def _gap(self, gap: Gap, named: str = "") -> str:
        """An object that has just been `named` is "it"."""
        axis, a, b, least = gap
        if a == ROOM or (b == named and b != ROOM):
            subject, other, (less, more) = b, a, _WAYS[axis]
        else:
            subject, other, (more, less) = a, b, _WAYS[axis]
        who = "it" if subject == named else self._words.the(subject)
        if other == ROOM:
            place = -least if a == ROOM else least
            at_edge = place == (0 if a == ROOM else self._side - 1)
            return f"{who} is in {_UNITS[axis]} {place}" + f" or further {more}" * (not at_edge)
        if least > 0:
            return f"{who} is at least {_count(least, axis)} {more} of {self._words.the(other)}"
        if least < 0:
            return f"{who} is at most {_count(-least, axis)} {less} of {self._words.the(other)}"
        return f"{who} is no further {less} than {self._words.the(other)}"

    def _among(self, among: Among) -> str:
        if among.a == ROOM:
            among = seen_from(among, among.b, RCC8.algebra)
        a, b, codes = among
        if len(codes) == 1:
            return self._words.said((a, min(codes), b))
        choices = [f'"{self._words.choice(code)}"' for code in RCC8.codes if code in codes]
        pair = f"{self._words.the(a)} to {self._words.the(b)}"
        return f"the relation of {pair} is {', '.join(choices[:-1])} or {choices[-1]}"
