"""Write a prompt, and read one back. A relation's own words are its calculus's."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from roomspace.calculi.calculus import PointCalculus
from roomspace.calculi.grid import is_square
from roomspace.calculi.registry import BUILT_IN
from roomspace.scenes.scene import Scene
from roomspace.solver.facts import Fact, clause, listed
from roomspace.tasks.pictures.joint.solving import JointProblem

_PICTURE = (
    "The picture shows a {room} from above, with north at the top and east on the right. The "
    "black lines make a grid of {side} by {side} square tiles. Treat each object as a "
    "point at the centre of one tile. Objects may share a tile, and their sizes and usual places "
    "play no part."
)
_MARKED = "A lettered disc marks the tile of each of these: {things}."
_MARK = "the {name} ({letter})"
_LEFT_OUT = "The room also holds {things}, which the picture leaves out."
_ANYWHERE = "As far as the picture goes, those could be on any tile of the grid"
_EVEN = {
    True: ", even one that shows furniture.",
    False: ", even one that shows furniture or lies outside the walls.",
}
_QUESTION = "How is the {a} related to the {b}?"
_ONE_ANSWER = "Only one answer fits both the story and the picture."
_MEANING = 'The answer "{choice}" would mean that the {clause}.'


@dataclass(frozen=True)
class JointWording:
    problem: JointProblem
    letters: Mapping[str, str]
    """By name, for the shown objects, in the order of the letters."""

    @property
    def choices(self) -> dict[str, str]:
        """By code."""
        calculus = self.problem.calculus
        codes = calculus.codes_on(self.problem.side)
        return {code: calculus.words(code, calculus.view).choice for code in codes}

    @property
    def story(self) -> str:
        problem = self.problem
        left_out = sorted(f"the {name}" for name in problem.names if name not in self.letters)
        statements = (f"The {clause(Fact(*f), problem.calculus.view)}." for f in problem.facts)
        return " ".join((_LEFT_OUT.format(things=listed(left_out)), *statements))

    @property
    def question(self) -> str:
        return _QUESTION.format(a=self.problem.subject, b=self.problem.object)

    def context(self, scene: Scene) -> str:
        """The paragraphs before the question."""
        calculus, side = self.problem.calculus, self.problem.side
        picture = _PICTURE.format(room=scene.room_type.replace("_", " "), side=side)
        marks = [_MARK.format(name=name, letter=letter) for name, letter in self.letters.items()]
        return "\n\n".join((
            f"{picture} {calculus.conventions(side, calculus.view)}",
            _MARKED.format(things=listed(marks)),
            self.story,
            " ".join((_ANYWHERE + _EVEN[is_square(scene)], _ONE_ANSWER, *self._meanings())),
        ))  # fmt: skip

    def _meanings(self) -> list[str]:
        """One shows which way round to answer. A plug-in's choices may not speak for themselves."""
        problem, view = self.problem, self.problem.calculus.view
        meanings = [
            _MEANING.format(
                choice=choice, clause=clause(Fact(problem.subject, code, problem.object), view)
            )
            for code, choice in self.choices.items()
        ]
        return meanings[:1] if problem.calculus in BUILT_IN else meanings


def read_prompt(
    prompt: str, calculus: PointCalculus, names: Collection[str]
) -> JointWording | None:
    """What a prompt about some of these objects says. Write it again to see that this is all."""
    name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))

    def pattern(template: str, **others: str) -> str:
        parts = dict.fromkeys(("a", "b", "name"), name) | others
        return re.sub(r"\\{(\w+)\\}", lambda m: f"(?P<{m[1]}>{parts[m[1]]})", re.escape(template))

    side = re.search(r"grid of (\d+) by \1 ", prompt)
    asked = re.search(pattern(_QUESTION), prompt)
    if not (side and asked):
        return None
    facts = sorted(
        (found.start(), (found["a"], code, found["b"]))
        for code in calculus.codes
        for found in re.finditer(
            pattern(f"The {clause(Fact('{a}', code, '{b}'), calculus.view)}."), prompt
        )
    )
    marks = re.finditer(pattern(_MARK, letter="[A-Z]"), prompt)
    problem = JointProblem(calculus, int(side[1]), (*(f for _, f in facts),), *asked.groups())
    return JointWording(problem, {mark["name"]: mark["letter"] for mark in marks})
