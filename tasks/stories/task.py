"""The tasks `text` and `consistency`, whose questions are told as stories."""

from collections.abc import Sequence

from roomspace.core.records import Row
from roomspace.tasks.room_task import Faults, RoomTask
from roomspace.tasks.sample import Sample
from roomspace.tasks.stories import card, columns
from roomspace.tasks.stories.checking import text_faults
from roomspace.tasks.stories.networks import StoryNetwork
from roomspace.tasks.stories.settings import VERSION, ConsistencySettings, TextSettings
from roomspace.tasks.stories.shortcuts import story_baselines
from roomspace.tasks.stories.solving import solver_for
from roomspace.tasks.stories.text import ask_text, warm_up


def _generate(sample: Sample, settings: TextSettings) -> list[Row]:
    asked = ask_text(sample.scene, sample.seed, settings)
    sample.skips.update(asked.skips)
    sample.notes.update(asked.notes)
    return asked.rows[settings.table]


def _check(rows: Sequence[Row], sample: Sample, settings: TextSettings, version: int) -> Faults:
    return text_faults(settings.table, rows, sample.scene, settings, version)


def _warm_solvers(settings: TextSettings) -> None:
    """With no search, so that the two can be compiled side by side."""
    for kind, side in dict.fromkeys((spec.kind, spec.side) for spec in settings.plan().specs):
        solver = solver_for(kind, side)
        network = StoryNetwork("a", "b", ("a", "b"), (("a", solver.choices[0], "b"),), "")
        solver.solve(network)


TEXT = RoomTask(
    name="text",
    version=VERSION,
    summary="A story states qualitative relations between a room's objects, and a solver proved "
    "each answer from the story alone.",
    options=TextSettings,
    columns=columns.TEXT,
    generate=_generate,
    check=_check,
    warm_ups=(_warm_solvers, warm_up),
    baselines=story_baselines,
    card=card.about_text,
)
CONSISTENCY = RoomTask(
    name="consistency",
    version=VERSION,
    summary="Whether a story about a room can be true, where one fact may have been changed.",
    options=ConsistencySettings,
    columns=columns.CONSISTENCY,
    generate=_generate,
    check=_check,
    warm_ups=(_warm_solvers, warm_up),
    baselines=story_baselines,
)
