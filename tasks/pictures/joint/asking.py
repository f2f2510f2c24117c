"""A room's questions, in pairs of twins."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from roomspace.calculi.grid import side_of, tile_of
from roomspace.core.records import Row
from roomspace.core.seeding import shuffled
from roomspace.solver.facts import Fact
from roomspace.solver.limits import SearchLimit
from roomspace.tasks.frames import Frame
from roomspace.tasks.pictures.joint.options import JOINT_LEVELS, JointOptions, point_calculus
from roomspace.tasks.pictures.joint.plan import LETTERS, PlanGrid, grid_camera
from roomspace.tasks.pictures.joint.search import TwinSearch
from roomspace.tasks.pictures.joint.solving import Tiles
from roomspace.tasks.pictures.joint.wording import JointWording
from roomspace.tasks.question import Question
from roomspace.tasks.sample import Sample


def ask_joint(sample: Sample, _: np.random.Generator, options: JointOptions) -> Iterator[Question]:
    level = options.level_of(sample.seed.index)
    for name, d in product(options.calculus, options.d):
        # Each has chance of its own, so that asking in another calculus too changes none.
        rng, side = sample.seed.generator("joint", name, d), side_of(d)
        try:
            twins = TwinSearch(sample.scene, point_calculus(name), side, rng).find(
                JOINT_LEVELS[level]
            )
            if twins is None:
                sample.skips[f"joint found no story of level {level} in {name}"] += 1
                continue
            camera = grid_camera(sample.scene, side, sample.settings.image_size)
            wording = JointWording(twins.problem, dict(zip(twins.marked, LETTERS, strict=False)))
            frames = [sample.frame(camera, changes=e.changes, hidden=e.hidden) for e in twins.edits]
            yield from [_question(wording, frame, level) for frame in shuffled(frames, rng)]
        except SearchLimit as limit:
            sample.skips[str(limit)] += 1


def _question(wording: JointWording, frame: Frame, level: int) -> Question:
    problem, scene = wording.problem, frame.scene
    things = {thing.name: thing for thing in scene.objects}
    tiles = {name: tile_of(scene, things[name], problem.side) for name in wording.letters}
    marks = {letter: tiles[name] for name, letter in wording.letters.items()}
    columns = solved_columns(wording, tiles)
    (code,) = columns["gold"]
    return Question(
        context=wording.context(scene),
        text=wording.question,
        choices=[*wording.choices.values()],
        answer=[wording.choices[code]],
        frames=[frame],
        marked={0: PlanGrid(scene, problem.side, frame.camera).drawn(frame.colour, marks)},
        kind=problem.calculus.short_name,
        objects=problem.names,
        evidence=[0],
        level=level,
        group=f"{problem.calculus.name}-d{problem.side**2}",
        columns=columns | {"truth": code},
    )


def solved_columns(wording: JointWording, tiles: Tiles) -> Row:
    """Those that follow from the prompt and the tiles of its picture."""
    problem = wording.problem
    return {
        "story": wording.story,
        "facts": [Fact(*fact)._asdict() for fact in problem.facts],
        "subject": problem.subject,
        "object": problem.object,
        "calculus": problem.calculus.name,
        "d": problem.side**2,
        "gold": problem.gold(tiles),
        "story_gold": problem.gold({}),
        "chain": problem.chain(tiles),
        "landmarks": problem.landmarks(tiles),
    }
